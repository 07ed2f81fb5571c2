"""The one value that says which game is being played."""

from dataclasses import dataclass
from typing import Self

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rule_values import Doubling, HoleCard, Payout, Surrender
from cutcard.engine.rulebook import RULEBOOK, Choice
from cutcard.engine.text.notation import PRESETS, USUAL_DECKS, read_fields


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules. The defaults are the `classic` preset. Each has a record in the rulebook."""

    decks: int = USUAL_DECKS
    hits_soft_17: bool = False
    blackjack_pays: Payout = Payout.THREE_TO_TWO
    doubling: Doubling = Doubling.ANY_TWO
    double_after_split: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Surrender = Surrender.NONE
    hole_card: HoleCard = HoleCard.PEEK
    insurance: bool = True
    penetration: int | None = 75  # None is a shuffle after every round
    charlie: int | None = None
    max_cards: int | None = None
    twenty_one_wins: bool = False
    ties_lose: bool = False
    play_out: bool = False

    def __post_init__(self) -> None:
        # Refuses what the notation cannot say, and turns "LS" into Surrender.LATE.
        for field, choice in choices_of(self).items():
            object.__setattr__(self, field, choice.value)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Rules from a preset, tokens, or both: `european 8D`, `6D H17 LS`."""
        if not isinstance(text, str):
            raise CutcardError(f"Rules are text such as '6D H17', not {quoted(text)}.")
        return cls(**read_fields(text))

    def __str__(self) -> str:
        tokens = (choice.token for choice in choices_of(self).values())
        return " ".join(token for token in tokens if not token.startswith("-"))


def choices_of(rules: Rules) -> dict[str, Choice]:
    """By field."""
    return {rule.field: rule.choice(getattr(rules, rule.field)) for rule in RULEBOOK}


def as_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else Rules.parse(rules)


def preset_name(rules: Rules) -> str | None:
    return next((name for name in PRESETS if Rules.parse(name) == rules), None)


def short_name(rules: Rules) -> str:
    """The preset's name, or else the decks and what differs from `classic`."""
    usual = str(Rules()).split()[1:]
    return preset_name(rules) or " ".join(t for t in str(rules).split() if t not in usual)
