"""The shoe. Shuffling is here, and nothing else in the engine is random."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Self

from cutcard.engine.arguments import check_in_order
from cutcard.engine.cards import DECK, Card
from cutcard.engine.changing import changed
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
        return self.cards[0], changed(self, cards=self.cards[1:])

    def refilled(self) -> "Shoe":
        """The discards put back, to finish a round. The next starts from a fresh shuffle."""
        return Shoe(self.discards, behind_cut=len(self.discards))


def shuffle(rules: Rules | str, rng: Random | None = None, *, top: Cards = ()) -> Shoe:
    """A fresh shoe with one card burned, from the system's randomness unless `rng` is given.

    Cards in `top` are dealt first, in that order, and then nothing is burned.
    """
    rules = as_rules(rules)
    check_in_order(top, "Cards to deal")
    stacked, cards = parse_cards(top, rules.decks), DECK * rules.decks
    rest = _mixed([*(Counter(cards) - Counter(stacked)).elements()] if stacked else cards, rng)
    burned = () if stacked else rest[:1]
    return Shoe(stacked + rest[len(burned) :], cards_behind_cut(rules), discards=burned)


def cards_behind_cut(rules: Rules) -> int:
    size = rules.decks * len(DECK)
    return size - size * (rules.penetration or 0) // 100


def discard(shoe: Shoe, cards: tuple[Card, ...], rng: Random | None = None) -> Shoe:
    """The shoe with a round's cards in its tray.

    Each goes in at random now, so that a round that runs dry needs no randomness of its own.
    """
    tray, source = list(shoe.discards), _source(rng)
    if not hasattr(source, "random"):  # a program's own generator need only shuffle
        return changed(shoe, discards=_mixed([*tray, *cards], rng), seen=shoe.seen + cards)
    for card in cards:
        tray.insert(int(source.random() * (len(tray) + 1)), card)
    return changed(shoe, discards=tuple(tray), seen=shoe.seen + cards)


def _mixed(cards: Sequence[Card], rng: Random | None) -> tuple[Card, ...]:
    mixed = list(cards)
    _source(rng).shuffle(mixed)
    return tuple(mixed)


def _source(rng: Random | None) -> Random:
    if not (rng is None or hasattr(rng, "shuffle")):
        raise CutcardError(f"`rng` is a generator such as random.Random(1), not {quoted(rng)}.")
    return rng or SystemRandom()
