"""The course's steps, what passes each, and what a pass holds good for."""

import json
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.money import money
from cutcard.engine.rules import BY_DECKS
from cutcard.learning.course.learner import Learner
from cutcard.learning.drills.catalog import drills_for
from cutcard.learning.drills.counting_drills import SECONDS_A_DECK
from cutcard.store.course import CourseRecords, StepRecord
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.table.guide import ESTIMATE_WORDS, ROUNDING_WORDS
from cutcard.text.rule_names import GAMES, game_preset, short_name

FIRST_HANDS, CASINO_TEST = "first-hands", "casino-test"  # at the practice table


class CourseStep(NamedTuple):
    name: str
    title: str
    drills: tuple[str, ...]  # to practise with, in order
    passed_by: str  # one of those, or what is played at the practice table
    tries: int
    mistakes: int  # that those may have
    goal: str

    def run_of(self, record: StepRecord) -> int:
        """How many of the latest tries count towards the pass."""
        lengths = range(len(record.recent) + 1)
        return max(n for n in lengths if record.recent[::-1][:n].count("0") <= self.mistakes)


GAME = CourseStep("game", "The game", (), FIRST_HANDS, 1, 0, "Play a few hands, with a guide.")
STRATEGY = CourseStep(
    "strategy", "Basic strategy",
    ("hard", "soft", "pairs", "surrender", "bonus", "rescue", "free", "mixed"),
    "mixed", 50, 1, "50 mixed hands, with at most one mistake.",
)  # fmt: skip
RUNNING_COUNT = CourseStep(
    "running-count", "The running count", ("tags", "cancelling", "full-table", "countdown"),
    "countdown", 3, 0, "Three decks running, each right{within}.",
)  # fmt: skip
TRUE_COUNT = CourseStep(
    "true-count", "The true count", ("decks", "true-count", "tray"),
    "tray", 20, 1, "20 true counts from the tray, with at most one mistake.",
)  # fmt: skip
PLAN = CourseStep(
    "plan", "Bets and indices", ("bets", "indices", "plan"),
    "plan", 30, 1, "30 bets and indices, with at most one mistake.",
)  # fmt: skip
TEST = CourseStep(
    "test", "The casino test", ("payouts",), CASINO_TEST, 3, 0,
    "Three tests running with the count right at the end of each shoe, and mistakes that cost "
    "under a tenth of your plan's win.",
)  # fmt: skip
STEPS = (GAME, STRATEGY, RUNNING_COUNT, TRUE_COUNT, PLAN, TEST)


def steps_for(learner: Learner) -> list[CourseStep]:
    """With only the drills that their game and plan have."""
    plan, seconds = learner.plan, learner.time_limits.relaxed(SECONDS_A_DECK)
    own = {*drills_for(learner.rules)} - (set() if plan.top or plan.indices else {"indices"})
    within = f" and within {seconds} s" if seconds < float("inf") else ""
    return [
        step._replace(
            drills=tuple(drill for drill in step.drills if drill in own),
            goal=step.goal.format(within=within),
        )
        for step in STEPS
        if not (step is TRUE_COUNT and plan.counting.system.imbalance)
    ]


def parse_step(typed: str, steps: list[CourseStep]) -> CourseStep:
    """By its number, name or title."""
    wanted = typed.strip().lower().replace("-", " ").removeprefix("the ")
    for number, step in enumerate(steps, start=1):
        names = str(number), step.name.replace("-", " "), step.title.lower().removeprefix("the ")
        if wanted in names:
            return step
    known = listed(step.name for step in steps)
    raise CutcardError(f"{quoted(typed)} is not a step. Choose 1 to {len(steps)}, or {known}.")


def terms_of(step: CourseStep, learner: Learner) -> str:
    """All that the step depends on: a line of words, and a checksum of what those leave out.

    A change of any of it leaves the step to be passed again.
    """
    plan, rules, counting = learner.plan, learner.rules, learner.plan.counting
    chart, details = ", with your chart" * bool(plan.chart), [plan.chart and plan.chart.to_csv()]
    match step.name:
        case GAME.name:
            return GAMES[game_preset(rules)]
        case RUNNING_COUNT.name:
            return counting.system.name
        case TRUE_COUNT.name:
            decks = "1 deck" if rules.decks == 1 else f"{rules.decks} decks"
            judged = ESTIMATE_WORDS[counting.deck_estimate]
            return f"{decks}{judged}, {ROUNDING_WORDS[counting.rounding]}"
        case STRATEGY.name:
            words = short_name(replace(rules, penetration=BY_DECKS)) + chart
        case _:
            bets = [plan.bet_at(count) for count in range(-LARGEST_COUNT, LARGEST_COUNT + 1)]
            least, most = (end(bet.cents for bet in bets if bet.hands) for end in (min, max))
            words = f"{short_name(rules)}{chart}, {counting.system.name} and bets of "
            words += f"{money(least)} to {money(most)}"
            played = plan.top, plan.indices, counting.rounding, counting.deck_estimate
            details.append(json.dumps([bets, plan.enter_at, plan.leave_at, *played]))
    if step.name == TEST.name:
        details.append(f"{plan.seats} {plan.rounds_per_hour} {plan.walk}")
    return f"{words}\n{crc32(json.dumps(details).encode()):X}"


def record_try(
    records: CourseRecords, player: str, step: CourseStep, terms: str, is_right: bool
) -> None:
    """A pass is kept, whatever follows it."""
    old = records.of(player, step.name).get(terms, StepRecord())
    new = old._replace(recent=f"{old.recent}{is_right:d}"[-step.tries :])
    is_passed = old.is_passed or step.run_of(new) == step.tries
    records.write(player, step.name, terms, new._replace(is_passed=is_passed))
