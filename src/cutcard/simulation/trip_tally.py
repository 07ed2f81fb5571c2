"""What some trips came to, in a size that stops growing. Trips are independent, so their scatter
is the error."""

from math import sqrt
from typing import NamedTuple, Self

import numpy as np

from cutcard.analysis.ranks import Floats, Ints
from cutcard.engine.money import DOLLAR
from cutcard.simulation.statistics import Estimate
from cutcard.simulation.trip_blocks import Played
from cutcard.simulation.trip_kernel import BANKROLL, ENDING, ENDINGS, RECORD, ROUNDS, TOTAL_BET

# What is averaged, after whether it had each ending. Money is in dollars.
AHEAD, RESULT, LENGTH, BET, ONE = range(len(ENDINGS), len(ENDINGS) + 5)
TRIPS_KEPT = 200_000  # for how they are spread


class TripTally(NamedTuple):
    products: Floats = np.zeros((ONE + 1, ONE + 1))  # of each two figures, summed over the trips
    records: Ints = np.zeros((0, len(RECORD)), np.int64)  # of the first trips
    paths: Ints = np.zeros((0, 0), np.int64)

    @property
    def trips(self) -> int:
        return int(self.products[ONE, ONE])

    def with_block(self, block: Played) -> Self:
        """The mean result has its luck taken out, as a run's has."""
        records, won = block.records, block.records[:, BANKROLL] - block.bankroll
        figures = np.column_stack([
            records[:, ENDING, None] == ENDINGS, won > 0, (won - block.luck) / DOLLAR,
            records[:, ROUNDS], records[:, TOTAL_BET] / DOLLAR, np.ones(len(won)),
        ])  # fmt: skip
        room = TRIPS_KEPT - len(self.records)
        return self._replace(
            products=self.products + np.einsum("ta,tb->ab", figures, figures),
            records=np.concatenate([self.records, records[:room]]) if room else self.records,
            paths=block.paths if len(block.paths) else self.paths,
        )

    def mean(self, figure: int, over: int = ONE) -> Estimate:
        """For each trip, or for each unit of another figure."""
        products, total = self.products, self.products[over, ONE]
        if not total:
            return Estimate(0, 0)
        mean = products[figure, ONE] / total
        squares = products[figure, figure] - 2 * mean * products[figure, over]
        scatter = max(squares + mean**2 * products[over, over], 0)
        error = sqrt(scatter * self.trips / max(self.trips - 1, 1)) / total
        return Estimate(float(mean), float(error))

    def percentile(self, column: int, percent: float) -> Estimate:
        """Its error is from the trips that rank two standard errors to either side."""
        share = percent / 100
        reach = 2 * sqrt(share * (1 - share) / len(self.records))
        shares = np.clip([share - reach, share, share + reach], 0, 1)
        low, middle, high = np.quantile(self.records[:, column], shares, method="inverted_cdf")
        return Estimate(float(middle), float(high - low) / 4)
