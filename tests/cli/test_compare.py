"""`cutcard compare`"""

import json
import re

import pytest

from cutcard import Rules, analyze, simulate
from cutcard.analysis.correlations import betting_correlation, insurance_correlation
from cutcard.engine.count import parse_system
from cutcard.planning.comparison import ranked
from tests.support import assert_refused, rows, run

RUN = ("--rounds", "4M", "--seed", 1)


def test_games_are_ranked_on_what_simulate_advises():
    games = ("--rules", "CSM", "--rules", "classic", "--rules", "6D CSM")
    best, worst = json.loads(run("compare", *games, *RUN, "--json").stdout)["rows"]
    advised = simulate(rounds="4M", seed=1, indices="top20", bankroll=50_000).to_dict()["best_ramp"]
    keys = ("dollars_per_hour", "dollars_per_hour_standard_error", "risk_of_ruin", "score", "bets")
    assert {key: best[key] for key in keys} == {key: advised[key] for key in keys}
    assert (best["ev"], best["note"], best["too_close"]) == (analyze().ev, "", False)
    assert worst["dollars_per_hour"] == pytest.approx(2500 * analyze().basic_ev, rel=0.05)
    assert worst["score"] is None and "shuffled for every round" in worst["note"]


def test_a_game_that_cannot_be_beaten_says_what_would():
    assert "takes about $" in run("compare", "--bankroll", 2000, *RUN).stdout
    assert re.search(r"Bets of \$\d+ to \$1\d\d", run("compare", "--spread", 1, *RUN).stdout)
    [row] = json.loads(run("compare", "--limits", "10-20", *RUN, "--json").stdout)["rows"]
    assert row["note"].endswith("and a higher table maximum.")


def test_several_counts_have_their_correlations():
    assert "BC" not in run("compare", "--rules", "CSM", *RUN).stdout
    both = run("compare", "--rules", "CSM", "--count", "hi-lo", "--count", "zen", *RUN).stdout
    assert both.count("≈ −$") == 2 and "BC" in both and "0.85" in both


@pytest.mark.parametrize("row", rows("count_systems.csv"), ids=lambda row: row["name"])
def test_the_published_correlations(row):
    found = [
        f(parse_system(row["name"]), Rules()) for f in (betting_correlation, insurance_correlation)
    ]
    wanted = [float(row[f"{kind}_correlation"]) for kind in ("betting", "insurance")]
    assert found == pytest.approx(wanted, abs=0.02)


def test_rows_are_too_close_where_their_errors_overlap():
    entries = (
        {"score": score, "score_standard_error": 0.5, "dollars_per_hour": 1}
        for score in (10, 20, 18.1, 7.9)
    )
    found = [(row["score"], row["too_close"]) for row in ranked(entries)]
    assert found == [(20, True), (18.1, True), (10, False), (7.9, False)]


def test_too_much_or_too_little_is_refused():
    games = [word for decks in range(50, 91) for word in ("--rules", f"PEN{decks}")]
    assert_refused(run("compare", *games), "the most is 40")
    assert_refused(run("compare", "--rounds", 1000), "1,000,000 rounds")
    assert_refused(run("compare", "--rules", "classic", "--rules", "pontoon"), "pontoon")


def test_each_game_may_have_its_own_limits():
    def row(*options):
        return json.loads(run("compare", *options, *RUN, "--json").stdout)["rows"]

    tables = ("--rules", "2D", "--limits", "25-500"), ("--rules", "2D", "--limits", "10-500")
    together = row(*tables[0], *tables[1], "--bankroll", 8000, "--leave-at", -2)
    alone = row(*tables[0], "--bankroll", 8000, "--leave-at", -2)[0]
    assert [each["limits"] for each in together] == [[10, 500], [25, 500]]
    assert together[1]["risk_of_ruin"] == alone["risk_of_ruin"]
    shown = run("compare", *tables[0], *tables[1], "--leave-at", -2, *RUN).stdout
    assert "2D, $25-$500" in shown and "leaving at -2" in shown and "1: Bets 0:$" in shown
    assert_refused(run("compare", *tables[0], *tables[1], "--rules", "6D"), "once for each")


def test_flat_bets_lose_the_same_time_in_walking():
    found = simulate(rounds="1M", seed=1, leave_at=-1).to_dict()
    assert found["flat_ev"] == pytest.approx(found["ev"]) and found["share_played"] < 0.7
    assert found["flat_standard_error"] == pytest.approx(found["standard_error"], rel=0.3)
