"""A player's record at the drills, which both tables share, and what to ask next."""

import sqlite3
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cutcard.game.save import Save
from cutcard.training.questions import Question

SLOW_SECONDS = 5
MOST_TROUBLE = 9
REVIEW_SHARE = 0.4  # of the questions, while there is anything to review


class Score(NamedTuple):
    answers: int = 0
    right: int = 0
    seconds: float = 0
    streak: int = 0
    best_streak: int = 0

    def with_answer(self, is_right: bool, seconds: float) -> "Score":
        streak = self.streak + 1 if is_right else 0
        best = max(self.best_streak, streak)
        return Score(self.answers + 1, self.right + is_right, self.seconds + seconds, streak, best)

    def __str__(self) -> str:
        if not self.answers:
            return "Not tried yet"
        pace = f"{self.seconds / self.answers:.1f} s each"
        streaks = f"streak {self.streak}, best {self.best_streak}"
        return f"{self.right} of {self.answers} right · {pace} · {streaks}"


def read_scores(database: sqlite3.Connection, player: str) -> dict[str, Score]:
    rows = database.execute("SELECT * FROM drill_scores WHERE player = ?", (player,))
    return {drill: Score(*score) for _, drill, *score in rows}


def record_answer(
    save: Save, player: str, question: Question, is_right: bool, seconds: float
) -> None:
    trouble = 3 if not is_right else 1 if seconds > SLOW_SECONDS else -1
    seconds = min(seconds, 12 * SLOW_SECONDS)  # so that a tea break does not spoil the average
    with save.transaction() as database:
        score = (
            read_scores(database, player)
            .get(question.drill, Score())
            .with_answer(is_right, seconds)
        )
        database.execute(
            "REPLACE INTO drill_scores VALUES (?, ?, ?, ?, ?, ?, ?)",
            (player, question.drill, *score),
        )
        database.execute(
            "INSERT INTO drill_items VALUES (:player, :drill, :item, max(:trouble, 0))"
            " ON CONFLICT (player, drill, item) DO UPDATE"
            f" SET trouble = max(0, min(trouble + :trouble, {MOST_TROUBLE}))",
            {"player": player, "drill": question.drill, "item": question.item, "trouble": trouble},
        )


def choose_item(save: Save, player: str, drill: str, items: Sequence[str], rng: Random) -> str:
    """Missed and slow items come back more often, until they have been answered well."""
    with save.transaction() as database:
        query = "SELECT item, trouble FROM drill_items WHERE player = ? AND drill = ? AND trouble"
        troubles = {
            str(item): n for item, n in database.execute(query, (player, drill)) if item in items
        }
    if troubles and rng.random() < REVIEW_SHARE:
        return rng.choices(list(troubles), list(troubles.values()))[0]
    return rng.choice(items)
