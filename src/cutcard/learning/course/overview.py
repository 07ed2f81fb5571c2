"""Where a learner is in the course, and the one thing to do next."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from cutcard.learning.course.casino_result import TESTS_POOLED, weak_point
from cutcard.learning.course.learner import Learner
from cutcard.learning.course.steps import (
    CASINO_TEST,
    FIRST_HANDS,
    GAME,
    PLAN,
    STEPS,
    STRATEGY,
    TEST,
    CourseStep,
    steps_for,
    terms_of,
)
from cutcard.learning.drills.catalog import DRILLS
from cutcard.learning.drills.choosing import Records, weakest
from cutcard.learning.drills.items import cell_of, items_of
from cutcard.store.course import PastTest, StepRecord
from cutcard.store.save import Save
from cutcard.store.scores import Item, Score
from cutcard.strategy.indices import cell_words

ENOUGH_PRACTICE = 10  # right answers, before the course moves on from a drill
_SLOW_DRILLS = {"full-table": 3, "countdown": 3, "decks": 5, "payouts": 5}  # which need fewer
A_HABIT = 5  # of trouble: missed twice, and not yet put right
REVIEWS_A_DAY = 10
AFTER_A_TEST = "That cost you the most in your last test."
AFTER_A_MISTAKE = ", with the one mistake allowed. After another, the run starts from this one."
_TRIES = {"mixed": "hands", "countdown": "decks", CASINO_TEST: "tests"}


class Activity(NamedTuple):
    label: str
    step: str
    drill: str = ""  # or else it is played at the practice table
    practice: str = ""
    hand: str = ""  # for the drill to dwell on


class StepStatus(NamedTuple):
    step: CourseStep
    is_passed: bool
    is_begun: bool
    run: int  # of tries, towards the pass
    words: str
    next: Activity


class Overview(NamedTuple):
    steps: list[StepStatus]
    next: Activity
    why: str
    scores: Mapping[str, Score]
    weakest: list[Item]
    tests: list[PastTest]  # the latest first

    def progress_at(self, drill: str) -> str:
        for status in (each for each in self.steps if drill in each.step.drills):
            if drill == status.step.passed_by:
                return f"{status.step.title}: {status.words}"
            if (right := self.scores.get(drill, Score()).right_answers) < (
                enough := _enough(drill)
            ):
                return f"{right} of {enough} right answers. At {enough}, the course moves on."
        return ""


def read_overview(
    save: Save, learner: Learner, paused: Collection[str] = (), has_a_table: bool = True
) -> Overview:
    """`paused` names what waits at the practice table. A guest has no such table, and passes over
    the steps that are played there."""
    scores, records = save.scores.of(learner.name), save.scores.records(learner.name)
    steps = [
        _status(save, learner, step, scores, step.passed_by in paused)
        for step in steps_for(learner)
    ]
    missed = weakest(items_of("weakest", learner.as_far_as_known), records)
    tests = save.course.tests(learner.name, terms_of(TEST, learner), TESTS_POOLED)
    first = (
        (CASINO_TEST in paused and _paused_test(steps))
        or _after_a_test(tests, scores)
        or _for_a_habit(missed, records)
        or _review(learner, records)
        or _next_step(steps, has_a_table)
    )
    return Overview(steps, *first, scores, missed, tests)


def _status(
    save: Save, learner: Learner, step: CourseStep, scores: Mapping[str, Score], is_paused: bool
) -> StepStatus:
    by_terms = save.course.of(learner.name, step.name)
    record = by_terms.pop(terms_of(step, learner), StepRecord())
    tries = record.recent[len(record.recent) - step.run_of(record) :].lstrip("0")
    run, is_begun = len(tries), bool(is_paused or record.recent or scores.keys() & {*step.drills})
    if record.is_passed:
        words = "Passed."
    elif record.recent:
        words = f"{run} of {step.tries} {_TRIES.get(step.passed_by, 'answers')} towards the pass"
        words += AFTER_A_MISTAKE if "0" in tries else "."
    else:
        words = "Paused." if is_paused else "Begun." if is_begun else "Not begun."
    if not record.is_passed and (
        other := [t.split("\n")[0] for t, each in by_terms.items() if each.is_passed]
    ):
        words = f"Passed for {other[-1]}, but not as you play now. {words if record.recent else ''}"
    activity = _within(step, scores, bool(record.recent), is_paused)
    return StepStatus(step, record.is_passed, is_begun, run, words.strip(), activity)


def _within(
    step: CourseStep, scores: Mapping[str, Score], is_tried: bool, is_paused: bool
) -> Activity:
    """Each drill in turn, and then what passes the step. Whoever has tried that goes on with it."""
    name = "the first hands" if step.passed_by == FIRST_HANDS else "the test"
    if is_paused:
        return Activity(f"Go on with {name}", step.name, practice=step.passed_by)
    for drill in step.drills:
        is_enough = is_tried or scores.get(drill, Score()).right_answers >= _enough(drill)
        if drill == step.passed_by or not is_enough:
            return Activity(DRILLS[drill], step.name, drill)
    label = f"{'Play' if step.passed_by == FIRST_HANDS else 'Take'} {name}"
    return Activity(label, step.name, practice=step.passed_by)


def _enough(drill: str) -> int:
    return _SLOW_DRILLS.get(drill, ENOUGH_PRACTICE)


def _paused_test(steps: list[StepStatus]) -> tuple[Activity, str] | None:
    """Not for someone who is on their way through the earlier steps."""
    *earlier, test = steps
    drilled = [status for status in earlier if status.step.drills]
    is_on_the_way = any(each.is_begun for each in earlier) and not all(
        each.is_passed for each in drilled
    )
    return None if is_on_the_way else (test.next, "It is as you left it.")


def _after_a_test(
    tests: list[PastTest], scores: Mapping[str, Score]
) -> tuple[Activity, str] | None:
    """Its weak point, until that has had some practice."""
    if not (point := tests and weak_point(tests[0].log)):
        return None
    if sum(score.answers for score in scores.values()) >= tests[0].answers + _enough(point.drill):
        return None
    if point.item:
        return _practising(point.item), AFTER_A_TEST
    step = next(step for step in STEPS if point.drill in step.drills)
    return Activity(DRILLS[point.drill], step.name, point.drill), AFTER_A_TEST


def _for_a_habit(missed: list[Item], records: Records) -> tuple[Activity, str] | None:
    if missed and records[missed[0]].trouble >= A_HABIT:
        return _practising(missed[0]), "You have missed that hand more than once."
    return None


def _practising(item: Item) -> Activity:
    step, cell = PLAN if item[0] == "indices" else STRATEGY, cell_of(item)
    return Activity(f"Practise {cell_words(*cell)}", step.name, "weakest", hand=" ".join(cell))


def _review(learner: Learner, records: Records) -> tuple[Activity, str] | None:
    own = [records[item] for item in items_of("review", learner.as_far_as_known) if item in records]
    done = sum(each.was_reviewed_today for each in own)
    if done >= REVIEWS_A_DAY or not any(each.is_due for each in own):
        return None
    return Activity("Review what you have learnt", "", "review"), "A few questions keep it fresh."


def _next_step(steps: list[StepStatus], has_a_table: bool) -> tuple[Activity, str]:
    knows_the_game = any(status.is_begun for status in steps[1:-1]) or steps[-1].run
    open_to_them = [
        status
        for status in steps
        if (has_a_table or status.next.drill)
        and not (status.step.name == GAME.name and knows_the_game)
    ]
    for status in open_to_them:
        if not status.is_passed:
            return status.next, f"{status.step.title}: {status.step.goal}"
    return open_to_them[-1].next, "You have passed the course. Practice keeps it so."
