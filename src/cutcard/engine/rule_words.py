"""Every rule in plain words."""

from cutcard.engine.notation import TOKENS, write_tokens
from cutcard.engine.options import Doubling, Payout
from cutcard.engine.rules import Rules

WORDS = {
    **{token: f"{n} deck{'s' * (n > 1)}" for token, n in TOKENS["decks"].items()},
    "S17": "Dealer stands on soft 17",
    "H17": "Dealer hits soft 17",
    **{payout.value: f"Blackjack pays {payout.replace(':', ' to ')}" for payout in Payout},
    "DA2": "Double on any two cards",
    "D9": "Double on 9 to 11, with no ace",
    "D10": "Double on 10 or 11, with no ace",
    "ND": "No doubling",
    "DAS": "Double after a split",
    "NDAS": "No double after a split",
    "SP1": "No splitting",
    **{f"SP{hands}": f"Split to {hands} hands" for hands in (2, 3, 4)},
    "NRSA": "Aces split only once",
    "RSA": "Aces may be split again",
    "NHSA": "Split aces get one card each",
    "HSA": "Split aces may hit",
    "NS": "No surrender",
    "LS": "Late surrender",
    "ES": "Early surrender",
    "ES10": "Early surrender, but none against an ace",
    "PEEK": "Dealer checks for blackjack first",
    "NOPEEK": "Dealer does not check for blackjack",
    "ENHC": "No hole card; blackjack takes doubles and splits",
    "OBO": "No hole card; blackjack takes original bets only",
    "INS": "Insurance pays 2 to 1",
    "NINS": "No insurance",
    **{token: f"Shuffle after {n}% of the shoe" for token, n in TOKENS["penetration"].items() if n},
    "CSM": "Shuffle after every round",
    **{f"-{cards}CC": "No Charlie" for cards in (5, 6, 7)},
    **{f"{cards}CC": f"{cards} cards without busting win (Charlie)" for cards in (5, 6, 7)},
    "-MAX5": "No limit on cards in a hand",
    "MAX5": "No hand takes a sixth card",
    "-21WINS": "A 21 can tie or lose to blackjack",
    "21WINS": "A player's 21 always wins",
    "-TIESLOSE": "Ties push",
    "TIESLOSE": "Dealer wins ties",
    "-PLAYOUT": "Dealer draws only while a hand is left to beat",
    "PLAYOUT": "Dealer draws to 17 even with no hand to beat",
}


def describe(rules: Rules) -> dict[str, str]:
    """Each rule that matters in this game, by its token."""
    moot = set()
    if rules.max_hands == 1:
        moot |= {"double_after_split", "hit_split_aces"}
    if rules.max_hands <= 2:
        moot.add("resplit_aces")
    if rules.doubling is Doubling.NEVER:
        moot.add("double_after_split")
    tokens = (token for field, token in write_tokens(vars(rules)).items() if field not in moot)
    return {token: WORDS[token] for token in tokens if not token.startswith("-")}


def felt_lines(rules: Rules) -> tuple[str, str, str]:
    """What is printed on the felt: the payout, the dealer's rule, and the rest in brief."""
    tokens = write_tokens(vars(rules))
    ordinary = {
        "NRSA",
        "NHSA",
        "NS",
        "PEEK",
        "DA2",
        "DAS",
        "SP4",
        "NINS",
        f"PEN{rules.penetration}",
    }
    headlines = tokens["blackjack_pays"], tokens["hits_soft_17"]
    rest = [
        words.split(";")[0]
        for token, words in describe(rules).items()
        if token not in ordinary and token not in headlines
    ]
    return WORDS[headlines[0]], WORDS[headlines[1]], " · ".join(rest)
