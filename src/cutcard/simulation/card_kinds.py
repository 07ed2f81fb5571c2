"""Cards as the kernel numbers them.

A card's *kind* is its rank, with red sevens apart, as one count tags them. Its *code* is its kind,
plus a row for each suit before its own where the game's payouts go by that.
"""

from collections.abc import Collection

from cutcard.analysis.ranks import CARD_OF, SUIT_OF, rank_of
from cutcard.engine.cards import Card, Rank, Suit
from cutcard.kernels.vectors import ROW

KINDS = (*CARD_OF, Card(Rank.SEVEN, Suit.HEARTS))
KIND_BITS = ROW - 1  # of a code


def kind_of(card: Card) -> int:
    return len(KINDS) - 1 if card.rank is Rank.SEVEN and card.suit.is_red else rank_of(card)


def code_of(card: Card, suited: Collection[Card]) -> int:
    return kind_of(card) + (ROW * SUIT_OF[card.suit] if card in suited else 0)
