from math import exp, sqrt
from statistics import NormalDist

import numpy as np
import pytest

from cutcard import CutcardError, analyze, simulate
from cutcard.planning.fan import PERCENTILES, bankroll_fan
from cutcard.simulation.risk import Returns
from cutcard.strategy.ramp import parse_ramp
from tests.simulation import published
from tests.simulation.published import RAMP
from tests.support import with_long


@pytest.mark.parametrize(
    "checks",
    with_long(
        [published.whole_games(8_000_000), published.true_counts(20_000_000)],
        published.presets_against_the_analyzer(2_000_000),
        published.plans(4_000_000),
        published.cut_card_edges(2_000_000, every=8),
    ),
    ids=lambda checks: checks.__name__,
)
def test_published_figures(checks):
    assert [check for check in checks if not check.passes] == []


def test_one_seed_gives_one_result_on_any_number_of_threads():
    one, three, other = (
        simulate("2D", "9M", seed=seed, threads=threads, ramp=RAMP, indices="i18").to_dict()
        for seed, threads in ((1, 1), (1, 3), (2, 3))
    )
    assert one == three and one["ev"] != other["ev"] and one["rounds"] == 9_000_000


def test_the_figures_follow_their_formulas():
    result = simulate("2D", "8M", seed=1, ramp="0:0,1:1,3:8", unit=10, bankroll="$3,000").to_dict()
    mean, sd, bankroll, trip = result["ev"], result["sd"], 300, 2000
    ruin, phi = exp(-2 * mean * bankroll / sd**2), NormalDist().cdf
    ends, touches = (phi((-bankroll + sign * mean * trip) / (sd * sqrt(trip))) for sign in (-1, 1))
    assert (
        result["score"]
        == pytest.approx(1e6 * (mean / sd) ** 2)
        == pytest.approx(1e6 / result["n0"])
    )
    assert (result["risk_of_ruin"], result["trip_risk_of_ruin"]) == pytest.approx(
        (ruin, ends + ruin * touches)
    )
    assert exp(-2 * mean * result["bankroll_needed"] / 10 / sd**2) == pytest.approx(0.05)
    assert result["dollars_per_hour"] == pytest.approx(mean * 1000)
    assert sum(
        row["frequency"] * row["ev"] * row["bet"] for row in result["by_count"]
    ) == pytest.approx(mean)
    assert result["dollars_per_hour_sd"] == pytest.approx(sd * 10 * 10)
    played = sum(row["frequency"] for row in result["by_count"] if row["count"] >= 1)
    assert result["share_played"] == pytest.approx(played)
    best = result["best_ramp"]
    assert best["score"] > result["score"] and best["risk_of_ruin"] <= 0.05
    assert simulate("2D", "8M", seed=1, ramp=best["ramp"]).score == pytest.approx(best["score"])


def test_a_win_that_may_be_zero_gives_its_risk_no_false_certainty():
    result = simulate(rounds=5000, seed=18, ramp="0:1,2:2,4:3").to_dict()
    assert abs(result["ev"]) < 2 * result["standard_error"]
    assert result["risk_of_ruin_standard_error"] is None


def test_the_chance_of_being_ahead_and_the_fan_allow_for_ruin():
    result = simulate("2D", "1M", seed=1, ramp=RAMP, bankroll=4000, trip_hours=500).to_dict()
    steps = np.random.default_rng(1).normal(size=(4000, 5000)) * result["dollars_per_hour_sd"]
    paths = np.cumsum(steps * 0.1**0.5 + result["dollars_per_hour"] * 0.1, axis=1)
    is_ahead = (paths.min(axis=1) > -4000) & (paths[:, -1] > 0)
    assert result["chance_ahead"] == pytest.approx(is_ahead.mean(), abs=0.03)
    ends = bankroll_fan(result).percentiles[:, -1]
    assert [end == 0 for end in ends] == [
        p < 100 * result["trip_risk_of_ruin"] for p in PERCENTILES
    ]


def test_the_plot_is_a_figure_that_a_notebook_shows():
    figure = simulate(rounds=100_000, ramp="0:$10,2:$50,3:$80").plot()
    assert len(figure.axes) == 2 and figure._repr_png_().startswith(b"\x89PNG")


def test_a_risk_as_people_write_it():
    risks = (
        simulate(rounds=1, risk=typed).to_dict()["risk"] for typed in (0.05, "0.05", 5, " 5 %")
    )
    assert set(risks) == {0.05}


def test_a_risk_that_a_kelly_fraction_overrules_is_noted():
    alone, both = (simulate(rounds=1, kelly=0.5, **more).to_dict() for more in ({}, {"risk": 2}))
    assert {*both["notes"]} - {*alone["notes"]} == {
        "The Kelly fraction sets the risk, so 2% is not used."
    }


def test_one_noisy_count_does_not_spoil_the_best_ramp():
    for count in ("red7", "zen", "ko"):
        result = simulate(rounds="4M", seed=1, count=count, ramp="0:$1,2:$8", spread=12).to_dict()
        assert result["best_ramp"]["score"] >= (result["score"] or 1)


def test_a_losing_game_has_no_score():
    result = simulate("five-card", 100_000, seed=1, bankroll="1e9", trip_hours=1e6)
    assert (result.n0, result.score, result.to_dict()["best_ramp"]) == (None, None, None)
    assert result.to_dict()["risk_of_ruin"] == 1 and "<td>SCORE</td>" in result._repr_html_()
    assert Returns(-0.1, 1).trip_ruin(1e6, 1e7) == pytest.approx(0.5, abs=0.001)


def test_one_round_and_a_ramp_that_never_gets_to_bet():
    assert simulate(rounds=1).to_dict()["rounds"] == 1
    assert simulate("CSM", 1000, ramp="0:0,1:1").to_dict()["risk_of_ruin"] == 0


def test_own_tags_and_chart_equal_the_named_ones():
    named = simulate("1D", "1M", seed=1, ramp=RAMP)
    own = simulate(
        "1D",
        "1M",
        seed=1,
        ramp=RAMP,
        count=[-1, 1, 1, 1, 1, 1, 0, 0, 0, -1],
        strategy=analyze("1D").chart,
    )
    assert own.ev == named.ev
    assert simulate(rounds=1, count="-1 1 1 1 1 1 1 0 0 -1").to_dict()["count"] == "KO"


def test_ramps_as_people_type_them():
    assert {str(parse_ramp(typed)) for typed in ("+2: 4; -1 = 0", "−1:0 2:4", {2: 4, -1: 0})} == {
        "-1:0,2:4"
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rounds": 10**13 + 1}, "10,000,000,000,000"),
        ({"rounds": 0.5}, "whole number"),
        ({"seats": 8}, "1 to 7"),
        ({"ramp": "1 2 4"}, "count:units"),
        ({"ramp": "0:1,0:2"}, "two bets"),
        ({"ramp": "0:0"}, "never bets"),
        ({"count": "1 1 1"}, "ten tags"),
        ({"true_count": "up"}, "floor, truncate or round"),
        ({"indices": "i19"}, "Cannot read"),
        ({"kelly": "1/0"}, "Kelly fraction"),
        ({"precision": 0}, "The precision"),
        ({"risk": 100}, "The risk"),
        ({"ramp": "0:$25,1:2"}, "all in units"),
        ({"cluster": 5}, "Dask client"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(CutcardError, match=message):
        simulate(**{"rounds": 10} | options)
