"""What a screen's players are coached and graded on."""

from dataclasses import replace
from typing import NamedTuple

from cutcard.strategy.chart import Chart
from cutcard.strategy.plan import Plan
from cutcard.table.preferences import Standard


class Syllabus(NamedTuple):
    standard: Standard
    plan: Plan  # with indices only if they are the standard
    is_lenient: bool = False  # the chart's move is right too, as the indices came late

    @property
    def awaits_indices(self) -> bool:
        return bool(self.plan.top)

    def with_chart(self, computed: Chart) -> "Syllabus":
        return self._replace(plan=replace(self.plan, chart=self.plan.chart or computed))


# A player's in one round, each with the number of the first move that was made under it.
Syllabi = tuple[tuple[int, Syllabus], ...]


class ChangeOfStandard(NamedTuple):
    """In the middle of a round."""

    player: str
    moves_made: int
    before: Syllabus
    after: Syllabus
