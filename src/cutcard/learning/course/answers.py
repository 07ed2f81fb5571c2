"""Noting an answer to a drill, which may count towards a step."""

from typing import NamedTuple

from cutcard.learning.course.learner import Learner
from cutcard.learning.course.steps import STEPS, record_try, terms_of
from cutcard.learning.drills.questions import Question
from cutcard.learning.drills.scoring import LONGEST_SECONDS, record_item
from cutcard.store.save import Save
from cutcard.table.preferences import CHOICES


class Answer(NamedTuple):
    drill: str
    question: Question
    is_right: bool
    seconds: float

    def is_slow(self, learner: Learner) -> bool:
        return self.seconds > learner.time_limits.relaxed(self.question.seconds)


def record_answer(save: Save, learner: Learner, answer: Answer) -> None:
    (drill, question, is_right, seconds), is_slow = answer, answer.is_slow(learner)
    with save.database.transaction():
        save.scores.add_answer(learner.name, drill, is_right, min(seconds, LONGEST_SECONDS))
        record_item(save.scores, learner.name, (question.drill, question.item), is_right, is_slow)
        for step in (each for each in STEPS if each.passed_by == drill):
            counts = is_right and not (is_slow and question.flashes)
            record_try(save.course, learner.name, step, terms_of(step, learner), counts)


def next_pace(learner: Learner, answer: Answer, pace: float) -> tuple[float, str]:
    """After a deck that was right but too slow, the cards come faster. Also gives words on that."""
    question = answer.question
    if not (question.flashes and answer.is_right):
        return pace, ""
    took, limit = f"That took {answer.seconds:.0f} s", learner.time_limits.relaxed(question.seconds)
    if not answer.is_slow(learner):
        return pace, f"{took}."
    faster = [each for each in map(float, map(str, CHOICES["countdown_pace"])) if each < pace]
    if not faster or len(question.flashes) * pace < 0.8 * limit:
        return pace, f"{took}, and the limit is {limit} s."
    return faster[0], f"That was a warm-up. A pass is a deck in {limit} s, so the next is faster."
