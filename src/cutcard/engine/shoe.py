"""The shoe. Shuffling is here, and nothing else in the engine is random."""

from collections import Counter
from dataclasses import dataclass
from random import Random, SystemRandom

from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules


@dataclass(frozen=True, slots=True, repr=False)  # with no repr, a traceback gives nothing away
class Shoe:
    cards: tuple[Card, ...]  # still to be dealt, top first
    behind_cut: int = 0  # how many cards lay behind the cut card
    discards: tuple[Card, ...] = ()  # the burn card and past rounds' cards, in random order
    seen: tuple[Card, ...] = ()  # those discards that were shown

    @property
    def cut_card_is_out(self) -> bool:
        return len(self.cards) <= self.behind_cut

    def draw(self) -> tuple[Card, "Shoe"]:
        return self.cards[0], Shoe(self.cards[1:], self.behind_cut, self.discards, self.seen)

    def refilled(self) -> "Shoe":
        """The discards put back, to finish a round. The next starts from a fresh shuffle."""
        return Shoe(self.discards, behind_cut=len(self.discards))


def shuffle(rules: Rules, rng: Random | None = None, top: tuple[Card, ...] = ()) -> Shoe:
    """A fresh shoe with one card burned; or with these cards on top, and none burned."""
    cards = rules.deck * rules.decks
    rest = list((Counter(cards) - Counter(top)).elements() if top else cards)
    _source(rng).shuffle(rest)
    burned = () if top else (rest.pop(0),)
    return Shoe((*top, *rest), cards_behind_cut(rules), discards=burned)


def cards_behind_cut(rules: Rules) -> int:
    return rules.shoe_size - rules.shoe_size * (rules.penetration or 0) // 100


def discard(shoe: Shoe, cards: tuple[Card, ...], rng: Random | None = None) -> Shoe:
    """The shoe with a round's cards in its tray.

    Each goes in at random now, so that a round that runs dry needs no randomness of its own.
    """
    tray, source = list(shoe.discards), _source(rng)
    for card in cards:
        tray.insert(int(source.random() * (len(tray) + 1)), card)
    return Shoe(shoe.cards, shoe.behind_cut, tuple(tray), shoe.seen + cards)


def _source(rng: Random | None) -> Random:
    if not (rng is None or (hasattr(rng, "shuffle") and hasattr(rng, "random"))):
        raise CutcardError(f"`rng` is a generator such as random.Random(1), not {quoted(rng)}.")
    return rng or SystemRandom()
