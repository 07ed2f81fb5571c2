"""How a player is doing at the drills, and what to ask next."""

from collections.abc import Mapping, Sequence
from random import Random

from cutcard.learning.drills.questions import Question
from cutcard.store.scores import Score, Scores

SLOW_SECONDS = 5
LONGEST_SECONDS = 60  # so that a tea break does not spoil the average
REVIEW_SHARE = 0.4  # of the questions, while there is anything to review


def score_words(score: Score | None) -> str:
    if not (score and score.answers):
        return "Not tried yet"
    pace = f"{score.seconds / score.answers:.1f} s each"
    streaks = f"streak {score.streak}, best {score.best_streak}"
    return f"{score.right_answers} of {score.answers} right · {pace} · {streaks}"


def record_answer(
    scores: Scores, player: str, question: Question, is_right: bool, seconds: float
) -> None:
    trouble = 3 if not is_right else 1 if seconds > SLOW_SECONDS else -1
    scores.add_answer(player, question.drill, is_right, min(seconds, LONGEST_SECONDS))
    scores.add_trouble(player, question.drill, question.item, trouble)


def choose_item(troubles: Mapping[str, int], items: Sequence[str], rng: Random) -> str:
    """Missed and slow items come back more often, until they have been answered well."""
    troubles = {item: n for item, n in troubles.items() if item in items}
    if troubles and rng.random() < REVIEW_SHARE:
        return rng.choices(list(troubles), list(troubles.values()))[0]
    return rng.choice(items)
