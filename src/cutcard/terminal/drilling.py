"""The drills, line by line."""

import sys
import time
from collections.abc import Iterator
from random import Random

from rich.console import Console, RenderableType
from rich.live import Live
from rich.text import Text

from cutcard.analysis.pausable import finished
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.learning.coach.plan_words import bet_lines
from cutcard.learning.course.answers import Answer, next_pace, record_answer
from cutcard.learning.course.learner import Learner
from cutcard.learning.course.overview import read_overview
from cutcard.learning.drills.catalog import (
    DRILLS,
    TABLE_CHECK,
    TABLE_CHECK_TITLE,
    drills_for,
    introduction,
    needs_analyzer,
    parse_drill,
    shows_the_chart,
)
from cutcard.learning.drills.drill import draw_question, make_question
from cutcard.learning.drills.items import cell_of, items_of
from cutcard.learning.drills.questions import Question
from cutcard.learning.drills.scoring import score_words
from cutcard.learning.jobs import basic_strategy
from cutcard.store.save import Save
from cutcard.store.scores import Score, Scores
from cutcard.strategy.plan import PlanInForce
from cutcard.table.preferences import TimeLimits
from cutcard.terminal.blocks import beside
from cutcard.terminal.card_art import CardSize, boxed
from cutcard.terminal.chart_table import chart_table
from cutcard.terminal.lines import read_line, say
from cutcard.text.cards import spell

CARD, TRAY_ROWS, EIGHTHS = CardSize(7, 5), 10, " ▁▂▃▄▅▆▇█"


def choose_drill(saved: Scores, player: str, rules: Rules) -> str | None:
    scores = saved.of(player)
    print(f"The scores of {player}. For another's, add --player.")
    numbered = {str(n): name for n, name in enumerate(drills_for(rules), start=1)}
    for number, name in numbered.items():
        print(f"{number}  {DRILLS[name]} ({name})\n   {score_words(scores.get(name))}")
    if checks := scores.get(TABLE_CHECK):
        print(f"   {TABLE_CHECK_TITLE}\n   {score_words(checks)}")
    while (typed := ask("Which drill? Q quits:")) is not None:
        try:
            return numbered.get(typed) or parse_drill(typed)
        except CutcardError as error:
            print(error)
    return None


def run_drill(
    drill: str, plan: PlanInForce, save: Save, learner: Learner, rng: Random, pace: float,
    hand: str = "",
) -> Iterator[None]:  # fmt: skip
    """It asks a question for each item that is taken from it, until the learner quits."""
    items_of(drill, plan)  # so that one with no questions is refused at once
    console = Console(highlight=False)
    say(f"{DRILLS[drill]}, for {learner.name}. Q quits, and your progress is saved.")
    say(introduction(drill, plan.counting.system))
    if drill in ("bets", "plan") and plan.ramp != learner.asked_for.ramp:
        say(f"You have no bets that follow the count, so use these. {'. '.join(bet_lines(plan))}.")
    basics = finished(basic_strategy(plan.rules)) if needs_analyzer(drill) else None
    chart = (plan.chart or basics.chart) if basics and shows_the_chart(drill) else None
    if chart:
        say("To see the chart, answer ?.")
    is_timed = console.is_terminal and learner.time_limits is not TimeLimits.NONE
    item, score = None, Score()
    while not (drill == "countdown" and sys.stdin.isatty() and ask("\nEnter starts:") is None):
        records = save.scores.records(learner.name)
        item, seed = draw_question(drill, plan, records, basics, rng, item, hand)
        question, asked_at = make_question(drill, plan, item, seed, basics), time.monotonic()
        _show(console, question, pace * is_timed, plan.rules)
        section = chart_table(chart, plan.rules, around=cell_of(item)[0]) if chart else None
        if (typed := _answer_to(question, section)) is None:
            return
        answer = Answer(
            drill, question, question.is_answered_by(typed), time.monotonic() - asked_at
        )
        record_answer(save, learner, answer)
        pace, timing = next_pace(learner, answer, pace)
        score = score.with_answer(answer.is_right, answer.seconds)
        say(f"{question.verdict(typed)} {timing}".strip())
        say(f"{score_words(score)}\n{read_overview(save, learner).progress_at(drill)}".strip())
        yield


def ask(prompt: str) -> str | None:
    """None to quit."""
    typed = read_line(prompt)
    return None if typed in ("q", "quit", "exit") else typed


def _answer_to(question: Question, chart: RenderableType | None) -> str | None:
    """Junk is refused, and asked for again."""
    keys = ", ".join(f"{move.key} {label.lower()}" for move, label in question.choices.items())
    if question.drill == "payouts":
        keys = "In dollars, with a minus for a loss"
    while (typed := ask(f"{question.prompt} {keys}:" if keys else question.prompt)) is not None:
        if chart and typed == "?":
            Console().print(chart)
            print(_hand_words(question))
            continue
        try:
            question.is_answered_by(typed)
        except CutcardError as error:
            print(error)
        else:
            return typed
    return None


def _show(console: Console, question: Question, pace: float, rules: Rules) -> None:
    console.print()
    if console.is_terminal and 0 < len(piles := question.cards_shown) <= 2:
        size = CARD._replace(overlapping=sum(len(cards) for _, cards in piles) > 8)
        console.print(*beside(([Text(who), *boxed(own, size)] for who, own in piles), 6), sep="\n")
    elif question.upcard:
        print(_hand_words(question))
    elif question.piles:
        print(*(f"{who}: {spell(own)}".lstrip(": ") for who, own in question.piles), sep="\n")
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


def _hand_words(question: Question) -> str:
    return f"You have {spell(question.hand)}, and the dealer shows {question.upcard}."


def _show_tray(discarded: int, size: int, rules: Rules) -> None:
    print(f"  ╷{'▁' * 9}╷ full: {size // len(rules.deck)} decks")
    for row in reversed(range(TRAY_ROWS)):
        eighths = max(0, min(round(8 * (TRAY_ROWS * discarded / size - row)), 8))
        print(f"  │{EIGHTHS[eighths] * 9}│")
    print(f"  └{'─' * 9}┘")
