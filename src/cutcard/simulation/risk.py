"""What a mean and a standard deviation per round imply for a bankroll, all in units."""

from math import erfc, exp, log, pi, sqrt
from typing import NamedTuple


class Returns(NamedTuple):
    """The mean and standard deviation of one round's result."""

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

    def lifetime_ruin(self, bankroll: float) -> float:
        if self.mean <= 0:
            return float(self.mean < 0 or self.sd > 0)
        return exp(-2 * self.mean * bankroll / self.sd**2) if self.sd else 0.0

    def trip_ruin(self, bankroll: float, rounds: float) -> float:
        if not self.sd:
            return float(self.mean * rounds <= -bankroll)
        return min(self._ruined_or_below(-bankroll, bankroll, rounds), 1.0)

    def chance_ahead(self, bankroll: float, rounds: float) -> float:
        """The chance of ending a trip ahead, for a player who stops if ruined."""
        if not self.sd:
            return float(self.mean > 0)
        return max(1 - self._ruined_or_below(0, bankroll, rounds), 0.0)

    def _ruined_or_below(self, won: float, bankroll: float, rounds: float) -> float:
        drift, scatter = self.mean * rounds, self.sd * sqrt(rounds)
        ends_below = exp(_log_normal_cdf((won - drift) / scatter))
        # In logarithms, as for a losing game one factor overflows while the other vanishes.
        reflected = _log_normal_cdf((drift - 2 * bankroll - won) / scatter)
        return ends_below + exp(min(reflected - 2 * self.mean * bankroll / self.sd**2, 0))

    def bankroll_for(self, risk: float) -> float | None:
        return -log(risk) * self.sd**2 / (2 * self.mean) if self.mean > 0 else None


def _log_normal_cdf(z: float) -> float:
    return log(erfc(-z / sqrt(2)) / 2) if z > -35 else -z * z / 2 - log(-z * sqrt(2 * pi))
