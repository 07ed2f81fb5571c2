"""The game explained to a newcomer, for the help of every table."""

from functools import lru_cache

from cutcard.engine.cards import DECK, TEN
from cutcard.engine.count import CountSystem
from cutcard.engine.errors import listed
from cutcard.strategy.true_count import Counting, DeckEstimate, Rounding

ROUNDING_WORDS = {
    Rounding.FLOOR: "rounded down",
    Rounding.TRUNCATE: "rounded towards zero",
    Rounding.ROUND: "rounded to the nearest",
}
ESTIMATE_WORDS = {
    DeckEstimate.EXACT: "",
    DeckEstimate.HALF: " to the nearest half",
    DeckEstimate.WHOLE: " to the nearest whole deck",
}

HOW_TO_PLAY = (
    "Get closer to 21 than the dealer without going over. Number cards count as they read, "
    "picture cards count 10, and an ace counts 11 or 1, whichever is better. A hand is soft "
    "while an ace counts 11, so one more card cannot bust it.",
    "You and the dealer get two cards, and you see only one of the dealer's. Hit takes another "
    "card, and Stand ends your turn. Over 21 is a bust, and loses at once. If you stand, the "
    "dealer takes cards until reaching 17 or more. You win if your total is higher, or if the "
    "dealer busts.",
    "A win pays as much as you bet, and a tie is a push: you get your bet back. An ace with a ten "
    "or picture card as your first two is a blackjack, which usually pays more: at 3 to 2, a $10 "
    "bet wins $15. It is all play money.",
    "Double doubles your bet for exactly one more card. Split makes a pair into two hands, each "
    "with its own bet. Surrender, where it is allowed, gives up the hand for half the bet. "
    "Insurance is a side bet of half as much, which pays 2 to 1 if the dealer's ace turns out to "
    "be a blackjack. When you hold a blackjack it is called even money, as you then win your bet "
    "either way.",
)

COUNTING = (
    "Tens and aces are good for the player, and small cards for the dealer. The Hi-Lo count "
    "tracks which are left: add 1 for each 2 to 6 that you see, and take away 1 for each ten or "
    "ace. That is the running count. It starts again at each shuffle.",
    "The true count is the running count divided by the decks not yet seen. Each point is worth "
    "about half a percent to the player, so counters bet more when it is high. An index is the "
    "true count from which a hand is played differently from the chart.",
)


@lru_cache
def tags_words(system: CountSystem, decks: int | None = None) -> str:
    ranks_by_tag: dict[float, list[str]] = {}
    for card in DECK[1:TEN] + DECK[:1]:
        ranks_by_tag.setdefault(system.tag(card), []).append(card.rank)
    parts = [f"{tag:+g} for {listed(ranks, 'and')}" for tag, ranks in ranks_by_tag.items() if tag]
    if system.red_seven:
        parts.append("+1 for a red 7")
    start = f" starts at {system.start(decks):g} and" if decks else ""
    return f"{system.name}{start} counts {'; '.join(parts)}."


def counting_words(counting: Counting, decks: int) -> str:
    """The tags, and how the count that bets and indices go by is got from them."""
    if counting.system.imbalance:
        return f"{tags_words(counting.system, decks)} It goes by the running count."
    how = f"{ESTIMATE_WORDS[counting.deck_estimate]}, {ROUNDING_WORDS[counting.rounding]}"
    tags = tags_words(counting.system, decks)
    return f"{tags} The true count is the running count over the decks unseen{how}."
