"""The bankroll over time, real and expected, in a few hundred points however long the history."""

from itertools import accumulate
from operator import add, attrgetter, sub
from typing import NamedTuple

from cutcard.store.grades import Results

MOST_POINTS, MOST_BUY_INS = 400, 100


class Point(NamedTuple):
    """Bankrolls in cents. A buy-in lifts both."""

    rounds: int
    real: int
    expected: int


class BankrollPath:
    def __init__(self) -> None:
        self.rounds = 0
        self.buy_ins: list[tuple[int, int]] = []  # the latest: after which round, and the cents
        self._above_expected, self._stride = 0.0, 1
        self._regular: list[Point] = []  # one every `_stride` rounds
        self._notable: list[Point] = []  # the lowest, the highest and the last

    @property
    def points(self) -> list[Point]:
        return sorted({*self._regular, *self._notable})

    def extend(self, results: Results) -> None:
        real = list(map(add, results.bankrolls, results.nets))
        luck = list(map(sub, results.nets, results.expected))
        for at, side_bets in results.side_bets.items():
            luck[at] -= sum(bet.expected or 0 for bet in side_bets)
        above = list(accumulate(luck, initial=self._above_expected))
        start, self._above_expected = self.rounds, above[-1]
        self.rounds += len(real)

        def point(at: int) -> Point:
            return Point(start + at + 1, real[at], round(real[at] - above[at + 1]))

        ends = [self._notable[-1].real if start else results.bankrolls[0], *real]
        jumps = enumerate(map(sub, results.bankrolls, ends), start)
        self.buy_ins = [*self.buy_ins, *(jump for jump in jumps if jump[1])][-MOST_BUY_INS:]
        if not start:
            self._regular = [Point(0, results.bankrolls[0], results.bankrolls[0])]
        while self.rounds > MOST_POINTS * self._stride:
            self._stride, self._regular = 2 * self._stride, self._regular[::2]
        first = -(start + 1) % self._stride
        self._regular += map(point, range(first, len(real), self._stride))
        extremes = [*self._notable, point(real.index(min(real))), point(real.index(max(real)))]
        by_real = attrgetter("real")
        self._notable = [
            min(extremes, key=by_real),
            max(extremes, key=by_real),
            point(len(real) - 1),
        ]
