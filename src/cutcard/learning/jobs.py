"""All that a table needs from the analyzer. Plain values go in and come out, so a job can be done
in another worker. Each imports the analyzer only when it runs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cutcard.analysis.pausable import Pausable, finished
from cutcard.analysis.side_prices import SidePrice
from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError, listed
from cutcard.engine.rules import Rules
from cutcard.engine.side_bets.offers import SideBet
from cutcard.engine.view import View
from cutcard.learning.basics import BasicStrategy
from cutcard.learning.report.pending import PendingRound, RoundGrades, next_pending, store_grades
from cutcard.planning.in_force import Coaching
from cutcard.planning.odds import PlanOdds
from cutcard.store.save import Save
from cutcard.strategy.chart import Chart
from cutcard.strategy.plan import PlanInForce
from cutcard.strategy.trip_terms import TripTerms


class MoveRemarks(NamedTuple):
    """Whatever the coach may say of one decision."""

    hint: str
    warnings: dict[Action, str]  # for the moves that are wrong
    reviews: dict[Action, str]
    values: dict[Action, float]  # for each unit bet


def basic_strategy(rules: Rules) -> Pausable[BasicStrategy]:
    from cutcard.analysis.analysis import off_the_top

    analysis = off_the_top(rules)
    yield None
    return BasicStrategy(analysis.chart, analysis.basic_ev, analysis.dealer, analysis.margins)


def warm_up(rules: Rules) -> Pausable[bool]:
    """Values one hand, so that the first real hint is as quick as later ones."""
    from cutcard.analysis.analysis import off_the_top

    analysis = off_the_top(rules)
    yield None
    return bool(analysis.hand("T 6", "T"))


def move_remarks(view: View, coaching: Coaching) -> Pausable[MoveRemarks]:
    from cutcard.learning.coach import remarks
    from cutcard.learning.coach.advice import advise

    yield None
    advice = advise(view, coaching)
    return MoveRemarks(
        remarks.hint(advice),
        {move: remarks.warning(advice, move) for move in view.legal if not advice.accepts(move)},
        {move: remarks.review(advice, move) for move in view.legal},
        advice.values,
    )


def shoe_hint(offers: Sequence[SideBet], rules: Rules, seen: Sequence[Card]) -> Pausable[str]:
    from cutcard.learning.coach.remarks import shoe_edge

    edge = shoe_edge(rules, seen)
    prices = [price.words for price in (yield from side_prices(offers, rules, seen))]
    return f"{edge} Of its stake, {listed(prices, 'and')}." if prices else edge


def side_prices(
    offers: Sequence[SideBet], rules: Rules, seen: Sequence[Card]
) -> Pausable[list[SidePrice]]:
    from cutcard.analysis import side_odds

    yield None
    return side_odds.side_prices(offers, rules, seen) if offers else []


def plan_figures(
    plan: PlanInForce, is_provisional: bool, pinned: Sequence[PlanInForce]
) -> Pausable[dict[str, Any]]:
    from cutcard.planning.plan_figures import plan_figures

    return (yield from plan_figures(plan, is_provisional, pinned))


def chart_and_odds(plan: PlanInForce) -> Pausable[tuple[Chart, PlanOdds]]:
    from cutcard.planning.plan_figures import plan_odds

    return (yield from basic_strategy(plan.rules)).chart, (yield from plan_odds(plan))


def lesson(step: str, plan: PlanInForce, priced: PlanInForce) -> Pausable[dict[str, Any]]:
    from cutcard.learning.course.lessons import lesson

    return (yield from lesson(step, plan, priced))


def trip_figures(terms: TripTerms) -> Pausable[dict[str, Any]]:
    from cutcard.planning.trip_figures import trip_figures

    return (yield from trip_figures(terms))


def grades(pending: PendingRound) -> Pausable[RoundGrades | None]:
    """None if no shoe could have dealt that round."""
    from cutcard.learning.report.grading import grade

    try:
        return (yield from grade(pending))
    except CutcardError:
        return None


def grade_next(save: Save) -> bool:
    """Grade the newest round that is waiting, here and now. Says whether there was one."""
    if pending := next_pending(save):
        store_grades(save, pending, finished(grades(pending)))
    return pending is not None
