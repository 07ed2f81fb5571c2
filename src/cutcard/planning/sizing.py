"""Advice: the bets that win the most within the table's limits, a spread and a risk of ruin."""

from collections.abc import Callable, Iterator
from itertools import groupby
from math import ceil, log
from typing import Any, NamedTuple

import numpy as np

from cutcard.analysis.ranks import Floats
from cutcard.engine.bets import LARGEST_BET
from cutcard.engine.money import DOLLAR, money
from cutcard.simulation.levels import COUNTS, hands_by_level, units_by_level
from cutcard.simulation.statistics import Measured, Moments
from cutcard.simulation.tally import WON
from cutcard.strategy.limits import Limits
from cutcard.strategy.plan import PlanInForce
from cutcard.strategy.plan_values import USUAL_BANKROLL, WIDEST_SPREAD

USUAL_SPREAD = 12
CHIP, SMALL_CHIPS_BELOW = 5, 10  # dollars; the small chips are $1
ERRORS_TO_BE_SURE = 20  # so that SCORE is known to a tenth, and little of the fit is to noise
ERRORS_TO_BE_BETTER = 4  # than the bets entered
BATCHES_TO_BE_SURE = 30
NOT_ADVISED = "No bets are advised: "
TOO_SHORT = f"{NOT_ADVISED}the run is too short to be sure of a win so small."
NO_RAMP_WINS = f"{NOT_ADVISED}no ramp wins"


class AdvisedBets(NamedTuple):
    spread: int
    dollars: Floats  # on each hand, by level
    measured: Measured  # in dollars
    are_as_entered: bool


def advise_bets(plan: PlanInForce, moments: Moments) -> AdvisedBets | str:
    """The bets, or the reason that none are advised."""
    if len(moments.sums) < BATCHES_TO_BE_SURE or not moments.rounds.any():
        return TOO_SHORT
    bets, why_not = nearest_bets(plan, moments)
    return why_not or bets


def nearest_bets(plan: PlanInForce, moments: Moments) -> tuple[AdvisedBets, str]:
    """The advised bets; or those that come nearest to it, with the reason that they are not."""
    search = _Search(plan, moments)

    def betting(dollars: Floats, are_as_entered: bool = False) -> AdvisedBets:
        return AdvisedBets(search.spread, dollars, moments.measure(dollars), are_as_entered)

    ramps = np.concatenate([*search.ramps()])
    wins, needs = search.appraise(ramps)
    if not (wins > 0).any():
        boldest = moments.measure(search.boldest)
        cheapest = betting(ramps[np.where(ramps.any(axis=1), wins, -np.inf).argmax()])
        if boldest.returns.mean + 3 * boldest.error > 0:
            return cheapest, TOO_SHORT
        within = f" and limits of {plan.limits}" if plan.limits else ""
        return cheapest, f"{NO_RAMP_WINS} with a spread of 1 to {search.spread}{within}."
    is_safe = needs <= search.bankroll
    best = np.where(is_safe, wins, 0).argmax() if is_safe.any() else needs.argmin()
    bets = betting(ramps[best])
    mean, error = bets.measured.returns.mean, bets.measured.error
    if mean < ERRORS_TO_BE_SURE * error:
        return bets, TOO_SHORT
    if not is_safe.any():
        least, needed = (money(ceil(x) * DOLLAR) for x in (search.least, needs[best]))
        return bets, (
            f"{NOT_ADVISED}the bankroll is too small. Even from {least} a hand, with a "
            f"spread of 1 to {search.spread}, the risk asked for takes about {needed}. "
            "A higher risk takes less, and so may leaving bad shoes."
        )
    # Or advice that had been taken would change with the next few million rounds.
    margin = 1 + ERRORS_TO_BE_BETTER * error / mean
    if wins[0] * margin >= wins[best] and needs[0] <= search.bankroll * margin:
        return betting(ramps[0], are_as_entered=True), ""
    return bets, ""


