from math import exp, hypot

import pytest

from cutcard import simulate
from tests.support import with_long


def as_a_ramp(bets):
    return ",".join("{count}:{hands}x${dollars}".format_map(bet) for bet in bets)


@pytest.mark.parametrize(
    "options",
    with_long(
        [
            {"limits": "15-200", "bankroll": 60_000, "kelly": 0.5, "indices": "i18"},
            {"rules": "2D H17", "count": "zen", "ramp": "0:$2,3:2x$12", "bankroll": 3000},
        ],
        {"count": "ko", "ramp": "-9:0,-4:1,2:10", "limits": "12-333", "leave_at": -30},
        {"ramp": "0:$25,2:$100", "enter_at": 1, "seats": 3, "risk": "1%", "bankroll": 30_000},
    ),
)
def test_advice_keeps_its_bounds_and_wins_what_it_claims_on_another_seed(options):
    result = simulate(rounds="2M", seed=1, **options).to_dict()
    best, (least, most) = result["best_ramp"], result["limits"] or (1, 1e9)
    sizes = [bet["dollars"] for bet in best["bets"] if bet["dollars"]]
    assert least <= min(sizes) and max(sizes) <= min(most, best["spread"] * min(sizes))
    assert all(size % (5 if size >= 10 else 1) == 0 for size in sizes)
    assert best["risk_of_ruin"] <= result["risk"]
    again = simulate(rounds="4M", seed=2, **options | {"ramp": as_a_ramp(best["bets"])}).to_dict()
    for name in ("dollars_per_hour", "score"):
        error = hypot(*(each[f"{name}_standard_error"] for each in (best, again)))
        assert abs(again[name] - best[name]) < 3 * error
    hands = {row["count"]: row["hands"] for row in result["by_count"]}
    assert all(hands.get(row["count"], row["hands"]) == row["hands"] for row in again["by_count"])


def test_advice_is_never_worse_than_what_was_entered():
    options = {"rules": "6D H17 RSA LS 80%", "rounds": "4M", "seed": 1, "indices": "i18+fab4"}
    options |= {"bankroll": 20_000, "unit": 15, "kelly": "1/2"}
    result = simulate(**options, ramp="-2:0,-1:1,1:2,2:4,3:8,4:12").to_dict()
    best = result["best_ramp"]
    assert result["risk"] == exp(-4) and best["dollars_per_hour"] > 68 > result["dollars_per_hour"]
    # A dollar more than a whole chip at the top is better than any advice in chips.
    finer = [*best["bets"][:-1], best["bets"][-1] | {"dollars": best["bets"][-1]["dollars"] + 1}]
    again = simulate(**options, ramp=as_a_ramp(finer), spread=12).to_dict()
    assert again["risk_of_ruin"] <= again["risk"]
    assert again["best_ramp"]["dollars_per_hour"] >= again["dollars_per_hour"] - 1e-9


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rounds": 20_000}, "too short"),
        ({"rounds": 300}, "too short"),
        ({"unit": 15, "bankroll": 500}, "bankroll is too small"),
        ({"limits": "100-5000"}, "from $100 a hand"),
        ({"rules": "6:5"}, "no ramp wins"),
        ({"rules": "CSM", "ramp": "-1:0,0:1"}, "no ramp wins"),
        ({"limits": "25-30"}, "no ramp wins"),
    ],
)
def test_no_advice_comes_with_its_reason(options, reason):
    result = simulate(**{"rounds": "2M", "seed": 1} | options).to_dict()
    assert result["best_ramp"] is None and reason in result["notes"][-1]


@pytest.mark.parametrize(
    ("options", "is_as_entered"),
    [
        ({"ramp": "0:0,2:2.5", "unit": 15, "spread": 1, "bankroll": 5500}, True),
        ({"ramp": "0:0,2:0.125", "unit": 5, "bankroll": 200, "spread": 1}, False),
        ({"ramp": "0:0,2:1000000", "bankroll": 1e12}, False),
    ],
)
def test_the_entered_ramp_is_the_advice_only_if_it_can_be_bet(options, is_as_entered):
    best = simulate(rounds="2M", seed=1, **options).to_dict()["best_ramp"]
    assert best["is_as_entered"] == is_as_entered
    assert simulate(rounds=1, ramp=as_a_ramp(best["bets"])).rounds == 1
