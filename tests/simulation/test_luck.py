"""Taking the luck out leaves the mean as it was, and the small errors are true ones."""

from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from cutcard import analyze, simulate
from cutcard.simulation.blocks import play_block, prepare
from cutcard.simulation.count_paths import CountPaths
from cutcard.simulation.levels import WATCHED
from cutcard.simulation.tally import LUCK
from cutcard.strategy.bounds import LEVELS
from tests.simulation.published import RAMP
from tests.simulation.test_kernel import count_to_act_on, random_setup
from tests.support import random_rules, seeds


@seeds(2, 12)
def test_a_shuffler_and_random_rules_give_the_exact_value(seed):
    rules = random_rules(Random(seed), penetration=None)
    result = simulate(rules, "1M", seed=seed, threads=1)
    assert abs(result.ev - analyze(rules).basic_ev) < 4 * result.standard_error < 0.001


@pytest.mark.parametrize("game", ["spanish-21", "free-bet"])
def test_each_variant_with_a_shuffler_gives_its_charts_exact_value(game, soak):
    result = simulate(f"{game} CSM", soak(2e6, 4e7), seed=1)
    assert abs(result.ev - analyze(game).basic_ev) < 4 * result.standard_error < soak(5e-4, 1e-4)


@seeds(2, 10)
def test_with_a_cut_card_the_mean_luck_is_zero_for_any_bets(seed):
    rng = Random(seed)
    setup = random_setup(rng, penetration=rng.choice([50, 75, 90, 95]))
    if seed % 2:
        fresh, hands = count_to_act_on(setup, ()), tuple(rng.randint(1, 3) for _ in range(LEVELS))
        setup = replace(setup, seats=2, hands=hands, enter_at=fresh + 1, leave_at=fresh - 2, walk=3)
    luck = play_block(setup, seed, 0, 1_000_000)[:, :WATCHED, LUCK]
    for bets in (np.ones(LEVELS), np.clip(np.arange(LEVELS) - LEVELS // 2, 0, 8)):
        by_batch = luck @ bets
        assert abs(by_batch.mean()) <= 4 * by_batch.std(ddof=1) / len(by_batch) ** 0.5
    assert luck.any()


@pytest.mark.long
def test_over_100_seeds_the_figures_scatter_as_their_errors_say():
    options = {"ramp": RAMP, "indices": "i18", "unit": 10, "bankroll": 4000, "threads": 1}
    runs = [simulate("2D", 200_000, seed=seed, **options).to_dict() for seed in range(100)]
    names = "n0 score dollars_per_hour risk_of_ruin trip_risk_of_ruin bankroll_needed chance_ahead"
    for name in names.split():
        stated = fmean(run[f"{name}_standard_error"] for run in runs)
        assert stated == pytest.approx(stdev(run[name] for run in runs), rel=0.2), name
    long = simulate("2D", "20M", seed=100, **options)
    assert abs(fmean(run["ev"] for run in runs) - long.ev) < 6 * long.standard_error
    assert long.sd**2 / long.rounds > 60 * long.standard_error**2


def test_precision_stops_a_run_at_the_same_place_on_any_threads(soak):
    typed, share = soak(("0.7%", 0.007), ("0.5%", 0.005))
    one, three = (
        simulate(rounds="1e9", seed=1, ramp=RAMP, precision=typed, threads=threads)
        for threads in (1, 3)
    )
    sooner = simulate(rounds=one.rounds - 4_000_000, seed=1, ramp=RAMP, precision=share)
    assert one.to_dict() == three.to_dict()
    assert one.standard_error / one.ev <= share < sooner.standard_error / sooner.ev
    assert f"not yet known to {typed}" in sooner.to_dict()["notes"][0]


def test_a_block_is_the_same_however_the_matrix_library_rounds(monkeypatch):
    """Its last bits depend on its number of threads, which is another on a cluster's workers."""
    setup, slopes = random_setup(Random(1), penetration=75), CountPaths.slopes
    here = play_block(setup, 1, 0, 50_000)
    prepare.cache_clear()
    monkeypatch.setattr(CountPaths, "slopes", lambda paths: np.nextafter(slopes(paths), 1))
    assert np.array_equal(play_block(setup, 1, 0, 50_000), here)
    prepare.cache_clear()
