"""What the coach says: the move, the reason, and the price of the others."""

from collections.abc import Collection, Sequence

from cutcard.analysis.wording import edge_words
from cutcard.engine.actions import Action, move_name
from cutcard.engine.cards import Card
from cutcard.engine.count import SYSTEMS, count
from cutcard.engine.errors import listed
from cutcard.engine.legality import dealer_peeks
from cutcard.engine.money import money
from cutcard.engine.rules import Rules
from cutcard.learning.coach.advice import Advice, analyze_unseen
from cutcard.learning.coach.plan_words import NOT_READY
from cutcard.learning.coach.position import Position
from cutcard.learning.coach.reasons import bust_chance, own_chart_words, reason
from cutcard.strategy.chart_rows import card_letter
from cutcard.text.hand_words import move_label
from cutcard.text.numbers import signed

EVEN_MONEY = "Even money is a good deal only when over a third of the unseen cards are tens."
_DOING: dict[str, str] = {
    Action.HIT: "hitting",
    Action.STAND: "standing",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.INSURE: "insuring",
    Action.SURRENDER: "surrendering",
    Action.DECLINE: "declining",
    "rescue": "rescuing",
    "take even money": "taking even money",
}


def hint(advice: Advice) -> str:
    return _sentences(
        f"{_do(advice, advice.move).capitalize()}.",
        _out_of_reach(advice),
        _why(advice, advice.values),
        *_prices(advice),
        *_caveats(advice),
    )


def warning(advice: Advice, move: Action) -> str:
    loss = _price(advice.cost(move))
    price = f"On average, {_doing(advice, move)} does {loss} worse than {_best(advice)}."
    label = (
        "Even money"
        if advice.is_even_money and move is Action.INSURE
        else move_label(move, advice.hand, advice.analysis.rules)
    )
    again = f"To {_do(advice, move)} anyway, choose {label} again."
    return _sentences(
        f"{_do(advice, advice.move).capitalize()} instead?", _why(advice, [move]), price, again
    )


def review(advice: Advice, move: Action) -> str:
    if not advice.accepts(move):
        price = f"{_doing(advice, move).capitalize()} cost {_price_against_best(advice, move)}."
        verdict = "Better:" if advice.move is advice.best else f"Your {_guide(advice)} says"
        return _sentences(
            price,
            f"{verdict} {_do(advice, advice.move)}.",
            _why(advice, [move]),
            *_caveats(advice),
        )
    doing = _doing(advice, move).capitalize()
    if move is not advice.move and advice.is_best(move):
        usual = f"your {_guide(advice)} says {_do(advice, advice.move)}"
        return f"{doing} was the best move for this shoe, though {usual}."
    if move is not advice.move:
        better = f"{_doing(advice, advice.best)} was {_price(advice.cost(move))} better"
        return f"{doing} follows your chart, but here {better}."
    return _sentences(f"{doing} was right.", _out_of_reach(advice), _shoe_knows_better(advice))


def shoe_edge(rules: Rules, seen: Sequence[Card]) -> str:
    analysis, is_real_shoe = analyze_unseen(rules, seen)
    cards = f"the {count(seen, rules).unseen} cards not yet seen"
    roughly = "" if is_real_shoe and analysis.is_exact else ", roughly"
    return f"With {cards} and the best play, {edge_words(analysis.ev)}{roughly}."


def _do(advice: Advice, move: Action) -> str:
    if advice.is_even_money and move is Action.INSURE:
        return "take even money"
    return move_name(move, advice.hand.doubled)


def _doing(advice: Advice, move: Action) -> str:
    return _DOING[_do(advice, move)]


def _out_of_reach(advice: Advice) -> str:
    if not advice.unaffordable:
        return ""
    doing = _DOING[advice.unaffordable].capitalize()
    return f"{doing} is better, but your bankroll cannot afford the second bet."


def _why(advice: Advice, others: Collection[Action]) -> str:
    """`others` are the moves to argue against."""
    dealer = advice.analysis.dealer[card_letter(advice.upcard)]
    is_offer = Action.DECLINE in advice.values
    busts = bust_chance(dealer, dealer_peeks(advice.upcard, advice.analysis.rules) and not is_offer)
    words = reason(
        advice.move, others, Position(advice.hand, advice.upcard, advice.analysis.rules, busts)
    )
    if advice.is_even_money:
        words = EVEN_MONEY
    if advice.move is advice.charted and advice.move not in (advice.best_charted, advice.best):
        words = own_chart_words(_do(advice, advice.best_charted))
    elif advice.move not in (advice.charted, Action.INSURE):
        cause = "your index says" if advice.index else "the cards left say"
        words = (
            f"The chart says {_do(advice, advice.charted)}, but {cause} {_do(advice, advice.move)}."
        )
    elif advice.index and advice.move is not advice.best:
        words = ""  # the usual reason would argue with this shoe's prices
    if index := advice.index:
        rule = f"{_do(advice, index.at_or_above)} from {signed(index.threshold)}"
        counting = advice.coaching.plan.counting
        name = counting.system.name if counting.system in SYSTEMS else "the count"
        return _sentences(words, f"Index: {rule}; {name} is at {signed(advice.true_count)}.")
    return words


def _prices(advice: Advice) -> list[str]:
    own = advice.cost(advice.move)
    worse = sorted(
        (advice.cost(move) - own, move) for move in advice.values if move is not advice.move
    )
    prices = [(_doing(advice, move), _price(cents)) for cents, move in worse if cents >= 0]
    if not prices:
        return [_shoe_knows_better(advice)]
    (doing, price), *others = prices
    bet = f"the free {money(advice.bet)}" if advice.hand.is_free else f"your {money(advice.bet)}"
    losses = listed([f"{doing} does {price} worse", *map(" ".join, others)], "and")
    return [
        f"On {bet}, {losses}, on average.",
        _shoe_knows_better(advice),
    ]


def _shoe_knows_better(advice: Advice) -> str:
    gain = advice.cost(advice.move)
    better = f"{_doing(advice, advice.best)} is {_price(gain)} better"
    return f"That follows your {_guide(advice)}; in this shoe, {better}." if gain >= 0.5 else ""


def _guide(advice: Advice) -> str:
    return "index" if advice.index else "chart"


def _caveats(advice: Advice) -> list[str]:
    note = NOT_READY if advice.coaching.awaits else advice.coaching.plan.index_caveat
    notes = [note] if note else []
    return notes if advice.is_exact else [*notes, "These prices are approximate."]


def _price_against_best(advice: Advice, move: Action) -> str:
    price = _price(advice.cost(move))
    return price if advice.best is advice.move else f"{price} against {_best(advice)}"


def _best(advice: Advice) -> str:
    return _doing(advice, advice.best) + ", this shoe's best" * (advice.best is not advice.move)


def _price(cents: float) -> str:
    return money(round(cents)) if cents >= 0.5 else "under a cent"


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
