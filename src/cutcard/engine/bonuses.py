"""Spanish 21's bonuses, for a winning 21 that was not doubled."""

from typing import NamedTuple

from cutcard.engine.cards import Suit
from cutcard.engine.hands import Hand
from cutcard.engine.rule_values import Odds
from cutcard.engine.rules import Rules

THREE_TO_TWO, TWO_TO_ONE, THREE_TO_ONE = Odds(3, 2), Odds(2, 1), Odds(3, 1)
BONUS_RUNS = ((6, 7, 8), (7, 7, 7))  # in points, dealt in any order


class Bonus(NamedTuple):
    name: str
    pays: Odds


def bonus_for(hand: Hand, rules: Rules) -> Bonus | None:
    """What the hand is paid, if it wins, in place of even money."""
    if not rules.bonuses or hand.value.total != 21 or hand.doubled:
        return None
    if len(hand.cards) >= 7:
        return Bonus(f"{len(hand.cards)}-card 21", THREE_TO_ONE)
    if len(hand.cards) == 6:
        return Bonus("6-card 21", TWO_TO_ONE)
    if len(hand.cards) == 5:
        return Bonus("5-card 21", THREE_TO_TWO)
    points = tuple(sorted(card.points for card in hand.cards))
    if points not in BONUS_RUNS:
        return None
    name, suits = "-".join(map(str, points)), {card.suit for card in hand.cards}
    if suits == {Suit.SPADES}:
        return Bonus(f"{name} in spades", THREE_TO_ONE)
    return Bonus(f"suited {name}", TWO_TO_ONE) if len(suits) == 1 else Bonus(name, THREE_TO_TWO)
