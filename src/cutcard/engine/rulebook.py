"""Every rule, as one record each: its field of `Rules`, its label, its tokens and their words."""

from typing import Any, NamedTuple

from cutcard.engine.cards import MOST_DECKS
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rule_values import Doubling, HoleCard, Payout, Surrender


class Choice(NamedTuple):
    token: str  # with a minus sign, it turns a rule off and is never written
    value: Any
    words: str
    goes_without_saying: bool = False  # and so is not printed on the felt


class Rule:
    def __init__(self, field: str, label: str, *choices: Choice) -> None:
        self.field, self.label, self.choices = field, label, choices

    def choice(self, value: object) -> Choice:
        for choice in self.choices:
            if choice.value == value:
                return choice
        raise CutcardError(
            f"{quoted(value)} is not a setting of {self.field}. See `cutcard rules`."
        )


def _usual(token: str, value: object, words: str) -> Choice:
    return Choice(token, value, words, goes_without_saying=True)


RULEBOOK = (
    Rule(
        "decks",
        "Decks",
        Choice("1D", 1, "1 deck"),
        *(Choice(f"{n}D", n, f"{n} decks") for n in range(2, MOST_DECKS + 1)),
    ),
    Rule(
        "hits_soft_17",
        "Soft 17",
        Choice("S17", False, "Dealer stands on soft 17"),
        Choice("H17", True, "Dealer hits soft 17"),
    ),
    Rule(
        "blackjack_pays",
        "Payout",
        *(Choice(p.value, p, f"Blackjack pays {p.replace(':', ' to ')}") for p in Payout),
    ),
    Rule(
        "doubling",
        "Doubling",
        _usual("DA2", Doubling.ANY_TWO, "Double on any two cards"),
        Choice("D9", Doubling.NINE_TO_ELEVEN, "Double on 9 to 11, with no ace"),
        Choice("D10", Doubling.TEN_OR_ELEVEN, "Double on 10 or 11, with no ace"),
        Choice("ND", Doubling.NEVER, "No doubling"),
    ),
    Rule(
        "double_after_split",
        "After a split",
        _usual("DAS", True, "Double after a split"),
        Choice("NDAS", False, "No double after a split"),
    ),
    Rule(
        "max_hands",
        "Splitting",
        Choice("SP1", 1, "No splitting"),
        Choice("SP2", 2, "Split to 2 hands"),
        Choice("SP3", 3, "Split to 3 hands"),
        _usual("SP4", 4, "Split to 4 hands"),
    ),
    Rule(
        "resplit_aces",
        "Resplitting aces",
        _usual("NRSA", False, "Aces split only once"),
        Choice("RSA", True, "Aces may be split again"),
    ),
    Rule(
        "hit_split_aces",
        "Hitting split aces",
        _usual("NHSA", False, "Split aces get one card each"),
        Choice("HSA", True, "Split aces may hit"),
    ),
    Rule(
        "surrender",
        "Surrender",
        _usual("NS", Surrender.NONE, "No surrender"),
        Choice("LS", Surrender.LATE, "Late surrender"),
        Choice("ES", Surrender.EARLY, "Early surrender"),
        Choice("ES10", Surrender.EARLY_EXCEPT_ACE, "Early surrender, but none against an ace"),
    ),
    Rule(
        "hole_card",
        "Hole card",
        _usual("PEEK", HoleCard.PEEK, "Dealer checks for blackjack first"),
        Choice("NOPEEK", HoleCard.NO_PEEK, "Dealer does not check for blackjack"),
        Choice("ENHC", HoleCard.NONE, "No hole card; blackjack takes doubles and splits"),
        Choice(
            "OBO", HoleCard.ORIGINAL_BETS_ONLY, "No hole card; blackjack takes original bets only"
        ),
    ),
    Rule(
        "insurance",
        "Insurance",
        Choice("INS", True, "Insurance pays 2 to 1"),
        _usual("NINS", False, "No insurance"),
    ),
    Rule(
        "penetration",
        "Shuffle",
        *(_usual(f"PEN{n}", n, f"Shuffle after {n}% of the shoe") for n in range(25, 96)),
        Choice("CSM", None, "Shuffle after every round"),
    ),
    Rule(
        "charlie",
        "Charlie",
        Choice("-5CC", None, "No Charlie"),
        *(Choice(f"{n}CC", n, f"{n} cards without busting win (Charlie)") for n in (5, 6, 7)),
        *(Choice(f"-{n}CC", None, "No Charlie") for n in (6, 7)),
    ),
    Rule(
        "max_cards",
        "Card limit",
        Choice("-MAX5", None, "No limit on cards in a hand"),
        Choice("MAX5", 5, "No hand takes a sixth card"),
    ),
    Rule(
        "twenty_one_wins",
        "Twenty-one",
        Choice("-21WINS", False, "A 21 can tie or lose to blackjack"),
        Choice("21WINS", True, "A player's 21 always wins"),
    ),
    Rule(
        "ties_lose",
        "Ties",
        Choice("-TIESLOSE", False, "Ties push"),
        Choice("TIESLOSE", True, "Dealer wins ties"),
    ),
    Rule(
        "play_out",
        "Dealer's draw",
        Choice("-PLAYOUT", False, "Dealer draws only while a hand is left to beat"),
        Choice("PLAYOUT", True, "Dealer draws to 17 even with no hand to beat"),
    ),
    Rule(
        "spanish_decks",
        "Tens",
        Choice("-SPANISH", False, "Decks of 52"),
        Choice("SPANISH", True, "No 10s; decks of 48, with jacks, queens and kings"),
    ),
    Rule(
        "push_22",
        "Dealer's 22",
        Choice("-PUSH22", False, "A dealer's 22 is a bust"),
        Choice("PUSH22", True, "Dealer's 22 pushes"),
    ),
    Rule(
        "double_split_aces",
        "Doubling split aces",
        Choice("-DSA", False, "Split aces never double"),
        Choice("DSA", True, "Split aces may double"),
    ),
    Rule(
        "double_any_cards",
        "Doubling after a hit",
        Choice("-DAN", False, "Double on two cards only"),
        Choice("DAN", True, "Double on any number of cards"),
    ),
    Rule(
        "rescue",
        "Rescue",
        Choice("-RESCUE", False, "A double is final"),
        Choice("RESCUE", True, "Rescue a double; you take it back, and lose the first bet"),
    ),
    Rule(
        "bonuses",
        "Bonuses",
        Choice("-BONUS", False, "No bonuses"),
        Choice("BONUS", True, "Bonus 21s; up to 3 to 1 for 6-7-8, 7-7-7 or five cards or more"),
    ),
    Rule(
        "free_bets",
        "Free bets",
        Choice("-FREE", False, "You pay for doubles and splits"),
        Choice("FREE", True, "Free doubles on hard 9 to 11, and free splits but for tens"),
    ),
)
RULE_OF = {choice.token: rule for rule in RULEBOOK for choice in rule.choices}
CHOICE_OF = {choice.token: choice for rule in RULEBOOK for choice in rule.choices}
