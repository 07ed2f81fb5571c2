"""The rounds that wait to be graded. Each is graded once, and its grades are stored with it."""

from typing import NamedTuple

from cutcard.engine.rules import Rules
from cutcard.learning.drills.scoring import record_item
from cutcard.planning.in_force import Coaching, coaching_for
from cutcard.store.faults import DamagedRoundError
from cutcard.store.grades import Grade
from cutcard.store.save import Save
from cutcard.store.scores import Item
from cutcard.strategy.plan import Plan
from cutcard.table.preferences import Standard
from cutcard.table.record import RoundRecord

# A player's in one round, each with the number of the first move that was made under it.
CoachingByMove = tuple[tuple[int, Coaching], ...]


class PendingRound(NamedTuple):
    record: RoundRecord
    seats: tuple[tuple[int, CoachingByMove], ...]
    was_left: bool  # whether someone left the shoe after it, against their plan


class RoundGrades(NamedTuple):
    edge: float  # the shoe's, before the deal
    by_seat: dict[int, Grade]
    edge_left: float | None
    answers: list[tuple[str, Item, bool]]  # whose move, its item in the drills, and if it was right


def next_pending(save: Save) -> PendingRound | None:
    while (number := save.grades.newest_pending()) is not None:
        try:
            record, standards = save.history.round(number), save.grades.standards(number)
            if not standards.keys() <= set(range(len(record.seats))):
                raise DamagedRoundError(number)
            seats = ((seat, _by_move(save, record, seat, own)) for seat, own in standards.items())
            return PendingRound(record, (*seats,), save.round_plans.has_unpriced_leaving(number))
        except DamagedRoundError:  # it must not hold up older rounds
            save.grades.give_up(number)
    return None


def store_grades(save: Save, pending: PendingRound, grades: RoundGrades | None) -> None:
    try:
        if grades is None:
            raise DamagedRoundError(pending.record.number)
        with save.database.transaction():
            was_pending = save.grades.standards(pending.record.number)
            save.grades.write(pending.record, grades.edge, grades.by_seat, grades.edge_left)
            if was_pending and not save.grades.standards(pending.record.number):
                for answer in grades.answers:
                    record_item(save.scores, *answer)
    except DamagedRoundError:
        save.grades.give_up(pending.record.number)


def _by_move(save: Save, record: RoundRecord, seat: int, standard: Standard) -> CoachingByMove:
    player = record.seats[seat].bet.owner
    dealt_under = save.round_plans.plans_in(record.number).get(player)
    changed = save.round_plans.standards_in(record.number, player)
    return tuple(
        (first_move, _coaching(save, record.rules, standard, plan or Plan()))
        for first_move, standard, plan in changed or [(0, standard, dealt_under)]
    )


def _coaching(save: Save, rules: Rules, standard: Standard, plan: Plan) -> Coaching:
    """Indices that were not there at the deal can make a move right, but never wrong."""
    coaching = coaching_for(standard, plan, rules, {})
    if coaching.awaits:
        coaching = coaching_for(standard, plan, rules, save.index_tables(coaching.awaits))
    return coaching._replace(is_lenient=standard is Standard.INDICES and not plan.indices)
