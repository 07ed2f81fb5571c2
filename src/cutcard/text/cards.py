"""Cards as people type them: `AS`, `10h`, `TH`, `A♠`, `🂡`, or a rank alone."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from cutcard.engine.cards import DECK, MOST_DECKS, POINTS, TEN, Card, Rank, Suit
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules
from cutcard.text.arguments import as_mapping
from cutcard.text.numbers import parse_whole

Cards = str | Iterable[Card | str | int] | Mapping[Any, int]  # a mapping gives how many of each

MOST_CARDS = MOST_DECKS * len(DECK)

_TO_LETTERS = str.maketrans(
    {card.glyph: f" {card} " for card in DECK}
    | dict(zip("♠♥♦♣♤♡♢♧", "SHDCSHDC", strict=True))
    | dict.fromkeys("\ufe0e\ufe0f", "")  # phones add these to a suit
    | dict.fromkeys(",;-–+/", " ")
)
_RANKS_BY_NAME = {rank.name: rank for rank in Rank}
_CARD = re.compile(r"(10|[2-9TJQKA])([SHDC]?)")
_ANY_TEN = "T"  # written alone, it stands for a jack, queen or king once the tens are gone


def parse_cards(cards: Cards, rules: Rules | None = None) -> tuple[Card, ...]:
    """The cards named, all from one shoe. A rank alone gets a suit that is still in it."""
    return parse_together([cards], rules)[0]


def parse_together(
    groups: Iterable[Cards], rules: Rules | None, gone: Mapping[Card, int] | None = None
) -> list[tuple[Card, ...]]:
    """Several lots of cards from one shoe, which may have some `gone` already."""
    lots = [list(islice(_ranks_and_suits(cards), MOST_CARDS + 1)) for cards in groups]
    if len(named := [*chain(*lots)]) > MOST_CARDS:
        raise CutcardError(f"That is more than {MOST_CARDS} cards, which is all a shoe can hold.")
    deck, decks = (rules.deck, rules.decks) if rules else (DECK, MOST_DECKS)
    left = Counter(deck * decks if named else ())
    left.subtract(gone)
    # Cards with a suit go first, so that a rank alone never takes one that is asked for later.
    order = sorted(enumerate(named), key=lambda item: (not item[1][1], item[1][0] == _ANY_TEN))
    taken = {place: _take(left, rank, suit, place, decks) for place, (rank, suit) in order}
    cards = (taken[place] for place in range(len(named)))
    return [tuple(islice(cards, len(lot))) for lot in lots]


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map("".join, cards))


def _ranks_and_suits(cards: Cards) -> Iterator[tuple[str, str]]:
    for item in _items(cards):
        for word in str(item).translate(_TO_LETTERS).split():
            letters = _RANKS_BY_NAME.get(word.upper(), word.upper())
            if _CARD.sub("", letters):
                raise CutcardError(
                    f"{quoted(word)} is not a card. Write cards like AS, 10h, Q♦, or just 7."
                )
            yield from _CARD.findall(letters)


def _items(cards: Cards) -> Iterable[object]:
    if isinstance(cards, str | bytes | bytearray | Card) or not isinstance(cards, Iterable):
        return [cards]
    if (copies := as_mapping(cards)) is None:
        return cards
    return (
        card
        for card, number in copies.items()
        for _ in range(parse_whole(number, "the number of each card", 0, MOST_CARDS))
    )


def _take(left: Counter[Card], rank: str, suit: str, place: int, decks: int) -> Card:
    ranks = [Rank.TEN if rank == _ANY_TEN else Rank(rank)]
    has_tens = Card(Rank.TEN, Suit.SPADES) in left
    if not suit and (rank == _ANY_TEN or (rank == Rank.TEN and not has_tens)):
        ranks = [each for each in Rank if POINTS[each] == TEN]
    # Starting from another suit at each place makes a typed hand look dealt.
    suits = [Suit(suit)] if suit else (list(Suit) * 2)[place % len(Suit) :]
    for card in (Card(each, one) for each in ranks for one in suits):
        if left[card]:
            left[card] -= 1
            return card
    if not any(card.rank in ranks for card in left):
        raise CutcardError("A Spanish deck has no 10s. Write J, Q or K, or T with no suit.")
    copies = decks * sum(card.rank in ranks and card.suit in suits for card in left)
    raise CutcardError(
        f"Too many of {rank}{suit}: a {decks}-deck shoe holds only {copies}. "
        "Leave one out, or use more decks."
    )
