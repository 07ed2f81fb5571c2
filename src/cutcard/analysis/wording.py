"""Values in plain words."""

APPROXIMATE = "Splits are approximate here: the shoe could run out, or OBO meets 21WINS."


def edge_words(ev: float) -> str:
    return f"{'your' if ev > 0 else 'the house'} edge is {abs(ev):.3%}"
