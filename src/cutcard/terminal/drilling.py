"""The drills, line by line."""

import sys
import time
from itertools import count, islice
from random import Random

from rich.console import Console
from rich.live import Live
from rich.text import Text

from cutcard.analysis.pausable import finished
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.learning.drills.drill import (
    draw_question,
    items_of,
    make_question,
    needs_analyzer,
    parse_drill,
)
from cutcard.learning.drills.progress import record_answer, score_words
from cutcard.learning.drills.questions import (
    DRILLS,
    TABLE_CHECK,
    TABLE_CHECK_TITLE,
    Question,
    drills_for,
    introduction,
)
from cutcard.learning.jobs import basic_strategy
from cutcard.store.scores import Score, Scores
from cutcard.strategy.plan import PlanInForce, PlanTerms
from cutcard.terminal.blocks import beside
from cutcard.terminal.card_art import CardSize, boxed
from cutcard.terminal.lines import read_line, say
from cutcard.text.cards import spell

CARD, TRAY_ROWS, EIGHTHS = CardSize(7, 5), 10, " ▁▂▃▄▅▆▇█"


def choose_drill(saved: Scores, player: str, plan: PlanTerms, rules: Rules) -> str | None:
    scores = saved.of(player)
    print(f"The scores of {player}. For another's, add --player.")
    numbered = {str(n): name for n, name in enumerate(drills_for(plan, rules), start=1)}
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


def run_drill(
    drill: str, plan: PlanInForce, scores: Scores, player: str, rng: Random,
    questions: int | None, seconds_a_card: float,
) -> None:  # fmt: skip
    items_of(drill, plan)  # so that one with no questions is refused at once
    console = Console(highlight=False)
    pace = seconds_a_card if console.is_terminal else 0
    say(f"{DRILLS[drill]}, for {player}. Q quits, and your progress is saved.")
    say(introduction(drill, plan.counting.system))
    basics = finished(basic_strategy(plan.rules)) if needs_analyzer(drill) else None
    item, score = "", Score()
    for _ in islice(count(), questions):
        if drill == "countdown" and sys.stdin.isatty() and _ask("\nEnter starts:") is None:
            return
        item, seed = draw_question(drill, plan, scores.troubles(player, drill), item, rng)
        _show(console, question := make_question(drill, plan, item, seed, basics), pace, plan.rules)
        asked_at = time.monotonic()
        if (typed := _answer_to(question)) is None:
            return
        is_right, seconds = question.is_answered_by(typed), time.monotonic() - asked_at
        record_answer(scores, player, question, is_right, seconds)
        score = score.with_answer(is_right, seconds)
        say(f"{question.verdict(typed)}\n{score_words(score)}")


def _ask(prompt: str) -> str | None:
    """None to quit."""
    typed = read_line(prompt)
    return None if typed in ("q", "quit", "exit") else typed


def _answer_to(question: Question) -> str | None:
    """Junk is refused, and asked for again."""
    keys = ", ".join(f"{move.key} {label.lower()}" for move, label in question.choices.items())
    while (typed := _ask(f"{question.prompt} {keys}:" if keys else question.prompt)) is not None:
        try:
            question.is_answered_by(typed)
        except CutcardError as error:
            print(error)
        else:
            return typed
    return None


def _show(console: Console, question: Question, pace: float, rules: Rules) -> None:
    console.print()
    if question.upcard and console.is_terminal:
        piles = {"You": question.hand, "Dealer": (question.upcard,)}
        console.print(
            *beside(([Text(who), *boxed(cards, CARD)] for who, cards in piles.items()), 6), sep="\n"
        )
    elif question.upcard:
        print(f"You have {spell(question.hand)}, and the dealer shows {question.upcard}.")
    if question.tray:
        _show_tray(*question.tray, rules)
    if question.flashes and pace:
        with Live(console=console, transient=True, auto_refresh=False) as live:
            for number, card in enumerate(question.flashes, start=1):
                lines = [*boxed([card], CARD), Text(f"{number} of {len(question.flashes)}")]
                live.update(Text("\n").join(lines), refresh=True)
                time.sleep(pace)
    elif question.flashes:
        print(spell(question.flashes))


def _show_tray(discarded: int, size: int, rules: Rules) -> None:
    print(f"  ╷{'▁' * 9}╷ full: {size // len(rules.deck)} decks")
    for row in reversed(range(TRAY_ROWS)):
        eighths = max(0, min(round(8 * (TRAY_ROWS * discarded / size - row)), 8))
        print(f"  │{EIGHTHS[eighths] * 9}│")
    print(f"  └{'─' * 9}┘")
