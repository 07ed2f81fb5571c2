"""From a tally of results by count to means and standard deviations, for any ramp."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from cutcard.analysis.ranks import Floats, Ints
from cutcard.simulation.levels import WALKED, WATCHED
from cutcard.simulation.lookups import RESULTS, TENTHS, WORST_RESULT
from cutcard.simulation.risk import Returns

RESULT_OF = (np.arange(RESULTS) + WORST_RESULT) / TENTHS
RARE = 0.002  # of the rounds: counts rarer than this, at either end, are too noisy to read alone


@dataclass(frozen=True)
class Moments:
    """By level, for a bet of one unit."""

    rounds: Floats
    won: Floats
    squares: Floats
    idle: float = 0  # rounds besides, with no bet

    @classmethod
    def of(cls, tally: Ints, idle: float = 0) -> "Moments":
        return cls(tally.sum(axis=1).astype(float), tally @ RESULT_OF, tally @ RESULT_OF**2, idle)

    @classmethod
    def in_the_game(cls, tally: Ints) -> "Moments":
        """With the unit on each of the counter's hands."""
        return cls.of(tally[:WATCHED], idle=float(tally[WATCHED:].sum()))

    @classmethod
    def dealt(cls, tally: Ints, hands: Floats) -> "Moments":
        """With the rounds that were watched, and the unit shared between the hands."""
        played, watched = cls.of(tally[:WATCHED]), cls.of(tally[WATCHED:WALKED])
        won, squares = played.won / hands + watched.won, played.squares / hands**2 + watched.squares
        return cls(played.rounds + watched.rounds, won, squares)

    def returns(self, units: Floats | float = 1) -> Returns:
        rounds = self.rounds.sum() + self.idle
        mean = float((units * self.won).sum() / rounds)
        return Returns(mean, sqrt(max((units**2 * self.squares).sum() / rounds - mean**2, 0)))

    def part(self, levels: slice) -> "Moments":
        return Moments(self.rounds[levels], self.won[levels], self.squares[levels])

    def common_levels(self) -> tuple[int, int]:
        """The lowest and the highest, each of which stands for those beyond it too."""
        low, high = np.searchsorted(np.cumsum(self.rounds) / self.rounds.sum(), [RARE, 1 - RARE])
        return int(low), int(high)

    def pooled(self) -> list[tuple[int, "Moments"]]:
        low, high = self.common_levels()
        parts = (
            (at, self.part(slice(at if at > low else 0, at + 1 if at < high else None)))
            for at in range(low, high + 1)
        )
        return [(level, part) for level, part in parts if part.rounds.any()]

    def best_units(self, spread: int, *, sits_out: bool) -> Floats | None:
        """Whole units, rising with the count, for the best SCORE. None if no ramp wins."""
        if not self.rounds.any():
            return None
        levels, parts = zip(*self.pooled(), strict=True)
        kelly = np.interp(np.arange(len(self.rounds)), levels, _rising_bets(parts))
        least = np.where(kelly > 0, 1, 0 if sits_out else 1)
        ramps = [
            np.clip(np.round(k * kelly), least, spread)
            for k in np.geomspace(10, 3000 * spread, 300)
        ]
        best = max(ramps, key=lambda units: self.returns(units).score or 0)
        return best if self.returns(best).score else None


def _rising_bets(parts: Sequence[Moments]) -> Floats:
    """Each count's edge over E[x²], with neighbours pooled wherever chance has made it fall."""
    pools: list[Floats] = []  # each is [won, squares, counts]
    for part in parts:
        pools.append(np.array([part.won.sum(), max(part.squares.sum(), 1), 1]))
        while len(pools) > 1 and pools[-2][0] / pools[-2][1] > pools[-1][0] / pools[-1][1]:
            pools.append(pools.pop() + pools.pop())
    won, squares, counts = np.transpose(pools)
    return np.repeat(won / squares, counts.astype(int))
