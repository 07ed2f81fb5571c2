"""What a mean and a standard deviation per round imply for a bankroll, all in units."""

from collections.abc import Callable
from math import erfc, exp, log, pi, sqrt
from typing import NamedTuple

NUDGE = 1e-3  # standard errors


class Returns(NamedTuple):
    """Of one round."""

    mean: float
    sd: float

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected win equals one standard deviation."""
        return (self.sd / self.mean) ** 2 if self.mean > 0 and self.sd > 0 else None

    @property
    def score(self) -> float | None:
        return self.n0 and 1e6 / self.n0

    def times(self, unit: float) -> "Returns":
        return Returns(self.mean * unit, self.sd * unit)

    def error_of(self, figure: Callable[["Returns"], float | None], rounds: int) -> float | None:
        """A figure's standard error, to first order. Nearly all of it comes from the mean's."""
        error = self.sd / sqrt(rounds)
        if abs(self.mean) <= 2 * error:  # the figures leap at a mean of 0, so no slope will do
            return None
        low, high = (figure(Returns(self.mean + step * error, self.sd)) for step in (-NUDGE, NUDGE))
        return None if low is None or high is None else abs(high - low) / (2 * NUDGE)

    def lifetime_ruin(self, bankroll: float) -> float:
        if self.mean <= 0:
            return float(self.mean < 0 or self.sd > 0)
        return exp(-2 * self.mean * bankroll / self.sd**2) if self.sd else 0.0

    def trip_ruin(self, bankroll: float, rounds: float) -> float:
        drift, scatter = self.mean * rounds, self.sd * sqrt(rounds)
        if not scatter:
            return float(drift <= -bankroll)
        ends_ruined = exp(_log_normal_cdf((-bankroll - drift) / scatter))
        # In logarithms, as for a losing game one factor overflows while the other vanishes.
        reflected = -2 * self.mean * bankroll / self.sd**2 + _log_normal_cdf(
            (drift - bankroll) / scatter
        )
        return min(ends_ruined + exp(min(reflected, 0)), 1.0)

    def bankroll_for(self, risk: float) -> float | None:
        return -log(risk) * self.sd**2 / (2 * self.mean) if self.mean > 0 else None


def _log_normal_cdf(z: float) -> float:
    return log(erfc(-z / sqrt(2)) / 2) if z > -35 else -z * z / 2 - log(-z * sqrt(2 * pi))
