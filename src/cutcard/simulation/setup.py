"""Everything that decides which cards a simulated round gets. Without a bankroll, bets do not."""

from dataclasses import dataclass
from typing import Self

from cutcard.analysis.analysis import computed_chart
from cutcard.engine.rules import Rules
from cutcard.strategy.bounds import LARGEST_COUNT, LEVELS
from cutcard.strategy.chart import Chart
from cutcard.strategy.indices import Index
from cutcard.strategy.plan import PlanInForce
from cutcard.strategy.true_count import Counting


@dataclass(frozen=True)
class Setup:
    """The counter has the last seats. Any others follow the same chart, with no indices."""

    rules: Rules
    chart: Chart
    counting: Counting
    indices: tuple[Index, ...] = ()
    seats: int = 1  # players
    hands: tuple[int, ...] = (1,) * LEVELS  # the counter's, by level
    enter_at: int | None = None
    leave_at: int | None = None
    walk: int = 0
    has_bankroll: bool = False  # which may not cover a double, a split or insurance

    @classmethod
    def of(cls, plan: PlanInForce) -> Self:
        chart = plan.chart or computed_chart(plan.rules)
        hands = tuple(plan.hands_at(level - LARGEST_COUNT) for level in range(LEVELS))
        walk = 0 if plan.leave_at is None else plan.walk
        return cls(
            plan.rules, chart, plan.counting, plan.indices, plan.seats, hands,
            plan.enter_at, plan.leave_at, walk,
        )  # fmt: skip
