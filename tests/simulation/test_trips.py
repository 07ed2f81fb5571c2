"""`trip`: its figures, their errors, its words and its refusals."""

import json
import re
from math import hypot, sqrt
from statistics import mean, stdev

import pytest

from cutcard import CutcardError, analyze, simulate, trip
from cutcard.simulation import trip_tally
from tests.support import assert_refused, rows, run

CHANCES = ("chance_of_goal", "chance_broke", "chance_ahead")
REFERENCE_TRIPS = 200_000
PLAN = 'rules = "2D"\nramp = "0:$10, 2:$40, 4:2x$60"\nindices = "i18"\nenter_at = -1\nseats = 2\n'


@pytest.mark.parametrize("row", rows("trips.csv"), ids=lambda row: row["system"])
def test_the_reference_trips(row, soak):
    keys = ("bankroll", "bet", "limits", "rounds", "goal", "stop_loss", "system")
    options = {key: row[key] or None for key in keys}
    found = trip(row["rules"], trips=soak(20_000, 400_000), seed=1, **options).to_dict()
    for key in (*CHANCES, "mean_result", "mean_rounds"):
        wanted = float(row[key])
        error = float(row.get(f"{key}_error") or sqrt(wanted * (1 - wanted) / REFERENCE_TRIPS))
        assert abs(found[key] - wanted) <= 4 * hypot(error, found[f"{key}_standard_error"]), key


def test_the_errors_are_the_scatter_between_seeds():
    options = {"bankroll": 200, "bet": 10, "goal": 400, "rounds": 150, "system": "paroli"}
    found = [trip(trips=400, seed=seed, threads=1, **options).to_dict() for seed in range(150)]
    figures = [(found, key) for key in found[0] if f"{key}_standard_error" in found[0]]
    figures += [([each["percentiles"][1] for each in found], "rounds")]
    figures += [([each["flat"]["percentiles"][1] for each in found], "result")]
    assert len(figures) == 11
    for results, key in figures:
        stated = mean(each[f"{key}_standard_error"] for each in results)
        assert stdev(each[key] for each in results) == pytest.approx(stated, rel=0.25), key


@pytest.mark.parametrize("game", ["classic CSM", "spanish-21 CSM", "free-bet CSM"])
def test_with_money_enough_a_system_loses_the_house_edge_of_what_it_bets(game):
    found = trip(game, bankroll=1e6, system="paroli", trips=3000, seed=1).to_dict()
    for each in (found, found["flat"]):
        error = each["result_per_dollar_bet_standard_error"]
        assert abs(each["result_per_dollar_bet"] - analyze(game).basic_ev) < 4 * error < 1e-3
    assert found["flat"]["mean_total_bet"] == 400 * 15 < found["mean_total_bet"]
    assert "no way to beat the house" in found["verdict"] and "about the same" in found["verdict"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--system martingale --trips 20000", "too little to double"),
        ("--system martingale --goal 315 --trips 3000", "only chance"),
        (
            "--system martingale --rules 1D,H17 --bankroll 10M --trips 30000",
            "the cards that are left",
        ),
    ],
)
def test_the_verdict_gives_the_true_cause_of_a_gap(options, cause):
    assert (
        cause in json.loads(run("trip", "--seed", 1, "--json", *options.split()).stdout)["verdict"]
    )


def test_terms_as_people_type_them(tmp_path):
    found = trip(goal="+500", stop_loss="-100", hours="2 hours", trips=1).to_dict()
    assert (found["goal"], found["stop_loss"], found["rounds"]) == (800, 100, 200)
    (plan := tmp_path / "own.toml").write_text("enter_at = 1\nseats = 3\n")
    assert "played by your plan" in trip(plan=plan, trips=1).to_dict()["summary"]
    assert max(trip(goal=100_000, trips=500).picture().edges) < 3000


def test_a_plans_long_trip_wins_what_the_simulator_says(tmp_path):
    (plan := tmp_path / "own.toml").write_text(PLAN)
    found = trip(plan=plan, bankroll=1e6, rounds=20_000, trips=200, seed=1).to_dict()
    wanted = json.loads(run("simulate", "--plan", plan, "--rounds", "4M", "--json").stdout)
    error = hypot(
        found["mean_result_standard_error"], 200 * wanted["dollars_per_hour_standard_error"]
    )
    assert abs(found["mean_result"] - 200 * wanted["dollars_per_hour"]) < 5 * error
    assert "betting $10 to $60 by your plan" in found["summary"] and found["limits"] == [10, 1000]
    assert_refused(run("trip", "--plan", plan, "--system", "paroli"), "own bets")


