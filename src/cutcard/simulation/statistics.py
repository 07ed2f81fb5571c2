"""From a run's sums by count to means, standard deviations and their errors, for any ramp."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple, Self

import numpy as np

from cutcard.analysis.ranks import Floats
from cutcard.simulation.levels import WALKED, WATCHED
from cutcard.simulation.risk import Returns
from cutcard.simulation.tally import LUCK, ROUNDS, SQUARES, SUMS, WON, Tally

RARE = 0.002  # of the rounds: counts rarer than this, at either end, are too noisy to read alone
FEWEST_BATCHES = 10  # whose scatter says anything
NUDGE = 1e-3  # standard errors


class Estimate(NamedTuple):
    value: float
    standard_error: float


class Measured(NamedTuple):
    """Returns, with how far each batch pulls their mean and their SD."""

    returns: Returns
    pulls: Floats  # [the mean or the SD, batch]

    @property
    def error(self) -> float:
        return _scatter(self.pulls[0])

    def error_of(self, figure: Callable[[Returns], float | None]) -> float | None:
        """A figure's standard error, to first order."""
        if abs(self.returns.mean) <= 2 * self.error:  # the figures leap at a mean of 0
            return None
        slopes = []
        for step in np.diag([NUDGE * _scatter(pulls) for pulls in self.pulls]):
            low, high = (figure(Returns(*(self.returns + sign * step))) for sign in (-1, 1))
            if low is None or high is None:
                return None
            slopes.append((high - low) / (2 * step.sum()) if step.any() else 0)
        return _scatter(np.array(slopes) @ self.pulls)


def _scatter(pulls: Floats) -> float:
    return sqrt((pulls**2).sum() * len(pulls) / max(len(pulls) - 1, 1))


@dataclass(frozen=True)
class Moments:
    """For a bet of one unit."""

    sums: Floats  # [batch, level, sum]
    idle: Floats | float = 0  # each batch's rounds besides, with no bet

    @classmethod
    def in_the_game(cls, tally: Tally) -> Self:
        """The rounds that were bet on, with the unit on each of the counter's hands."""
        sums = tally.batches
        return cls(sums[:, :WATCHED], idle=sums[:, WATCHED:, ROUNDS].sum(axis=1))

    @classmethod
    def dealt(cls, tally: Tally, hands: Floats) -> Self:
        """All rounds, watched ones too, with the unit shared between the hands."""
        sums = tally.batches
        return cls(sums[:, :WATCHED] * _betting(1 / hands) + sums[:, WATCHED:WALKED])

    @property
    def rounds(self) -> Floats:
        """By level, as are the next two."""
        return self.total(ROUNDS)

    @property
    def won(self) -> Floats:
        """What was won, with the luck taken out."""
        return self.total(WON) - self.total(LUCK)

    @property
    def squares(self) -> Floats:
        return self.total(SQUARES)

    @property
    def all_rounds(self) -> float:
        return float(self.rounds.sum() + np.sum(self.idle))

    def total(self, which: int) -> Floats:
        return np.asarray(self.sums[..., which].sum(axis=0))

    def measure(self, units: Floats | float = 1) -> Measured:
        """The SD is of the player's real swings, and so keeps the luck."""
        by_batch = (self.sums * _betting(units)).sum(axis=1)
        rounds = by_batch[:, ROUNDS] + self.idle
        total = max(rounds.sum(), 1)
        means = by_batch.sum(axis=0) / total
        pulls = (by_batch - np.outer(rounds, means)) / total
        sd = sqrt(max(means[SQUARES] - means[WON] ** 2, 0))
        returns = Returns(float(means[WON] - means[LUCK]), sd)
        if np.count_nonzero(rounds) < FEWEST_BATCHES:  # take the plain error, which is the larger
            return Measured(returns, np.array([[sd / sqrt(total)], [0]]))
        of_variance = pulls[:, SQUARES] - 2 * means[WON] * pulls[:, WON]
        of_sd = of_variance / (2 * sd) if sd else of_variance
        return Measured(returns, np.array([pulls[:, WON] - pulls[:, LUCK], of_sd]))

    def part(self, levels: slice) -> "Moments":
        return Moments(self.sums[:, levels])

    def pools(self) -> dict[int, slice]:
        """Each common level, with those that it stands for: the ends take in all beyond them."""
        shares = np.cumsum(self.rounds) / self.rounds.sum()
        common = np.flatnonzero(self.rounds)
        low, high = np.searchsorted(shares, [RARE, 1 - RARE])
        levels = common[(low <= common) & (common <= high)].tolist()
        ends = [0, *levels[1:], len(shares)]
        return {level: slice(*ends[place : place + 2]) for place, level in enumerate(levels)}


def _betting(units: Floats | float) -> Floats:
    """What each sum is multiplied by."""
    powers = {ROUNDS: 0, WON: 1, SQUARES: 2, LUCK: 1}
    return np.asarray(np.power.outer(units, [powers[which] for which in SUMS]))
