"""What the coach made of past rounds."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from cutcard.engine.actions import Action
from cutcard.store.bets import Betting, read_betting
from cutcard.store.codec import member, typed
from cutcard.store.database import READING, Database
from cutcard.store.faults import BadValueError, DamagedRoundError, reading_rounds
from cutcard.store.history import IN_SPAN, History, PastSideBet, SideBetsBySeat, side_bets_in, spans
from cutcard.store.round_plans import RoundPlans
from cutcard.table.preferences import Standard
from cutcard.table.record import RoundRecord

_MISTAKES = """SELECT round, number, row, upcard, move, advised, CAST(round(cost) AS INTEGER)
    FROM decisions WHERE NOT is_right"""


class MoveGrade(NamedTuple):
    number: int
    row: str
    upcard: str
    move: Action
    advised: Action
    is_right: bool
    cost: float  # in cents; 0 for a move graded right


@dataclass
class Grade:
    """One seat's round, in cents. Its result less `expected`, plus `mistakes`, is luck."""

    expected: float
    side_bets: dict[str, float] = field(default_factory=dict)  # what each was worth, apart
    moves: list[MoveGrade] = field(default_factory=list)

    @property
    def mistakes(self) -> float:
        return sum(move.cost for move in self.moves)


class Mistake(NamedTuple):
    round: int
    number: int  # of the move in its round
    row: str
    upcard: str
    move: str
    advised: str
    cost: int


class Results(NamedTuple):
    """One player's, over one span of the history. In cents, with an item for each round."""

    bankrolls: Sequence[int]  # before the deal
    nets: Sequence[int]
    expected: Sequence[float]
    mistakes: Sequence[float]
    pending: Sequence[int]
    cells: Sequence[Sequence[Any]]  # a chart's row and upcard, the moves right, and all moves
    costliest: list[Mistake]
    side_bets: Mapping[int, Sequence[PastSideBet]]  # by the item, for those that have any
    damaged: Sequence[int]  # rounds, whose side bets are left out


class Grades:
    def __init__(self, database: Database) -> None:
        self._database, self.round_plans = database, RoundPlans(database)

    def newest_pending(self) -> int | None:
        """The last round that the coach has yet to grade."""
        seats = self._database.value("SELECT max(round) FROM seats WHERE is_pending")
        return max(filter(None, (seats, self.round_plans.newest_pending())), default=None)

    def standards(self, number: int) -> dict[int, Standard]:
        """What each seat that is waiting is to be graded against."""
        query = "SELECT seat, standard FROM seats WHERE round = :number AND is_pending"
        rows = self._database.run(query, number=number)
        try:
            return {typed(seat, int): member(Standard, standard) for seat, standard in rows}
        except BadValueError as error:
            raise DamagedRoundError(number) from error

    def write(
        self, record: RoundRecord, edge: float, grades: Mapping[int, Grade], edge_left: float | None
    ) -> None:
        """`edge` is the shoe's before the deal, and `edge_left` its edge as it was left."""
        database, number = self._database, record.number
        with database.transaction():
            history = History(database)
            if number > history.last_number() or history.round(number) != record:
                return  # the game started afresh meanwhile, or a name changed
            self.round_plans.price_bets(number, edge)
            if edge_left is not None:
                self.round_plans.price_leaving(number, edge_left)
            for seat, grade in grades.items():
                database.run(
                    "UPDATE seats SET expected = :expected, mistakes = :mistakes, is_pending = 0"
                    " WHERE round = :number AND seat = :seat",
                    expected=grade.expected,
                    mistakes=grade.mistakes,
                    number=number,
                    seat=seat,
                )
                for name, expected in grade.side_bets.items():
                    database.run(
                        "UPDATE side_bets SET expected = :expected"
                        " WHERE round = :number AND seat = :seat AND name = :name",
                        expected=expected,
                        number=number,
                        seat=seat,
                        name=name,
                    )
                whose = {"round": number, "player": record.seats[seat].bet.owner}
                for move in grade.moves:
                    database.insert("decisions", verb="REPLACE", **whose, **move._asdict())

    def give_up(self, number: int) -> None:
        """The round stays without values."""
        self.round_plans.price_bets(number, 0)
        self.round_plans.price_leaving(number, 0)
        self._database.run("UPDATE seats SET is_pending = 0 WHERE round = :number", number=number)

    def mistakes_in(self, number: int) -> list[Mistake]:
        rows = self._database.run(f"{_MISTAKES} AND round = :number", number=number)
        return [Mistake(*row) for row in rows]

    def betting(self, player: str, most_wrong_bets: int) -> Betting:
        return read_betting(self._database, player, most_wrong_bets)

    def results(self, player: str, most_mistakes: int) -> Iterator[Results]:
        for span in spans(self._database):
            run = partial(self._database.run, **span, player=player, most=most_mistakes)
            with reading_rounds(**span), self._database.transaction(READING):
                rounds = run(
                    "SELECT ifnull(bankroll | 0, 0), total(net) | 0, total(expected),"
                    " total(mistakes), total(is_pending) > 0, round"
                    f" FROM seats WHERE {IN_SPAN} GROUP BY round ORDER BY round"
                )
                cells = run(
                    "SELECT row, upcard, total(is_right != 0) | 0, count(*)"
                    f" FROM decisions WHERE {IN_SPAN} GROUP BY row, upcard"
                )
                costliest = run(f"{_MISTAKES} AND {IN_SPAN} ORDER BY cost DESC LIMIT :most")
                by_seat, damaged = side_bets_in(self._database, span, player)
            if rounds:
                *columns, numbers = zip(*rounds, strict=True)
                mistakes = [Mistake(*row) for row in costliest]
                yield Results._make(
                    (*columns, cells, mistakes, _by_item(by_seat, numbers), sorted(damaged))
                )


def _by_item(by_seat: SideBetsBySeat, rounds: Sequence[int]) -> dict[int, list[PastSideBet]]:
    by_item: dict[int, list[PastSideBet]] = {}
    for (round, _), side_bets in by_seat.items():
        by_item.setdefault(bisect_left(rounds, round), []).extend(side_bets)
    return by_item
