"""A player's record at the drills."""

from typing import NamedTuple

from cutcard.store.database import Database

MOST_TROUBLE = 9
GAP_GROWS = 2.5  # times, with each review
_AGE = "julianday('now') - learnt_on"

Item = tuple[str, str]  # the drill that it is from, and its name there


class Score(NamedTuple):
    answers: int = 0
    right_answers: int = 0
    seconds: float = 0
    streak: int = 0
    best_streak: int = 0

    def with_answer(self, is_right: bool, seconds: float) -> "Score":
        right, streak = (
            (self.right_answers + 1, self.streak + 1) if is_right else (self.right_answers, 0)
        )
        best = max(self.best_streak, streak)
        return Score(self.answers + 1, right, self.seconds + seconds, streak, best)


class ItemRecord(NamedTuple):
    trouble: int = 0  # the higher, the sooner it comes back
    is_due: bool = False  # for review
    was_reviewed_today: bool = False


class Scores:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, player: str) -> dict[str, Score]:
        """By drill."""
        query = f"SELECT drill, {', '.join(Score._fields)} FROM drill_scores WHERE player = :player"
        return {drill: Score(*score) for drill, *score in self._database.run(query, player=player)}

    def add_answer(self, player: str, drill: str, is_right: bool, seconds: float) -> None:
        with self._database.transaction():
            score = self.of(player).get(drill, Score()).with_answer(is_right, seconds)
            self._database.insert(
                "drill_scores", verb="REPLACE", player=player, drill=drill, **score._asdict()
            )

    def is_new_answer(self, player: str, drill: str, question: int) -> bool:
        """Notes this question as the player's latest, and says whether it was not so already."""
        answer = {"player": player, "drill": drill, "question": question}
        same = "(player, drill, question) = (:player, :drill, :question)"
        is_new = not self._database.run(f"SELECT 1 FROM last_answers WHERE {same}", **answer)
        self._database.insert("last_answers", verb="REPLACE", **answer)
        return is_new

    def players(self) -> list[str]:
        query = "SELECT player FROM drill_scores UNION SELECT player FROM course_steps"
        return [name for [name] in self._database.run(query)]

    def records(self, player: str) -> dict[Item, ItemRecord]:
        """A day's gap is a little short, so that tomorrow's sitting need not be at a later hour."""
        rows = self._database.run(
            f"SELECT drill, item, trouble, ifnull({_AGE} > gap - 0.25, 0),"
            f" ifnull(gap > 1 AND {_AGE} < 0.5, 0)"
            " FROM drill_items LEFT JOIN reviews USING (player, drill, item)"
            " WHERE player = :player",
            player=player,
        )
        return {(drill, item): ItemRecord(*record) for drill, item, *record in rows}

    def schedule(self, player: str, drill: str, item: str, is_right: bool) -> None:
        """The gap grows only with a right answer that was due. A miss starts it again."""
        learn = (
            "INSERT INTO reviews VALUES (:player, :drill, :item, julianday('now'), 1)"
            " ON CONFLICT (player, drill, item) DO UPDATE"
            f" SET gap = gap * {GAP_GROWS}, learnt_on = julianday('now') WHERE {_AGE} > gap - 0.25"
        )
        forget = "DELETE FROM reviews WHERE (player, drill, item) = (:player, :drill, :item)"
        self._database.run(learn if is_right else forget, player=player, drill=drill, item=item)

    def add_trouble(self, player: str, drill: str, item: str, more: int) -> None:
        self._database.run(
            "INSERT INTO drill_items (player, drill, item, trouble)"
            " VALUES (:player, :drill, :item, max(:more, 0)) ON CONFLICT (player, drill, item)"
            f" DO UPDATE SET trouble = max(0, min(trouble + :more, {MOST_TROUBLE}))",
            player=player,
            drill=drill,
            item=item,
            more=more,
        )
