"""The engine's steps as programs call them: with text, or plain numbers, in place of its values."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, cast

from cutcard.engine import play
from cutcard.engine import shoe as shoes
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand, HandValue
from cutcard.engine.round import Bet
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import Shoe
from cutcard.engine.steps import Step
from cutcard.text.arguments import check_in_order
from cutcard.text.cards import Cards, parse_cards
from cutcard.text.rule_names import as_rules
from cutcard.text.side_bets import stakes_by_terms

# Cents for each side bet, such as {"pairs": 500}: the same for every seat, or one for each.
SideStakes = Mapping[Any, int] | Sequence[Mapping[Any, int]]


def hand_value(cards: Cards) -> HandValue:
    """The total and qualifier of some cards: `hand_value("AS 5H")` is 16, "soft"."""
    return Hand(parse_cards(cards)).value


def shuffle(rules: Rules | str, rng: Random | None = None, *, top: Cards = ()) -> Shoe:
    """A fresh shoe with one card burned, from the system's randomness unless `rng` is given.

    Cards in `top` are dealt first, in that order, and then nothing is burned.
    """
    rules = as_rules(rules)
    check_in_order(top, "Cards to deal")
    return shoes.shuffle(rules, rng, parse_cards(top, rules))


def deal(
    rules: Rules | str,
    shoe: Shoe,
    bets: Sequence[Bet | int],
    *,
    side_bets: SideStakes = (),
    events: bool = True,
) -> Step:
    """Start a round from a shuffled shoe, with one bet a seat, in cents."""
    rules = as_rules(rules)
    if not isinstance(shoe, Shoe):
        raise CutcardError(
            f"Deal from a Shoe, such as `shuffle(rules)`, not a {type(shoe).__name__}."
        )
    check_in_order(bets, "Bets")
    given = [cast(Bet | int, bets)] if _is_one_bet(bets) else bets
    opening = [bet if isinstance(bet, Bet) else Bet(bet) for bet in given]
    stakes = [*map(stakes_by_terms, _for_each_seat(side_bets, len(opening)))]
    return play.deal(rules, shoe, opening, stakes, events=events)


def _is_one_bet(bets: object) -> bool:
    is_one = isinstance(bets, Bet | str) or getattr(bets, "ndim", None) == 0  # NumPy's
    return is_one or not isinstance(bets, Collection)


def _for_each_seat(side_bets: SideStakes, seats: int) -> Sequence[Mapping[Any, int]]:
    if side_bets is None or (type(side_bets) in (tuple, list) and not side_bets):
        return ()
    if isinstance(side_bets, Mapping):
        return [side_bets] * seats
    is_one_each = isinstance(side_bets, Sequence) and len(side_bets) == seats
    if not (is_one_each and all(isinstance(stakes, Mapping) for stakes in side_bets)):
        raise CutcardError("Side bets are like {'pairs': 500}, or a list with that for each seat.")
    return side_bets
