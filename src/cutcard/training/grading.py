"""Each kept round is graded once, and its grades are stored with it."""

from cutcard.store.faults import DamagedRoundError
from cutcard.store.save import Save
from cutcard.training import jobs
from cutcard.training.analyst import ON_THE_SPOT, Analyst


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
        chart = analyst.basics(record.rules).chart
        if (grades := analyst.work_out(jobs.grades, record, (*standards.items(),), chart)) is None:
            raise DamagedRoundError(number)
        save.grades.write(record, grades)
    except DamagedRoundError:  # it must not hold up older rounds
        save.grades.give_up(number)
