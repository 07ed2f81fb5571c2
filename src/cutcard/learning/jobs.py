"""All that a table needs from the analyzer. Plain values go in and come out, so a job can be done
in another worker. Each imports the analyzer only when it runs."""

from collections.abc import Sequence
from typing import NamedTuple

from cutcard.analysis.pausable import Pausable
from cutcard.analysis.side_prices import SidePrice
from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.engine.side_bets.offers import SideBet
from cutcard.engine.view import View
from cutcard.store.grades import Grade
from cutcard.strategy.chart import Chart
from cutcard.table.record import RoundRecord
from cutcard.table.syllabus import Syllabi, Syllabus


class Basics(NamedTuple):
    """Of a full shoe."""

    chart: Chart
    basic_ev: float
    dealer: dict[str, dict[str, float]]


class Counsel(NamedTuple):
    """Whatever the coach may say of one decision."""

    hint: str
    warnings: dict[Action, str]  # for the moves that are wrong
    reviews: dict[Action, str]


def basics(rules: Rules) -> Pausable[Basics]:
    from cutcard.analysis.analysis import ev_in_steps, off_the_top

    yield from ev_in_steps(analysis := off_the_top(rules))
    return Basics(analysis.chart, analysis.basic_ev, analysis.dealer)


def warm_up(rules: Rules) -> Pausable[None]:
    """After this, one hand's values take no longer the first time."""
    from cutcard.analysis.analysis import off_the_top

    analysis = off_the_top(rules)
    yield None
    analysis.hand("T 6", "T")


def counsel(view: View, syllabus: Syllabus) -> Pausable[Counsel]:
    from cutcard.learning.coach import remarks
    from cutcard.learning.coach.advice import advise

    yield None
    advice = advise(view, syllabus)
    return Counsel(
        remarks.hint(advice),
        {move: remarks.warning(advice, move) for move in view.legal if not advice.accepts(move)},
        {move: remarks.review(advice, move) for move in view.legal},
    )


def shoe_edge(rules: Rules, seen: Sequence[Card]) -> Pausable[str]:
    from cutcard.learning.coach import remarks

    return remarks.shoe_edge(rules, seen)


def shoe_value(rules: Rules, seen: Sequence[Card]) -> Pausable[float]:
    from cutcard.analysis.analysis import ev_in_steps
    from cutcard.learning.coach.advice import analyze_unseen

    return ev_in_steps(analyze_unseen(rules, seen)[0])


def side_prices(
    offers: Sequence[SideBet], rules: Rules, seen: Sequence[Card]
) -> Pausable[list[SidePrice]]:
    from cutcard.analysis import side_odds

    yield None
    return side_odds.side_prices(offers, rules, seen)


def grades(
    record: RoundRecord, syllabi: Sequence[tuple[int, Syllabi]]
) -> Pausable[tuple[float, dict[int, Grade]] | None]:
    """The shoe's edge, and each of these seats' grade. None if no shoe could have dealt it."""
    from cutcard.learning.report.grading import grade

    try:
        return (yield from grade(record, dict(syllabi)))
    except CutcardError:
        return None
