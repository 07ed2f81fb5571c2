"""The exact values of a kept round, worked out once and stored with it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cutcard.analysis.chart import card_letter, row_for
from cutcard.analysis.indices import INSURANCE
from cutcard.engine.actions import Action
from cutcard.game.history import (
    DamagedRoundError,
    decoding_round,
    newest_pending,
    read_round,
    read_rounds,
)
from cutcard.game.preferences import Standard
from cutcard.game.record import RoundRecord
from cutcard.game.save import Save
from cutcard.training.advice import advise, analyze_unseen
from cutcard.training.retelling import decisions


class Mark(NamedTuple):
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
    marks: list[Mark] = field(default_factory=list)

    @property
    def mistakes(self) -> float:
        return sum(mark.cost for mark in self.marks)


def grade(record: RoundRecord, standards: dict[int, Standard]) -> dict[int, Grade]:
    """For each seat that has a standard."""
    ev = analyze_unseen(record.rules, record.seen)[0].ev
    grades = {seat: Grade(ev * record.seats[seat].bet.cents) for seat in standards}
    for number, view, (seat, move, was_away) in decisions(record):
        if seat not in grades:
            continue
        advice = advise(view, standards[seat])
        is_right = was_away or advice.accepts(move)
        cost = 0.0 if is_right else advice.cost(move)
        # Whatever else the move gained or lost against the plan was to be expected.
        grades[seat].expected += (advice.values[move] - advice.planned) * advice.bet + cost
        if was_away:
            continue
        row = (
            INSURANCE
            if Action.DECLINE in view.legal
            else row_for(advice.hand, Action.SPLIT in view.legal)
        )
        grades[seat].marks.append(
            Mark(number, row, card_letter(advice.upcard), move, advice.move, is_right, cost)
        )
    return grades


def grade_next(save: Save) -> bool:
    """Grade and store the newest round that is waiting. Says whether there was one."""
    with save.transaction() as database:
        if (number := newest_pending(database)) is None:
            return False
    try:
        _grade_stored(save, number)
    except DamagedRoundError:  # it stays without values, and must not hold up older rounds
        with save.transaction() as database:
            database.execute("UPDATE seats SET is_pending = 0 WHERE round = ?", (number,))
    return True


def _grade_stored(save: Save, number: int) -> None:
    query = "SELECT seat, standard FROM seats WHERE round = ? AND is_pending"
    with save.transaction() as database:
        record = read_round(database, number)
        waiting = database.execute(query, (number,)).fetchall()
    with decoding_round(number):
        standards = {seat: Standard(standard) for seat, standard in waiting}
    grades = grade(record, standards)
    with save.transaction() as database:
        if list(read_rounds(database, number, number)) != [record]:
            return  # the game started afresh meanwhile
        for seat, each in grades.items():
            database.execute(
                "UPDATE seats SET expected = ?, mistakes = ?, is_pending = 0"
                " WHERE round = ? AND seat = ?",
                (each.expected, each.mistakes, number, seat),
            )
            player = record.seats[seat].bet.owner
            database.executemany(
                "REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [(number, player, *mark) for mark in each.marks],
            )
