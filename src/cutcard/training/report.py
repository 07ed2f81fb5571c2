"""How much of a player's result was to be expected, how much was mistakes, and how much luck."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import add, sub
from typing import Any, NamedTuple

from cutcard.analysis.chart import PAIR_ROWS, row_label
from cutcard.analysis.indices import INSURANCE
from cutcard.engine.money import dollars, money

MOST_POINTS, MOST_MISTAKES = 240, 10
_MISTAKES = """SELECT round, number, row, upcard, move, advised, CAST(round(cost) AS INTEGER)
    FROM decisions WHERE NOT is_right"""
PARTS = {
    "expected": "What your bets were worth, played right",
    "mistakes": "The exact value that wrong moves gave up",
    "luck": "The rest",
    "result": "What you won or lost",
}


class Point(NamedTuple):
    """Bankrolls in cents. A buy-in lifts both."""

    rounds: int
    real: int
    expected: int


class Mistake(NamedTuple):
    round: int
    number: int  # of the move in its round
    row: str
    upcard: str
    move: str
    advised: str
    cost: int

    def __str__(self) -> str:
        if self.row == INSURANCE:
            hand = "The offer"
        else:
            kind = "Hard" if self.row[0] == "H" else "Soft"
            hand = row_label(self.row) if self.row in PAIR_ROWS else f"{kind} {self.row[1:]}"
        upcard = self.upcard.replace("T", "10")
        choice = f"you chose {self.move}; {self.advised} was right"
        return f"{hand} against {upcard}: {choice}. Cost {money(self.cost)}."


@dataclass(frozen=True)
class Report:
    """In cents. `expected`, `mistakes` (never positive) and `luck` add up to `result`."""

    player: str
    rounds: int
    pending: int  # rounds not valued yet, whose results count as luck until they are
    result: int
    expected: int
    mistakes: int
    path: list[Point]
    accuracy: dict[str, dict[str, tuple[int, int]]]  # by row and upcard: right, and in all
    costliest: list[Mistake]

    @property
    def luck(self) -> int:
        return self.result - self.expected - self.mistakes

    @property
    def summary(self) -> str:
        if not self.rounds:
            return "No rounds yet. Play some, and see here how much of the result was luck."
        cells = [cell for row in self.accuracy.values() for cell in row.values()]
        right, moves = sum(cell[0] for cell in cells), sum(cell[1] for cell in cells)
        words = f"{self.rounds:,} round{'s' * (self.rounds != 1)}."
        if moves:
            words += f" {right:,} of {moves:,} moves were right ({right / moves:.1%})."
        if self.pending:
            words += (
                f" {self.pending:,} pending: until they are valued, their results count as luck."
            )
        return words

    def to_dict(self) -> dict[str, Any]:
        """In dollars."""
        return {
            "player": self.player,
            "rounds": self.rounds,
            "pending": self.pending,
            **{name: dollars(getattr(self, name)) for name in PARTS},
            "accuracy": self.accuracy,
            "costliest": [each._asdict() | {"cost": dollars(each.cost)} for each in self.costliest],
        }


def read_report(database: sqlite3.Connection, player: str) -> Report:
    cursor = database.cursor()
    cursor.row_factory = None  # plain tuples are quicker
    rounds = cursor.execute(
        "SELECT sum(net), total(expected), total(mistakes), max(is_pending), bankroll"
        " FROM seats WHERE player = ? GROUP BY round ORDER BY round",
        (player,),
    ).fetchall()
    nets, expected, mistakes, pending, before = zip(*rounds, strict=True) if rounds else [()] * 5

    accuracy: dict[str, dict[str, tuple[int, int]]] = {}
    for row, upcard, right, moves in cursor.execute(
        "SELECT row, upcard, sum(is_right), count(*) FROM decisions WHERE player = ? GROUP BY 1, 2",
        (player,),
    ):
        accuracy.setdefault(row, {})[upcard] = right, moves
    costliest = cursor.execute(
        f"{_MISTAKES} AND player = ? ORDER BY cost DESC LIMIT ?",
        (player, MOST_MISTAKES),
    )
    return Report(
        player=player,
        rounds=len(rounds),
        pending=sum(pending),
        result=sum(nets),
        expected=round(sum(expected)),
        mistakes=-round(sum(mistakes)),
        path=_path(before, nets, expected) if rounds else [],
        accuracy=accuracy,
        costliest=[Mistake(*mistake) for mistake in costliest],
    )


def _path(before: Sequence[int], nets: Sequence[int], expected: Sequence[float]) -> list[Point]:
    real = [before[0], *map(add, before, nets)]
    above_expected = list(accumulate(map(sub, nets, expected), initial=0.0))
    shown = {len(nets) * point // MOST_POINTS for point in range(MOST_POINTS + 1)}
    shown |= {real.index(min(real)), real.index(max(real))}
    return [Point(at, real[at], round(real[at] - above_expected[at])) for at in sorted(shown)]


def mistakes_in(database: sqlite3.Connection, round: int) -> list[Mistake]:
    return [Mistake(*row) for row in database.execute(f"{_MISTAKES} AND round = ?", (round,))]
