"""Each kept round is graded once, and its grades are stored with it."""

from dataclasses import replace

from cutcard.learning import jobs
from cutcard.learning.analyst import ON_THE_SPOT, Analyst
from cutcard.store.faults import DamagedRoundError
from cutcard.store.save import Save
from cutcard.strategy.chart import Chart
from cutcard.strategy.plan import Plan
from cutcard.table.index_shelf import IndexShelf
from cutcard.table.preferences import Standard
from cutcard.table.record import RoundRecord
from cutcard.table.syllabus import Syllabi, Syllabus


def grade_next(save: Save) -> bool:
    """Grade the newest round that is waiting. Says whether there was one."""
    if (number := save.grades.newest_pending()) is not None:
        grade_round(save, number, ON_THE_SPOT)
    return number is not None


def grade_round(save: Save, number: int, analyst: Analyst) -> None:
    """Under a rule that the analyzer lacks it stays pending, for a version that can grade it."""
    try:
        record, standards = save.history.round(number), save.grades.standards(number)
        if not standards.keys() <= set(range(len(record.seats))):
            raise DamagedRoundError(number)
        if save.planning.has_unpriced_leaving(number):
            edge = analyst.work_out(jobs.shoe_value, record.rules, record.seen + record.cards)
            save.planning.price_leaving(number, edge)
        chart = analyst.basics(record.rules).chart
        syllabi = tuple(
            (seat, _syllabi(save, record, seat, standard, chart))
            for seat, standard in standards.items()
        )
        if (found := analyst.work_out(jobs.grades, record, syllabi)) is None:
            raise DamagedRoundError(number)
        save.grades.write(record, *found)
    except DamagedRoundError:  # it must not hold up older rounds
        save.grades.give_up(number)


def _syllabi(
    save: Save, record: RoundRecord, seat: int, standard: Standard, chart: Chart
) -> Syllabi:
    player = record.seats[seat].bet.owner
    dealt_under = save.planning.plans_in(record.number).get(player)
    changed = save.planning.standards_in(record.number, player)
    return tuple(
        (first_move, _syllabus(save, record, standard, plan).with_chart(chart))
        for first_move, standard, plan in changed or [(0, standard, dealt_under)]
    )


def _syllabus(save: Save, record: RoundRecord, standard: Standard, stored: Plan | None) -> Syllabus:
    """Indices that were not there at the deal can make a move right, but never wrong."""
    plan = stored or Plan()
    if standard is not Standard.INDICES:
        return Syllabus(standard, replace(plan, indices=(), top=None))
    taught = IndexShelf(save).listed(plan.to_teach(record.rules), record.rules)
    return Syllabus(standard, taught, is_lenient=not plan.indices)
