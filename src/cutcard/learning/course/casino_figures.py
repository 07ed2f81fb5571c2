"""What a learner would win in the long run, from a few shoes of their play.

Those shoes have some counts too often and others too seldom. So each round is weighed by how often
its count comes in the long run, over how often it came. Money is in cents a round.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import hypot, sqrt
from typing import NamedTuple

from cutcard.planning.odds import CountOdds, PlanOdds
from cutcard.store.casino_log import BetMade, CasinoLog, Drifts, MoveMissed

MOVES, BETS, COUNT, PAYOUTS = CAUSES = "moves", "bets", "count", "payouts"
ROUNDS_A_WRONG_PAYOUT = 500  # by half a bet. It is an assumption, and far rarer than in a test
USUAL_MISTAKE = 0.15  # of a bet: what a wrong move that did not come up is taken to cost
LOW_COUNTS = 0.25  # of the rounds, which are weighed together, as are the top ones
HIGH_COUNTS = 0.05


class Loss(NamedTuple):
    """What one choice stands for. It is under zero for one that gained."""

    cause: str
    cents: float
    shoe: tuple[int, int]  # the test, and the shoe in it
    move: MoveMissed | None = None


class LongRun(NamedTuple):
    planned: float
    losses: list[Loss]
    low: float  # the ends of the range of the learner's win
    high: float

    @property
    def win(self) -> float:
        return self.planned - sum(loss.cents for loss in self.losses)

    def lost_to(self, cause: str) -> float:
        return sum(loss.cents for loss in self.losses if loss.cause == cause)

    def cost_of(self, cause: str) -> float:
        """For the pass. A bet that is too large may win more, but it is as much a mistake."""
        own = (loss for loss in self.losses if loss.cause == cause)
        return sum(max(loss.cents, 0) if loss.move else abs(loss.cents) for loss in own)


def long_run(logs: Sequence[CasinoLog]) -> LongRun:
    """For tests of one plan."""
    odds, counts = logs[0].odds, _Counts(logs[0].odds)
    bets = [bet for log in logs for bet in log.bets]
    graded = [bet for bet in bets if not bet.is_excused]
    worths = counts.weights(graded, lambda each: each.edge)
    sizes = counts.weights(bets, lambda _: 1)

    def stake_for(bet: BetMade) -> float:
        return sizes[counts.group(bet.count)] * bet.staked / counts.scale(bet.count)

    stake, played = sum(map(stake_for, bets)), max(sum(bet.staked > 0 for bet in bets), 1)
    losses = []
    for test, log in enumerate(logs):
        for round, bet in enumerate(log.bets):
            if bet.staked != bet.planned and not bet.is_excused:
                short = (bet.planned - bet.staked) / counts.scale(bet.count)
                cause = COUNT if follows_from_the_count(log, round, bet.drifts) else BETS
                losses.append(
                    Loss(cause, short * worths[counts.group(bet.count)], (test, bet.shoe))
                )
        for move in log.moves:
            bet = log.bets[move.round]
            # A chart's cell is missed at any bet, but an index only at the bets of its counts.
            weight = stake_for(bet) if move.drill == "indices" else stake / played
            cause = COUNT if follows_from_the_count(log, move.round, move.drifts) else MOVES
            losses.append(Loss(cause, move.cost * weight, (test, bet.shoe), move))
    wrong, caught, false = (
        sum(getattr(log, name) for log in logs)
        for name in ("wrong_payouts", "right_calls", "false_calls")
    )
    all_payouts = stake / 2 / ROUNDS_A_WRONG_PAYOUT
    if missed := wrong - caught + false:
        losses.append(Loss(PAYOUTS, all_payouts * missed / (wrong + false), (0, 0)))

    moves = [loss.cents for loss in losses if loss.cause == MOVES]
    better, worse = _range_of_rare_losses(moves, USUAL_MISTAKE * stake / played)
    either_way = hypot(
        2 * odds.error,
        _doubt_about_bets(graded, counts, worths),
        _doubt_about_the_count(logs, losses, counts),
        all_payouts * min(missed, 1) / sqrt(wrong + false + 1),
    )
    unseen = hypot(counts.worth_unseen(graded), all_payouts / (wrong + 1))
    win = odds.win - sum(loss.cents for loss in losses)
    low, high = win - hypot(worse, either_way, unseen), win + hypot(better, either_way)
    gained = -sum(min(loss.cents, 0) for loss in losses)
    return LongRun(odds.win, losses, low, min(high, odds.win + 2 * (gained + odds.error)))


class _Counts:
    """A plan's counts, with the rarer ones at each end in one group."""

    def __init__(self, odds: PlanOdds) -> None:
        self._counts = odds.counts
        self._least = min((each.stake for each in odds.counts if each.stake), default=1)
        top_bet = max(odds.counts, key=lambda each: each.stake).count
        self._low = _count_after(LOW_COUNTS, odds.counts)
        self._high = max(top_bet, _count_after(HIGH_COUNTS, odds.counts[::-1]))

    def group(self, count: int) -> int:
        return min(max(count, self._low), self._high)

    def scale(self, count: int) -> int:
        """What a bet at this count is measured against: the plan's, where it has one."""
        nearest = min(self._counts, key=lambda each: abs(each.count - count))
        return max(nearest.stake, self._least)

    def weights(
        self, bets: Iterable[BetMade], value: Callable[[CountOdds], float]
    ) -> dict[int, float]:
        """By group, what one of these rounds stands for. A count not met goes with the nearest."""
        met = Counter(self.group(bet.count) for bet in bets)
        weights = dict.fromkeys(met, 0.0)
        for each in self._counts if met else ():
            group = min(met, key=lambda own: abs(own - self.group(each.count)))
            weights[group] += each.share * self.scale(each.count) * value(each) / met[group]
        return weights

    @property
    def worth(self) -> float:
        """What the good counts win."""
        return sum(each.share * each.stake * max(each.edge, 0) for each in self._counts)

    def worth_unseen(self, bets: Iterable[BetMade]) -> float:
        """What wrong bets might cost, if one more round at each count had shown one."""
        met, worths = Counter(self.group(bet.count) for bet in bets), dict[int, float]()
        for each in self._counts:
            group, worth = self.group(each.count), each.share * self.scale(each.count) * each.edge
            worths[group] = worths.get(group, 0) + worth / (met[group] + 1)
        return hypot(*worths.values())


