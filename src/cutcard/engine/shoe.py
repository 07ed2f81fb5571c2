"""The shoe. Shuffling is here, and nothing else in the engine is random."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import Self

from cutcard.engine.cards import DECK, Card
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules, as_rules
from cutcard.engine.text.cards import Cards, parse_cards


@dataclass(frozen=True, repr=False)  # no repr, so that a log or traceback gives nothing away
class Shoe:
    cards: tuple[Card, ...]  # still to be dealt, top first
    behind_cut: int = 0  # how many cards lay behind the cut card
    discards: tuple[Card, ...] = ()  # the burn card and past rounds' cards, in random order
    seen: tuple[Card, ...] = ()  # those discards that were shown

    @property
    def cut_card_is_out(self) -> bool:
        return len(self.cards) <= self.behind_cut

    def draw(self) -> tuple[Card, Self]:
        return self.cards[0], replace(self, cards=self.cards[1:])

    def refilled(self) -> "Shoe":
        """The discards put back, to finish a round. The next starts from a fresh shuffle."""
        return Shoe(self.discards, behind_cut=len(self.discards))


def shuffle(rules: Rules | str, rng: Random | None = None, *, top: Cards = ()) -> Shoe:
    """A fresh shoe with one card burned, from the system's randomness unless `rng` is given.

    Cards in `top` are dealt first, in that order, and then nothing is burned.
    """
    rules = as_rules(rules)
    stacked = parse_cards(top, rules.decks)
    rest = _mixed(list((Counter(DECK * rules.decks) - Counter(stacked)).elements()), rng)
    burned = () if stacked else rest[:1]
    return Shoe(stacked + rest[len(burned) :], cards_behind_cut(rules), discards=burned)


def cards_behind_cut(rules: Rules) -> int:
    size = rules.decks * len(DECK)
    return size - size * (rules.penetration or 0) // 100


def discard(shoe: Shoe, cards: tuple[Card, ...], rng: Random | None = None) -> Shoe:
    """The shoe with a round's cards in its tray.

    The tray is mixed now, so that a round that runs dry needs no randomness of its own.
    """
    return replace(shoe, discards=_mixed(shoe.discards + cards, rng), seen=shoe.seen + cards)


def _mixed(cards: Sequence[Card], rng: Random | None) -> tuple[Card, ...]:
    if not (rng is None or hasattr(rng, "shuffle")):
        raise CutcardError(f"`rng` is a generator such as random.Random(1), not {quoted(rng)}.")
    mixed = list(cards)
    (rng or SystemRandom()).shuffle(mixed)
    return tuple(mixed)
