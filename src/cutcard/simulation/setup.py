"""Everything that decides how a simulated round is played. The bets do not, so they come later."""

from dataclasses import dataclass
from enum import StrEnum

from cutcard.analysis.chart import Chart
from cutcard.analysis.indices import Index
from cutcard.engine.count import CountSystem
from cutcard.engine.rules import Rules

LARGEST_COUNT = 40  # counts beyond this, either way, are taken as this


class Rounding(StrEnum):
    FLOOR = "floor"
    TRUNCATE = "truncate"
    ROUND = "round"


class DeckEstimate(StrEnum):
    EXACT = "exact"
    HALF = "half"


@dataclass(frozen=True)
class Setup:
    """The counter has the last seat. Any others follow the chart, with no indices."""

    rules: Rules
    chart: Chart
    system: CountSystem
    indices: tuple[Index, ...] = ()
    seats: int = 1
    rounding: Rounding = Rounding.FLOOR
    deck_estimate: DeckEstimate = DeckEstimate.EXACT
    # Where the chart and the indices came from, for the results to say.
    chart_name: str = "basic"
    indices_name: str = "none"