def test_one_seed_gives_one_result_and_only_so_many_trips_are_kept(monkeypatch):
    monkeypatch.setattr(trip_tally, "TRIPS_KEPT", 3000)
    options = {"trips": 8000, "seed": 5, "system": "martingale"}
    one, three = (trip(threads=threads, **options) for threads in (1, 3))
    assert one.to_dict() == three.to_dict() != trip(**options | {"seed": 6}).to_dict()
    assert (one.trips, len(one._tally.records)) == (8000, 3000)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", r"\$300 at a \$15 table lasts all four hours, 5\d times in 100\. You leave ahead 4\d "
         r"times in 100, and on average \$2\d down\."),
        ("--goal 450 --hours 1", r".* grows to \$450 within one hour \d+ times .* and runs out"),
        ("--stop-loss 100 --bet 25 --limits 10-500", r".* \$10 table, at \$25 a hand, hits a"),
        ("--bankroll 9000 --rounds 30", r".* lasts all 30 rounds, more than 99 times in 100\."),
        ("--rounds 1", r".* lasts the full round, "),
        ("--hours 1.5 --rounds-per-hour 75", r".* lasts the full 1.5 hours, "),
        ("--system D'Alembert --hours 2", r".* bet by D'Alembert, lasts the full two hours"),
    ],
)  # fmt: skip
def test_the_answer_leads_with_a_sentence(options, words):
    assert re.match(words, run("trip", "--trips", 5000, "--seed", 1, *options.split()).stdout)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--goal 150", "$450, to be $150 up"),
        ("--goal 300", "not above the bankroll"),
        ("--stop-loss 301", "more than the bankroll"),
        ("--bet 600 --limits 10-500", "over the table's maximum"),
        ("--bet 5 --limits 10-500", "under the table's minimum"),
        ("--bankroll 14", "does not cover"),
        ("--bankroll 0", "The bankroll must be"),
        ("--bankroll 100.005", "ambiguous"),
        ("--hours 2 --rounds 50", "only one"),
        ("--hours 20000", "1 to 1,000,000"),
        ("--rounds 2M", "1 to 1,000,000"),
        ("--trips 2B", "1 to 1,000,000,000"),
        ("--trips 1B --rounds 1M", "fewer trips"),
        ("--system fibonacci", "martingale"),
        ("--system 1-0-2", "from 1 to"),
        (f"--system {'1-' * 100}1", "at most 100"),
        ("--plot trip.txt", ".png"),
    ],
)
def test_what_cannot_be_is_refused_by_its_cause(options, cause):
    assert_refused(run("trip", *options.split()), cause)


def test_a_plan_is_a_file():
    with pytest.raises(CutcardError, match="name of its file"):
        trip(plan={"count": "zen"})


def test_the_picture_has_paths_from_the_bankroll_and_bars_for_every_trip(tmp_path):
    picture = trip(goal=450, rounds=5000, trips=300, seed=1).picture()
    assert sum(map(sum, picture.bars)) == pytest.approx(1)
    assert {(path.dollars[0], not 15 <= path.dollars[-1] < 450) for path in picture.paths} == {
        (300, True)
    }
    for seed in range(5):
        visits = trip(trips=2000, seed=seed)
        broke = sum(path.dollars[-1] < 15 for path in visits.picture().paths)
        assert broke == pytest.approx(24 * visits.to_dict()["chance_broke"], abs=1)
    run("trip", "--trips", 100, "--plot", tmp_path / "trip.svg")
    assert "What you leave with" in (tmp_path / "trip.svg").read_text("utf-8")


def test_the_shares_of_rounds_won_pushed_and_lost():
    """The first two are freebj's."""
    shares = simulate(rounds="4M", seed=1).to_dict()["outcomes"]
    wanted = {"won": 0.4335, "pushed": 0.0877, "lost": 0.4788, "blackjacks": 0.0474}
    assert shares == pytest.approx(wanted, abs=0.001)
    rich = simulate(rounds="4M", seed=1, ramp="0:0, 3:1").to_dict()["outcomes"]
    assert rich["blackjacks"] > 0.052 and rich["lost"] < shares["lost"]