class _Search:
    """The best bets are in proportion to edge/E[x²], as far as the bounds let them be."""

    def __init__(self, plan: PlanInForce, moments: Moments) -> None:
        self._risk, self.bankroll = plan.risk_allowed, plan.bankroll or USUAL_BANKROLL
        cents = np.array([plan.bet_at(count).cents for count in COUNTS.tolist()])
        # With no limits given, the ramp's lowest bet is the least that the table is known to take.
        limits = plan.limits or Limits(int(cents[cents > 0].min()), LARGEST_BET)
        self._limits = [each / DOLLAR for each in limits]
        self.least = float(_in_chips(self._limits[0], np.ceil))
        self._entered = units_by_level(plan) * plan.cents_a_unit / DOLLAR
        self._is_in_whole_cents = np.allclose(self._entered * DOLLAR, cents, rtol=1e-9, atol=0)
        self._own_spread = round(self._entered.max() / self._entered[self._entered > 0].min(), 9)
        own = min(ceil(self._own_spread), WIDEST_SPREAD)
        self.spread = plan.spread or (own if own > 1 else USUAL_SPREAD)
        hands, self._pools = hands_by_level(plan), moments.pools()
        self._kelly = _kelly_bets(moments, hands)
        # A round sat out is dealt to one hand, so where there were more it would change the cards.
        self._may_sit_out = (hands == 1) & (not self._entered.all())
        sums = np.array([moments.won, moments.total(WON), moments.squares])
        self._won, self._won_with_luck, self._squares = sums / moments.all_rounds

    @property
    def boldest(self) -> Floats:
        """The boldest ramp, in units. If even this surely loses, so does every ramp."""
        is_good = (self._kelly > 0) | (np.arange(len(self._kelly)) >= max(self._pools))
        top = min(self.spread, self._limits[1] / self._limits[0])
        return np.where(is_good, top, np.where(self._may_sit_out, 0, 1))

    def ramps(self) -> Iterator[Floats]:
        """Each is [ramp, level], in dollars. The first ramp is the one entered, or no bets."""
        is_in_bounds = self._own_spread <= self.spread and self._is_in_whole_cents
        yield np.array([self._entered if is_in_bounds else 0 * self._entered])
        kelly_bankroll = -2 * self.bankroll / log(self._risk)
        largest = min(max(kelly_bankroll * self._kelly.max(), self.least), self._limits[1])
        scales = np.concatenate([np.geomspace(0.05, 2, 250), np.geomspace(2, 1e4, 50)])
        kinds, kind_of = np.unique([self._kelly, self._may_sit_out], axis=1, return_inverse=True)
        for low in np.unique(_in_chips(np.geomspace(self.least, largest, 80), np.round)):
            high = _in_chips(min(low * self.spread, self._limits[1]), np.floor)
            if self.least <= low <= high:
                # The second is for a bankroll too small even for the least bet.
                scale = max(kelly_bankroll, low / max(self._kelly.max(), 1e-9))
                wanted = np.outer(scale * scales, kinds[0])
                bets = np.clip(_in_chips(wanted, np.round), low, high)
                bets[(wanted < low / 2) & (kinds[1] > 0)] = 0
                is_new = np.diff(bets, axis=0, prepend=-1).any(axis=1)
                yield bets[is_new][:, kind_of.ravel()]

    def appraise(self, ramps: Floats) -> tuple[Floats, Floats]:
        """What each wins in a round, and the bankroll that it needs."""
        wins = np.einsum("rl,l->r", ramps, self._won)
        variances = np.einsum("rl,rl,l->r", ramps, ramps, self._squares)
        variances -= np.einsum("rl,l->r", ramps, self._won_with_luck) ** 2
        needs = -log(self._risk) * variances / (2 * np.where(wins > 0, wins, np.nan))
        return wins, np.nan_to_num(needs, nan=np.inf)


def _in_chips(dollars: Floats | float, rounded: Callable[[Any], Any]) -> Floats:
    chip = np.where(np.less(dollars, SMALL_CHIPS_BELOW), 1, CHIP)
    return np.asarray(rounded(np.round(dollars / chip, 9)) * chip)


def _kelly_bets(moments: Moments, hands: Floats) -> Floats:
    """By level, as a share of the bankroll. It can fall only where the hands change."""
    kelly, won, squares = np.zeros(len(hands)), moments.won, moments.squares
    for _, stretch in groupby(moments.pools().items(), key=lambda pool: hands[pool[0]]):
        rising: list[slice] = []  # neighbours are pooled wherever chance has made it fall
        for _, levels in stretch:
            rising.append(levels)
            kelly[levels] = won[levels].sum() / max(squares[levels].sum(), 1)
            while len(rising) > 1 and kelly[rising[-2].start] > kelly[rising[-1].start]:
                rising[-2:] = [both := slice(rising[-2].start, rising[-1].stop)]
                kelly[both] = won[both].sum() / max(squares[both].sum(), 1)
    return kelly
