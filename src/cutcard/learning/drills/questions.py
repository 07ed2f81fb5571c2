"""One question of a drill, and whether an answer is right."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cutcard.engine.actions import ACTIONS_BY_WORD, Action
from cutcard.engine.cards import Card
from cutcard.engine.count import CountSystem
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.rules import Rules
from cutcard.strategy.chart_rows import (
    BONUS_ROWS,
    FREE_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    RESCUE_ROWS,
    SOFT_ROWS,
    rows_in,
)
from cutcard.strategy.plan import PlanTerms
from cutcard.table.guide import tags_words
from cutcard.text.numbers import parse_number

TABLE_CHECK, TABLE_CHECK_TITLE = "table", "Count checks at the table"
DRILLS = {
    "hard": "Basic strategy: hard totals",
    "soft": "Basic strategy: soft totals",
    "pairs": "Basic strategy: pairs",
    "bonus": "Basic strategy: bonus hands",
    "rescue": "Basic strategy: rescue",
    "free": "Basic strategy: free hands",
    "countdown": "Count down a deck",
    "decks": "Estimate the decks left",
    "true-count": "Convert to the true count",
    "indices": "Index plays",
    "bets": "Bet by the count",
}
_CHART = "Choose the move that the strategy chart gives."
_TASKS = {
    "hard": f"{_CHART} A hard total has no ace that counts 11.",
    "soft": f"{_CHART} A soft total has an ace that counts 11.",
    "pairs": _CHART,
    "bonus": f"{_CHART} These two cards may make a 6-7-8 or a 7-7-7, so their suits count.",
    "rescue": f"{_CHART} Rescue takes the double back, and gives up the first bet.",
    "free": f"{_CHART} A free hand comes from a free split, and holds none of your money.",
    "countdown": "The cards pass one by one. Keep the count, from 0.",
    "decks": "The tray holds the cards already dealt. What it lacks of full is still to come.",
    "true-count": "Divide the running count by the decks left.",
    "indices": "Follow the chart, unless the true count has passed the hand's index.",
    "bets": "Judge the decks left from the tray, work out the count, and bet by your ramp.",
}
CHART_DRILLS = {
    "hard": HARD_ROWS,
    "soft": SOFT_ROWS,
    "pairs": PAIR_ROWS,
    "bonus": tuple(BONUS_ROWS),
    "rescue": RESCUE_ROWS[:2],  # a higher total always stands
    "free": FREE_ROWS,
}


def drills_for(plan: PlanTerms, rules: Rules) -> dict[str, str]:
    lacking = {name for name, rows in CHART_DRILLS.items() if rows[0] not in rows_in(rules)}
    lacking |= set() if plan.ramp else {"bets"}
    return {name: title for name, title in DRILLS.items() if name not in lacking}


def introduction(drill: str, system: CountSystem) -> str:
    return f"{_TASKS[drill]} {tags_words(system)}" if drill == "countdown" else _TASKS[drill]


@dataclass(frozen=True)
class Question:
    drill: str
    item: str  # what comes back if this is missed
    prompt: str
    answer: Action | float
    explanation: str
    choices: Mapping[Action, str] = field(default_factory=dict)  # with their labels
    hand: tuple[Card, ...] = ()
    upcard: Card | None = None
    corrections: Mapping[Action, str] = field(default_factory=dict)  # for each wrong move
    flashes: tuple[Card, ...] = ()  # shown one at a time, before the prompt
    tray: tuple[int, int] | None = None  # cards discarded, and cards in all
    leeway: float = 0
    step: float = 1  # of + and −
    hands: int = 1  # that the answer is bet on, which may be given before it as in 2x50

    def is_answered_by(self, typed: str) -> bool:
        if not isinstance(self.answer, Action):
            hands, _, each = typed.lower().replace("×", "x").rpartition("x")
            number = parse_number(each.replace("½", ".5"), "the answer")
            is_on_its_hands = not hands or parse_number(hands, "the hands") == self.hands
            return is_on_its_hands and abs(float(number) - self.answer) <= self.leeway
        if (move := _move_in(typed)) not in self.choices:
            labels = (label.lower() for label in self.choices.values())
            raise CutcardError(f"{quoted(typed)} is not {listed(labels)}.")
        return move is self.answer

    def verdict(self, typed: str) -> str:
        if self.is_answered_by(typed):
            return f"Right. {self.explanation}"
        move = _move_in(typed)
        return f"Not quite. {(move and self.corrections.get(move)) or self.explanation}"


def _move_in(typed: str) -> Action | None:
    return ACTIONS_BY_WORD.get(typed.strip().lower().removeprefix("free "))
