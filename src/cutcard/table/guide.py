"""The game explained to a newcomer, for the help of every table."""

from functools import lru_cache

from cutcard.engine.cards import DECK, TEN
from cutcard.engine.count import CountSystem
from cutcard.engine.errors import listed
from cutcard.engine.rules import Rules
from cutcard.strategy.true_count import Counting, DeckEstimate, Rounding
from cutcard.text.rule_names import GAMES, game_preset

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

# By the rule's field, for someone who knows blackjack.
_VARIANT_RULES = {
    "spanish_decks": "The four 10s are taken out of each deck, but the jacks, queens and kings "
    "stay. That makes blackjacks rarer, and both you and the dealer bust less often.",
    "twenty_one_wins": "Your 21 always wins, and your blackjack beats the dealer's. So there is no "
    "even money.",
    "bonuses": "A winning 21 pays a bonus, unless you doubled: 3 to 2 with five cards, 2 to 1 with "
    "six, and 3 to 1 with seven or more. 6-7-8 or 7-7-7 pays 3 to 2, or 2 to 1 in one suit, or 3 "
    "to 1 in spades. So it is often right to hit a hand of many cards.",
    "double_any_cards": "You may double after hitting, on any number of cards.",
    "double_split_aces": "Split aces may hit and double.",
    "rescue": "If a double leaves you under 21, you choose again. Stand plays the hand for both "
    "bets. Rescue takes the double back, and gives up your first bet.",
    "free_bets": "The house pays for your double on two cards that make hard 9, 10 or 11, and for "
    "any split but tens. A free bet is shown as a token. It wins as money does, and costs nothing "
    "if it loses or pushes. After a free split the first hand keeps your own bet, and the others "
    "are free hands. With nothing to lose, they hit and double more boldly. Any other double or "
    "split takes your own money.",
    "push_22": "A dealer who busts with exactly 22 pushes every hand that is still standing. A "
    "blackjack has already won, and a hand that has bust has already lost.",
}

COUNTING = (
    "Tens and aces are good for the player, and small cards for the dealer. The Hi-Lo count "
    "tracks which are left: add 1 for each 2 to 6 that you see, and take away 1 for each ten or "
    "ace. That is the running count. It starts again at each shuffle.",
    "The true count is the running count divided by the decks not yet seen. Each point is worth "
    "about half a percent to the player, so counters bet more when it is high. An index is the "
    "true count from which a hand is played differently from the chart.",
)


def variant_guide(rules: Rules) -> tuple[str, list[str]]:
    """A title and its paragraphs, which are none for ordinary blackjack."""
    fields = [field for field in _VARIANT_RULES if getattr(rules, field)]
    game = game_preset(rules)
    title = f"How {'this game' if game == 'classic' else GAMES[game]} differs from blackjack"
    is_ordinary = fields in ([], ["twenty_one_wins"])
    return title, [] if is_ordinary else [_VARIANT_RULES[field] for field in fields]


@lru_cache
def tags_words(system: CountSystem, rules: Rules | None = None) -> str:
    ranks_by_tag: dict[float, list[str]] = {}
    for card in DECK[1:TEN] + DECK[:1]:
        ranks_by_tag.setdefault(system.tag(card), []).append(card.rank)
    parts = [f"{tag:+g} for {listed(ranks, 'and')}" for tag, ranks in ranks_by_tag.items() if tag]
    if system.red_seven:
        parts.append("+1 for a red 7")
    start = f" starts at {system.start(rules):g} and" if rules else ""
    parts += ["0 for the rest"] * (0 in ranks_by_tag)
    return f"{system.name}{start} counts {'; '.join(parts)}. Picture cards count as a 10 does."


def counting_words(counting: Counting, rules: Rules) -> str:
    """The tags, and how the count that bets and indices go by is got from them."""
    if counting.system.imbalance:
        return f"{tags_words(counting.system, rules)} It goes by the running count."
    how = f"{ESTIMATE_WORDS[counting.deck_estimate]}, {ROUNDING_WORDS[counting.rounding]}"
    tags = tags_words(counting.system, rules)
    return f"{tags} The true count is the running count over the decks unseen{how}."
