"""The drills, line by line."""

import sys
import time
from itertools import count, islice

from rich.console import Console
from rich.live import Live
from rich.text import Text

from cutcard.engine.card_text import spell
from cutcard.engine.errors import CutcardError
from cutcard.game.save import Save
from cutcard.terminal.blocks import beside
from cutcard.terminal.card_art import Size, boxed
from cutcard.terminal.lines import read_line
from cutcard.training.drills import Drill, parse_drill
from cutcard.training.progress import Score, read_scores
from cutcard.training.questions import DRILLS, Question

CARD, TRAY_ROWS, EIGHTHS = Size(7, 5), 10, " ▁▂▃▄▅▆▇█"


def choose_drill(save: Save, player: str) -> str | None:
    with save.reading() as database:
        scores = read_scores(database, player)
    numbered = {str(number): name for number, name in enumerate(DRILLS, start=1)}
    for number, name in numbered.items():
        print(f"{number}  {DRILLS[name]} ({name})\n   {scores.get(name, Score())}")
    while (typed := read_line("Which drill? Q quits:")) not in (None, "q"):
        try:
            return numbered.get(typed or "") or parse_drill(typed or "")
        except CutcardError as error:
            print(error)
    return None


def run_drill(drill: Drill, questions: int | None, seconds_a_card: float) -> None:
    console = Console(highlight=False)
    pace = seconds_a_card if console.is_terminal else 0
    print(f"{DRILLS[drill.name]}. Q quits, and your progress is saved.")
    for _ in islice(count(), questions):
        if (
            drill.name == "countdown"
            and sys.stdin.isatty()
            and read_line("\nEnter starts:") in (None, "q")
        ):
            return
        question = drill.ask(pace)
        _show(console, question, pace)
        if not _take_answer(drill, question):
            return


def _take_answer(drill: Drill, question: Question) -> bool:
    keys = ", ".join(f"{move.key} {move}" for move in question.choices)
    while (typed := read_line(f"{question.prompt} {keys}{':' * bool(keys)}".strip())) not in (
        None,
        "q",
    ):
        try:
            print(f"{drill.answer(typed or '')[1]}\n{drill.score}")
        except CutcardError as error:
            print(error)
        else:
            return True
    return False


def _show(console: Console, question: Question, pace: float) -> None:
    console.print()
    if question.upcard and console.is_terminal:
        piles = {"You": question.hand, "Dealer": (question.upcard,)}
        console.print(
            *beside(([Text(who), *boxed(cards, CARD)] for who, cards in piles.items()), 6), sep="\n"
        )
    elif question.upcard:
        print(f"You have {spell(question.hand)}, and the dealer shows {question.upcard}.")
    if question.tray:
        discarded, size = question.tray
        for row in reversed(range(TRAY_ROWS)):
            eighths = round(8 * (TRAY_ROWS * discarded / size - row))
            print(
                f"  │{EIGHTHS[max(0, min(eighths, 8))] * 9}│",
                "the whole shoe" * (row == TRAY_ROWS - 1),
            )
        print(f"  └{'─' * 9}┘")
    if question.flashes and pace:
        with Live(console=console, transient=True, auto_refresh=False) as live:
            for number, card in enumerate(question.flashes, start=1):
                lines = [*boxed([card], CARD), Text(f"{number} of {len(question.flashes)}")]
                live.update(Text("\n").join(lines), refresh=True)
                time.sleep(pace)
    elif question.flashes:
        print(spell(question.flashes))
