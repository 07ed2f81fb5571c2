"""The drills, line by line."""

import sys
import time
from itertools import count, islice

from rich.console import Console
from rich.live import Live
from rich.text import Text

from cutcard.engine.cards import DECK
from cutcard.engine.errors import CutcardError
from cutcard.learning.drills.drill import Drill, parse_drill
from cutcard.learning.drills.progress import score_words
from cutcard.learning.drills.questions import (
    DRILLS,
    TABLE_CHECK,
    TABLE_CHECK_TITLE,
    Question,
    drills_for,
)
from cutcard.store.scores import Scores
from cutcard.strategy.plan import Plan
from cutcard.terminal.blocks import beside
from cutcard.terminal.card_art import CardSize, boxed
from cutcard.terminal.lines import read_line, say
from cutcard.text.cards import spell

CARD, TRAY_ROWS, EIGHTHS = CardSize(7, 5), 10, " ▁▂▃▄▅▆▇█"


def choose_drill(saved: Scores, player: str, plan: Plan) -> str | None:
    scores = saved.of(player)
    print(f"The scores of {player}. For another's, add --player.")
    numbered = {str(number): name for number, name in enumerate(drills_for(plan), start=1)}
    for number, name in numbered.items():
        print(f"{number}  {DRILLS[name]} ({name})\n   {score_words(scores.get(name))}")
    if checks := scores.get(TABLE_CHECK):
        print(f"   {TABLE_CHECK_TITLE}\n   {score_words(checks)}")
    while (typed := _ask("Which drill? Q quits:")) is not None:
        try:
            return numbered.get(typed) or parse_drill(typed)
        except CutcardError as error:
            print(error)
    return None


def run_drill(drill: Drill, questions: int | None, seconds_a_card: float) -> None:
    console = Console(highlight=False)
    pace = seconds_a_card if console.is_terminal else 0
    say(f"{DRILLS[drill.name]}, for {drill.player}. Q quits, and your progress is saved.")
    say(drill.introduction)
    last_item = ""
    waits_to_start = drill.name == "countdown" and sys.stdin.isatty()
    for _ in islice(count(), questions):
        if waits_to_start and _ask("\nEnter starts:") is None:
            return
        question = drill.draw(last_item).question()
        last_item = question.item
        _show(console, question, pace)
        if not _take_answer(drill, question):
            return


def _ask(prompt: str) -> str | None:
    """None to quit."""
    typed = read_line(prompt)
    return None if typed in ("q", "quit", "exit") else typed


def _take_answer(drill: Drill, question: Question) -> bool:
    keys = ", ".join(f"{move.key} {move}" for move in question.choices)
    asked_at = time.monotonic()
    while (typed := _ask(f"{question.prompt} {keys}:" if keys else question.prompt)) is not None:
        try:
            drill.answer(question, typed, time.monotonic() - asked_at)
            say(f"{question.verdict(typed)}\n{score_words(drill.score)}")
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
        _show_tray(*question.tray)
    if question.flashes and pace:
        with Live(console=console, transient=True, auto_refresh=False) as live:
            for number, card in enumerate(question.flashes, start=1):
                lines = [*boxed([card], CARD), Text(f"{number} of {len(question.flashes)}")]
                live.update(Text("\n").join(lines), refresh=True)
                time.sleep(pace)
    elif question.flashes:
        print(spell(question.flashes))


def _show_tray(discarded: int, size: int) -> None:
    print(f"  ╷{'▁' * 9}╷ full: {size // len(DECK)} decks")
    for row in reversed(range(TRAY_ROWS)):
        eighths = max(0, min(round(8 * (TRAY_ROWS * discarded / size - row)), 8))
        print(f"  │{EIGHTHS[eighths] * 9}│")
    print(f"  └{'─' * 9}┘")
