"""Values in plain words."""


def edge_words(ev: float) -> str:
    return f"{'your' if ev > 0 else 'the house'} edge is {abs(ev):.3%}"
