import json

import pytest

from cutcard import CutcardError, analyze, simulate
from cutcard.importing.plan_file import plan_text, read_plan_file, read_plan_text
from cutcard.importing.plan_options import plan_from
from cutcard.strategy.limits import parse_limits
from tests.support import assert_refused, run

EXAMPLE = """rules = "6D H17 LS RSA PEN80"
limits = "$15-$1,000"
count = "zen"
indices = "i18"
ramp = "0:$15, 2:$50, 4:2x$100"
leave_at = -3
bankroll = 20000
"""


def plan_in(options):
    return plan_from(
        options, lambda rules: analyze(rules).chart, sources=dict.fromkeys(options, "p")
    ).plan


def read(text):
    return plan_in(read_plan_text("p", text))


def test_it_answers_what_to_bet():
    plan = read(EXAMPLE.replace("$100", "$1,500"))
    assert [str(plan.bet_at(count)) for count in (-9, 3, 4)] == [
        "$15",
        "$50",
        "2 hands of $1,000",
    ]
    assert plan.leaves_at(-3) and not plan.leaves_at(-2) and "nearest limit" in plan.notes[0]


def test_a_written_plan_stands_alone(tmp_path):
    (tmp_path / "chart.csv").write_text(analyze("1D").chart.to_csv())
    own = 'strategy = "chart.csv"\ndeck_estimate = "whole"\nenter_at = 1\nunit = 12.5\n'
    (tmp_path / "p.toml").write_text(own + EXAMPLE.replace('"zen"', "[-1,0.5,1,1,1,1,0.5,0,0,-1]"))
    plan = plan_in(read_plan_file(tmp_path / "p.toml"))
    assert plan.chart == analyze("1D").chart and len(plan.indices) == 18
    assert plan_from(read_plan_text("", plan_text(plan)), chart_for=pytest.fail).plan == plan


@pytest.mark.parametrize(
    "saved",
    [
        EXAMPLE.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        EXAMPLE.encode("utf-16"),
        (
            "# Mine\n[Plan]\n" + EXAMPLE.replace("leave_at", "Leave-At").replace("zen", "ZEN")
        ).encode(),
        EXAMPLE.replace('"zen"', "“zen”").replace('"$15-$1,000"', "[15, 1000]").encode("cp1252"),
    ],
)
def test_a_plan_as_people_save_it(tmp_path, saved):
    (tmp_path / "p.toml").write_bytes(saved)
    assert plan_in(read_plan_file(tmp_path / "p.toml")) == read(EXAMPLE)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('rampp = "0:1"', "key rampp: There is no such key. Did you mean ramp"),
        ("count = zen", "key count: this is not TOML"),
        ('ramp = "0:1,2:5x4"', "key ramp: .* hands must be"),
        ("leave_at = 0", "key leave_at: A fresh shoe's count is 0"),
        ('count = "ko"\nleave_at = -20', "key leave_at: A fresh shoe's count is -20"),
        ('seats = 7\nramp = "0:2x1"', "key seats: .* no room"),
        ('limits = "100-5"', "key limits: .* larger first"),
        ("walk = true", "key walk: It takes text or a number"),
        ("rounds = -1", "key rounds:"),
        (
            'indices = ["H16,T,0,stand,hit", "H16,Z,0,stand,hit"]',
            "key indices: .*row 2, column upcard",
        ),
        ('indices = "other.csv"', "key indices: .* cannot open another file"),
        ('cluster = "tcp://127.0.0.1:1"', "key cluster: There is no such key"),
        ("", "has no plan in it"),
    ],
)
def test_a_bad_plan_names_its_key_and_the_cause(line, cause):
    with pytest.raises(CutcardError, match=cause):
        read(line)


@pytest.mark.parametrize("typed", ["15-1000", "$15 to $1,000", "€15–1k", (15, 1000)])
def test_limits_as_people_write_them(typed):
    assert parse_limits(typed) == (1500, 100_000)


def test_a_ramp_in_dollars_has_its_smallest_bet_as_the_unit():
    dollars = simulate(rounds=10**5, seed=1, ramp="0:$15,2:2x$60")
    units = simulate(rounds=10**5, seed=1, ramp="0:1,2:2x4", unit=15)
    assert dollars.to_dict() | {"ramp": ""} == units.to_dict() | {"ramp": ""}


def test_a_saved_plan_simulates_the_same_and_options_beside_it_win(tmp_path):
    (given := tmp_path / "given.toml").write_text(EXAMPLE)
    saved, short = tmp_path / "saved.toml", ["simulate", "--rounds", "1e5", "--seed", 1, "--json"]
    first = json.loads(
        run(*short, "--plan", given, "--bankroll", "10,000", "--save-plan", saved).stdout
    )
    again = json.loads(run(*short, "--plan", saved).stdout)
    assert (first["bankroll"], first["count"], first["limits"]) == (10_000, "Zen", [15, 1000])
    assert again == first | {"indices": "18 listed"}
    given.write_text('ramp = "0"')
    for command in ("simulate", "play", "serve", "drill"):
        assert_refused(run(command, "--plan", given), "given.toml, key ramp")
