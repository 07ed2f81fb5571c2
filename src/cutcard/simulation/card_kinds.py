"""Cards as the kernel numbers them: by rank, with red sevens apart, as one count tags them."""

from cutcard.analysis.ranks import CARD_OF, rank_of
from cutcard.engine.cards import Card, Rank, Suit

KINDS = (*CARD_OF, Card(Rank.SEVEN, Suit.HEARTS))


def kind_of(card: Card) -> int:
    return len(KINDS) - 1 if card.rank is Rank.SEVEN and card.suit.is_red else rank_of(card)
