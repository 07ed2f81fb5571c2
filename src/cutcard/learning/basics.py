"""What the bots, Help and the drills need to know of a game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cutcard.strategy.chart import Chart


class BasicStrategy(NamedTuple):
    """For a full shoe."""

    chart: Chart
    basic_ev: float
    dealer: dict[str, dict[str, float]]  # by upcard, the chance of each outcome
    margins: Mapping[str, Sequence[float]]  # by cell: how often it is dealt, and a mistake's cost
