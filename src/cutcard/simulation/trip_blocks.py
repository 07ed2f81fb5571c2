"""One block of trips: about a million rounds, from a seed of its own."""

from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from cutcard.analysis.ranks import Floats, Ints
from cutcard.kernels.vectors import Shorts
from cutcard.simulation.blocks import LUCK_A_BET, prepare
from cutcard.simulation.lanes import new_lanes, scratch_for
from cutcard.simulation.levels import COUNTS
from cutcard.simulation.round_kernel import MOST_LANES, NO_LOG
from cutcard.simulation.setup import Setup
from cutcard.simulation.trip_kernel import RECORD, BetSchedule, play_trips
from cutcard.strategy.trip_terms import TripTerms

ROUNDS_A_BLOCK, MOST_TRIPS_A_BLOCK = 1_000_000, 10_000
PATHS, MOST_POINTS = 160, 2000  # of the first block, for a picture to choose from
NO_GOAL = 2**62


class Played(NamedTuple):
    bankroll: int  # at the start
    records: Ints  # [trip, column]
    luck: Floats  # [trip], in cents
    paths: Ints  # [trip, point]: the bankroll


class TripBlock:
    """The kernel's arguments for one block, and what it leaves in them."""

    def __init__(
        self, terms: TripTerms, seed: int, number: int, trips: int, log: Shorts = NO_LOG
    ) -> None:
        lookups, forecasts, depths, _ = prepare(_setup_for(terms))
        betting, lanes = _betting_for(terms), new_lanes(MOST_LANES, seed, number)
        points = 1 + ceil(terms.rounds / betting.rounds_a_point)
        paths = np.full((0 if number else min(PATHS, trips), points), terms.bankroll, np.int64)
        results = np.zeros((trips, len(RECORD)), np.int64), np.zeros(trips), paths
        self._played = Played(terms.bankroll, *results)
        tables = lookups, forecasts, depths, betting
        self.arguments = *tables, lanes, scratch_for(lookups), *results, log

    def played(self) -> Played:
        return self._played._replace(luck=self._played.luck / LUCK_A_BET)

    def play(self) -> Played:
        play_trips(*self.arguments)
        return self.played()


def play_trip_block(terms: TripTerms, seed: int, number: int, trips: int) -> Played:
    return TripBlock(terms, seed, number, trips).play()


def make_tables(terms: TripTerms) -> None:
    prepare(_setup_for(terms))


def trips_a_block(terms: TripTerms) -> int:
    return min(max(ROUNDS_A_BLOCK // terms.rounds, MOST_LANES), MOST_TRIPS_A_BLOCK)


def rounds_a_point(terms: TripTerms) -> int:
    return ceil(terms.rounds / MOST_POINTS)


@lru_cache(maxsize=4)
def _setup_for(terms: TripTerms) -> Setup:
    return replace(Setup.of(terms.plan), has_bankroll=True)


@lru_cache(maxsize=4)
def _betting_for(terms: TripTerms) -> BetSchedule:
    units, after_a_win, after_a_loss = terms.system.steps(terms.rounds)
    bets = np.minimum(np.round(terms.bet * np.array(units, float)), terms.limits.most)
    if terms.plan.ramp:
        bets = np.array([terms.plan.bet_at(count).cents for count in COUNTS.tolist()])
    return BetSchedule(
        bets=bets.astype(np.int32),
        after_a_win=np.array(after_a_win, np.int32),
        after_a_loss=np.array(after_a_loss, np.int32),
        goes_by_the_count=terms.plan.ramp is not None,
        bankroll=terms.bankroll,
        least_bet=terms.limits.least,
        goal=terms.goal or NO_GOAL,
        stop_at=terms.bankroll - terms.stop_loss if terms.stop_loss else -1,
        rounds=terms.rounds,
        rounds_a_point=rounds_a_point(terms),
    )
