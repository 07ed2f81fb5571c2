"""The drills: their names, what each asks, and which of them a game has."""

from cutcard.engine.count import CountSystem
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.rule_values import Surrender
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
from cutcard.table.guide import tags_words

TABLE_CHECK, TABLE_CHECK_TITLE = "table", "Count checks at the table"
_CHART = "Choose the move that the strategy chart gives."
_TITLES_AND_TASKS = {
    "hard": ("Hard totals", f"{_CHART} A hard total has no ace that counts 11."),
    "soft": ("Soft totals", f"{_CHART} A soft total has an ace that counts 11."),
    "pairs": ("Pairs", f"{_CHART} First ask whether to split."),
    "surrender": ("Surrender", f"{_CHART} Only a few hands are bad enough to give up."),
    "bonus": (
        "Bonus hands",
        f"{_CHART} These two cards may make a 6-7-8 or a 7-7-7, so their suits count.",
    ),
    "rescue": ("Rescue", f"{_CHART} Rescue takes the double back, and gives up the first bet."),
    "free": (
        "Free hands",
        f"{_CHART} A free hand comes from a free split, and holds none of your money.",
    ),
    "mixed": ("Mixed hands", f"{_CHART} Some hands have three cards or more."),
    "tags": ("Each card's tag", "Say what one card adds to the count."),
    "cancelling": ("Cards in pairs", "Take two cards as one. A high and a low often cancel."),
    "full-table": ("A full table's cards", "Count a hand at a time, and skip cards that cancel."),
    "countdown": (
        "Count down a deck",
        "The cards pass one by one. Keep the count, from 0. The first decks are slow, to warm up.",
    ),
    "decks": (
        "The decks left",
        "The tray holds the cards already dealt. What it lacks of full is still to come.",
    ),
    "true-count": ("Dividing", "Divide the running count by the decks left."),
    "tray": (
        "The true count from the tray",
        "Judge the decks left to the nearest half, and divide the running count by them.",
    ),
    "bets": (
        "Bet by the count",
        "Judge the decks left from the tray, work out the count, and bet by your ramp.",
    ),
    "indices": ("Index plays", "Follow the chart, unless the count has passed the hand's index."),
    "plan": ("Bets and indices, mixed", "Bet by your ramp, and play by your indices."),
    "payouts": ("Payouts", "Add up both hands, and say what the dealer owes."),
    "weakest": (
        "Your weakest hands",
        "The hands that you miss, among others like them.",
    ),
    "review": ("Review", "What you have learnt comes back after a day, and then at longer gaps."),
}
DRILLS = {name: title for name, (title, _) in _TITLES_AND_TASKS.items()}
CHART_DRILLS = {
    "hard": HARD_ROWS,
    "soft": SOFT_ROWS,
    "pairs": PAIR_ROWS,
    "bonus": tuple(BONUS_ROWS),
    "rescue": RESCUE_ROWS[:2],  # a higher total always stands
    "free": FREE_ROWS,
}
OF_HANDS = (*CHART_DRILLS, "indices")  # whose items are a hand and an upcard
MIXES = ("surrender", "mixed", "plan", "weakest", "review")  # of the other drills' items


def parse_drill(name: str) -> str:
    typed = name.strip().lower().replace(" ", "-").replace("_", "-").replace("index", "indices")
    matches = [drill for drill in DRILLS if typed and drill.startswith(typed)]
    if len(matches) != 1:
        raise CutcardError(f"{quoted(name)} is not a drill. Choose {listed(DRILLS)}.")
    return matches[0]


def drills_for(rules: Rules) -> dict[str, str]:
    lacking = {name for name, rows in CHART_DRILLS.items() if rows[0] not in rows_in(rules)}
    lacking |= {"surrender"} if rules.surrender is Surrender.NONE else set()
    return {name: title for name, title in DRILLS.items() if name not in lacking}


def needs_analyzer(drill: str) -> bool:
    return drill in OF_HANDS or drill in MIXES


def shows_the_chart(drill: str) -> bool:
    """Not the mixed hands, which pass the step."""
    return drill in (*CHART_DRILLS, "surrender", "weakest")


def introduction(drill: str, system: CountSystem) -> str:
    _, task = _TITLES_AND_TASKS[drill]
    needs_tags = drill in ("tags", "cancelling", "full-table", "countdown")
    return f"{task} {tags_words(system)}" if needs_tags else task
