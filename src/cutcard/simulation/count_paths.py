"""Where a shoe's count is likely to go, as a normal random walk that must end at zero.

A card that lifts the count is luck twice over: for its round, and for the rest of the shoe. This
prices the second. Like a forecast, it need only be close.
"""

from math import ceil, sqrt

import numpy as np

from cutcard.analysis.ranks import Bytes, Floats, Ints
from cutcard.simulation.card_kinds import KINDS
from cutcard.simulation.levels import TALLY_ROWS, WALKED, WATCHED
from cutcard.simulation.lookups import Lookups
from cutcard.strategy.bounds import LEVELS

CARDS_A_HAND = 2.7
MOST_DEPTHS, POINTS, REACH = 24, 241, 4.5  # the last in standard deviations


class CountPaths:
    """A surplus is how far the running count is above its mean for that depth."""

    def __init__(self, lookups: Lookups) -> None:
        self._lookups, size = lookups, len(lookups.deck)
        self._shares = lookups.copies[: len(KINDS)] / size
        mean_tag = self._shares @ lookups.tags
        self._tags = lookups.tags - mean_tag
        self._variance = max(float(self._shares @ self._tags**2), 1e-9)

        self._a_round = CARDS_A_HAND * (lookups.others + 2)
        depths = max(min(ceil(lookups.before_cut / self._a_round), MOST_DEPTHS), 1)
        apart = max(lookups.before_cut, 1) / depths
        self.depths: Bytes = np.minimum(np.arange(size + 1) // apart, depths - 1).astype(np.uint8)
        self._rounds_apart = apart / self._a_round
        seen = np.maximum((np.arange(depths) + 0.5) * apart - self._a_round / 2, 0)
        self._unseen = size - seen

        self._surplus = np.linspace(-REACH, REACH, POINTS) * sqrt(self._variance * size / 4)
        running = np.round(lookups.fresh_count + mean_tag * seen[:, None] + self._surplus)
        columns = np.clip(running.astype(int), 0, lookups.levels.shape[1] - 1)
        unseen = np.round(self._unseen).astype(int)
        # These two are by [depth, surplus].
        self._levels: Ints = lookups.levels[unseen[:, None], columns].astype(int)
        self._often = self._normal(np.zeros(depths), self._variance * seen * self._unseen / size)
        self.frequencies = np.bincount(self._levels.ravel(), self._often.ravel(), LEVELS) / depths

    def chances(self, tiers: Bytes) -> Floats:
        """[tier, kind]: of the next card."""
        at, leaning = tiers[self._levels].ravel(), -self._surplus / self._unseen[:, None]
        often = np.maximum(np.bincount(at, self._often.ravel()), 1e-300)
        leans = np.bincount(at, (self._often * leaning).ravel()) / often
        chances = self._shares * np.maximum(1 + leans[:, None] * self._tags / self._variance, 0.05)
        whole: Floats = chances / chances.sum(axis=1, keepdims=True)
        return whole

    def slopes(self) -> Floats:
        """[depth, row now, row later]: the rounds that one of the kernel's count luck brings."""
        lookups, rows = self._lookups, np.eye(TALLY_ROWS)
        slopes = np.zeros((len(self._unseen), TALLY_ROWS, TALLY_ROWS))
        playing = watching = np.zeros((POINTS, TALLY_ROWS))  # the rounds to come, by row
        for depth in reversed(range(len(self._unseen))):
            levels, (step, slope) = self._levels[depth], self._step(depth)
            among = (levels == np.arange(LEVELS)[:, None]) * self._often[depth]
            among /= np.maximum(among.sum(axis=1, keepdims=True), 1e-300)
            slope = among @ slope / max(self._unseen[depth] - self._a_round / 2, 1)
            slopes[depth, :WATCHED], slopes[depth, WATCHED:WALKED] = (
                slope @ playing,
                slope @ watching,
            )
            playing = self._rounds_apart * rows[levels] + step @ playing
            if lookups.enter_level:
                watching = self._rounds_apart * rows[WATCHED + levels] + step @ watching
            watching = np.where(levels[:, None] >= lookups.enter_level, playing, watching)
            leaves = (levels <= lookups.leave_level) & (depth > 0)
            playing[leaves] = watching[leaves] = lookups.walk * rows[WALKED]
        # A longer stay at this shoe takes the place of rounds at average ones.
        usual = self._often[0] @ watching
        net: Floats = slopes - slopes.sum(axis=2, keepdims=True) * usual / usual.sum()
        return net

    def _step(self, depth: int) -> tuple[Floats, Floats]:
        """[surplus, surplus at the next depth]: its chance, and that chance's slope."""
        if depth + 1 == len(self._unseen):
            return np.zeros((POINTS, POINTS)), np.zeros((POINTS, POINTS))
        now, then = self._unseen[depth : depth + 2]
        means, variance = self._surplus * then / now, self._variance * (now - then) * then / now
        chances = self._normal(means, np.full(POINTS, variance))
        beyond = self._surplus - (chances @ self._surplus)[:, None]
        return chances, chances * beyond / variance * then / now

    def _normal(self, means: Floats, variances: Floats) -> Floats:
        narrowest = (self._surplus[1] - self._surplus[0]) ** 2 / 16
        spread = 2 * np.maximum(variances, narrowest)[:, None]
        density = np.exp(-np.minimum((self._surplus - means[:, None]) ** 2 / spread, 200))
        chances: Floats = density / density.sum(axis=1, keepdims=True)
        return chances
