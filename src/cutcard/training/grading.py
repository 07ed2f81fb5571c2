"""The exact values of a kept round, worked out once and stored with it."""

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError
from cutcard.engine.honouring import UnsupportedRuleError
from cutcard.game.preferences import Standard
from cutcard.game.record import RoundRecord
from cutcard.store.faults import DamagedRoundError
from cutcard.store.grades import Grade, Mark
from cutcard.store.save import Save
from cutcard.strategy.chart import card_letter, row_for
from cutcard.strategy.indices import INSURANCE
from cutcard.training.advice import advise, analyze_unseen
from cutcard.training.retelling import decisions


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
    if (number := save.grades.newest_pending()) is None:
        return False
    try:
        record, standards = save.history.round(number), save.grades.standards(number)
        save.grades.write(record, _graded(record, standards))
    except DamagedRoundError:  # it must not hold up older rounds
        save.grades.give_up(number)
    return True


def _graded(record: RoundRecord, standards: dict[int, Standard]) -> dict[int, Grade]:
    if not standards.keys() <= set(range(len(record.seats))):
        raise DamagedRoundError(record.number)
    try:
        return grade(record, standards)
    except UnsupportedRuleError:  # it stays pending, for a version that can grade it
        raise
    except CutcardError as error:  # cards that no shoe could have dealt
        raise DamagedRoundError(record.number) from error
