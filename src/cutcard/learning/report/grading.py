"""The exact values of one kept round."""

from cutcard.analysis.pausable import Pausable
from cutcard.analysis.side_odds import side_prices
from cutcard.engine.actions import Action
from cutcard.learning.coach.advice import advise, analyze_unseen
from cutcard.learning.drills.items import item_at
from cutcard.learning.report.pending import PendingRound, RoundGrades
from cutcard.learning.report.replay import decisions
from cutcard.store.grades import Grade, MoveGrade
from cutcard.strategy.chart_rows import card_letter, row_for
from cutcard.strategy.indices import INSURANCE


def grade(pending: PendingRound) -> Pausable[RoundGrades]:
    record, by_seat, edge_left = pending.record, dict(pending.seats), None
    if pending.was_left:
        left, _ = analyze_unseen(record.rules, record.seen + record.cards)
        edge_left = left.ev
    ev = analyze_unseen(record.rules, record.seen)[0].ev
    grades = {seat: Grade(ev * record.seats[seat].bet.cents) for seat in by_seat}
    for seat, own in grades.items():
        if wagers := record.seats[seat].side_bets:
            prices = side_prices([w.terms for w in wagers], record.rules, record.seen)
            own.side_bets = {w.name: w.bet * p.ev for w, p in zip(wagers, prices, strict=True)}
    answers = []
    for number, view, (seat, move, was_away) in decisions(record):
        if seat not in grades:
            continue
        yield None
        advice = advise(view, [each for first, each in by_seat[seat] if first <= number][-1])
        is_right = was_away or advice.accepts(move)
        cost = 0.0 if is_right else advice.cost(move)
        # Whatever else the move gained or lost against the plan was to be expected.
        grades[seat].expected += (advice.values[move] - advice.planned) * advice.bet + cost
        if was_away:
            continue
        plan, owner = advice.coaching.plan, record.seats[seat].bet.owner
        item = item_at(advice.hand, advice.upcard, view.legal, advice.index, plan)
        if item and (advice.index or advice.move is advice.charted):  # or no drill teaches it
            answers.append((owner, item, is_right))
        row = (
            INSURANCE
            if Action.DECLINE in view.legal
            else row_for(advice.hand, Action.SPLIT in view.legal)
        )
        grades[seat].moves.append(
            MoveGrade(number, row, card_letter(advice.upcard), move, advice.move, is_right, cost)
        )
    return RoundGrades(ev, grades, edge_left, answers)
