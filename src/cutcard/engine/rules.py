"""The one value that says which game is being played."""

from dataclasses import dataclass, replace
from typing import Any, Self

from cutcard.engine.cards import DECK, SPANISH_DECK, Card
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rule_values import Doubling, HoleCard, Payout, Surrender
from cutcard.engine.rulebook import RULEBOOK, Choice
from cutcard.text.notation import USUAL_DECKS, read_fields

BY_DECKS: Any = "by decks"  # stands for a penetration that was left out


def usual_penetration(decks: int) -> int:
    """Casinos shuffle one or two decks sooner than a shoe."""
    return 50 if decks == 1 else 60 if decks == 2 else 75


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
    penetration: int | None = BY_DECKS  # None is a shuffle after every round
    charlie: int | None = None
    max_cards: int | None = None
    twenty_one_wins: bool = False
    ties_lose: bool = False
    play_out: bool = False
    spanish_decks: bool = False
    push_22: bool = False
    double_split_aces: bool = False
    double_any_cards: bool = False
    rescue: bool = False
    bonuses: bool = False
    free_bets: bool = False

    def __post_init__(self) -> None:
        if self.penetration is BY_DECKS:
            object.__setattr__(self, "penetration", usual_penetration(self.decks))
        # Refuses what the notation cannot say, and turns "LS" into Surrender.LATE.
        for field, choice in choices_of(self).items():
            object.__setattr__(self, field, choice.value)
        if self.double_split_aces and not self.hit_split_aces:
            raise CutcardError(
                "Split aces can double (DSA) only if they can be hit (HSA). "
                "Let them be hit, or first turn off doubling split aces (-DSA)."
            )
        if self.free_bets and self.rescue:
            raise CutcardError(
                "Free bets (FREE) and rescue (RESCUE) cannot be played together. Keep one."
            )

    @classmethod
    def parse(cls, text: str) -> Self:
        """Rules from a preset, tokens, or both: `european 8D`, `6D H17 LS`."""
        if not isinstance(text, str):
            raise CutcardError(f"Rules are text such as '6D H17', not {quoted(text)}.")
        return cls(**read_fields(text))

    @property
    def deck(self) -> tuple[Card, ...]:
        """The cards of each deck."""
        return SPANISH_DECK if self.spanish_decks else DECK

    @property
    def shoe_size(self) -> int:
        return self.decks * len(self.deck)

    def __str__(self) -> str:
        tokens = (choice.token for choice in choices_of(self).values())
        return " ".join(token for token in tokens if not token.startswith("-"))


def choices_of(rules: Rules) -> dict[str, Choice]:
    """By field."""
    return {rule.field: rule.choice(getattr(rules, rule.field)) for rule in RULEBOOK}


def with_changes(rules: Rules, **fields: Any) -> Rules:
    """A penetration that was the usual one for its decks goes on following them."""
    if rules.penetration == usual_penetration(rules.decks):
        fields.setdefault("penetration", BY_DECKS)
    return replace(rules, **fields)