def _count_after(share: float, counts: Iterable[CountOdds]) -> int:
    for each in counts:
        if (share := share - each.share) <= 0:
            break
    return each.count


def follows_from_the_count(log: CasinoLog, round: int, drifts: Drifts) -> bool:
    """Whether the counts given before and after this round were out by enough to explain it."""
    own = [each for each in log.counts if log.bets[each.round].shoe == log.bets[round].shoe]
    before = [0, *(each.given - each.running for each in own if each.round < round)][-1]
    after = next((each.given - each.running for each in own if each.round >= round), before)
    if not (drifts and (before or after)):
        return False
    return drifts[0] <= max(before, after) + 1 and drifts[1] >= min(before, after) - 1


def _range_of_rare_losses(losses: list[float], usual: float) -> tuple[float, float]:
    """How much less and more their sum may be: Fay and Feuer's 95% gamma interval.

    It allows for one more loss than was seen, so it has a width even with none.
    """

    def quantile(mean: float, variance: float, errors: float) -> float:
        ninth = variance / mean**2 / 9 if mean else 0  # Wilson and Hilferty's approximation
        return mean * max(1 - ninth + errors * sqrt(ninth), 0) ** 3

    total, squares = sum(map(abs, losses)), sum(each**2 for each in losses)
    extra = max(usual, total / max(len(losses), 1))
    low, high = quantile(total, squares, -2), quantile(total + extra, squares + extra**2, 2)
    return total - low, high - total


def _doubt_about_bets(bets: list[BetMade], counts: _Counts, worths: dict[int, float]) -> float:
    """Two standard errors, from how the bets scatter within each group."""
    variance = 0.0
    for group, worth in worths.items():
        own = (bet for bet in bets if counts.group(bet.count) == group)
        shorts = [(bet.planned - bet.staked) / counts.scale(bet.count) for bet in own]
        mean, rounds = sum(shorts) / len(shorts), len(shorts)
        scatter = sum((each - mean) ** 2 for each in shorts) + (mean / 2) ** 2
        variance += worth**2 * scatter * rounds / max(rounds - 1, 1)
    return 2 * sqrt(variance)


def _doubt_about_the_count(logs: Sequence[CasinoLog], losses: list[Loss], counts: _Counts) -> float:
    """A count that is lost stays lost, so each shoe is one sample of what that costs."""
    by_shoe = dict[tuple[int, int], float]()
    for loss in (each for each in losses if each.cause == COUNT):
        by_shoe[loss.shoe] = by_shoe.get(loss.shoe, 0) + loss.cents
    was_lost = any(each.given != each.running for log in logs for each in log.counts)
    shoes = sum(log.shoes for log in logs)
    return 2 * hypot(*by_shoe.values(), was_lost * counts.worth / shoes / 2)
