"""Defaults describe the game that people really meet, and arguments mean what they say."""

import json
from collections import Counter
from math import hypot

import pytest

from cutcard import CutcardError, Rules, analyze, deal, replay, shuffle, simulate
from cutcard.session.catalog import catalog
from cutcard.text.rule_names import short_name
from cutcard.text.tags import read_system
from tests.session.sitting import sitting
from tests.support import run, with_long


@pytest.mark.parametrize(
    ("rules", "penetration"),
    [
        ("1D H17 6:5", 50), ("classic 1D", 50), ("double deck", 60), ("vegas-strip 2D", 60),
        ("3D", 75), ("downtown", 65), ("downtown 6D", 65), ("1D PEN75", 75), ("simple", None),
    ],
)  # fmt: skip
def test_a_penetration_left_out_follows_the_decks(rules, penetration):
    parsed = Rules.parse(rules)
    assert parsed.penetration == penetration
    assert Rules.parse(short_name(parsed)) == Rules.parse(str(parsed)) == parsed


def test_so_it_does_in_python_in_settings_and_on_the_plan_page():
    assert [Rules(decks=decks).penetration for decks in (1, 2, 8)] == [50, 60, 75]
    with sitting() as table:
        for token, penetration in (("1D", 50), ("2D", 60), ("PEN80", 80), ("6D", 80)):
            table.host.ask(type="rule", token=token)
            assert table.game.table.rules.penetration == penetration
    with sitting(rules="downtown") as table:
        edits = (
            ("rules", "1D", 50),
            ("rules", "8D", 75),
            ("penetration", "70", 70),
            ("rules", "2D PEN70", 70),
        )
        for key, typed, penetration in edits:
            table.host.ask(type="edit_plan", key=key, typed=typed)
            assert table.game.draft().plan.rules.penetration == penetration


def edge(*options):
    return json.loads(run("edge", "--json", *options).stdout)


@pytest.mark.parametrize(
    "rules", with_long(["1D", "1D CSM"], "2D H17", "low-limit", "8D LS PEN50 6CC")
)
def test_the_hourly_figure_is_for_the_game_as_dealt(rules):
    dealt, said = simulate(rules, 8e6, seed=2), edge("--rules", rules)
    error = hypot(said["dollars_per_hour_standard_error"] / 2500, dealt.standard_error)
    assert (
        said["dollars_per_hour"] / 2500 == pytest.approx(dealt.ev, abs=4 * error) and error < 3e-4
    )


def test_and_is_left_out_for_a_shoe_that_has_begun():
    options = "--removed", "5 5 5"
    assert edge(*options)["dollars_per_hour"] is None and edge(*options)["basic_ev"]
    assert "an hour" not in run("edge", *options).stdout


@pytest.mark.parametrize(
    ("options", "least"), [({"ramp": "0:$15,2:$50,4:$150"}, 15), ({"unit": 25}, 25)]
)
def test_without_limits_the_least_advised_bet_is_the_ramps_lowest(options, least):
    poor, rich = (
        simulate(rounds=12e6, seed=1, bankroll=bankroll, **options).to_dict()
        for bankroll in (10_000, 100_000)
    )
    assert poor["best_ramp"] is None
    assert (
        f"Even from ${least} a hand" in poor["notes"][-1] and "takes about $" in poor["notes"][-1]
    )
    assert min(bet["dollars"] for bet in rich["best_ramp"]["bets"]) >= least


def test_every_preset_says_where_it_is_met():
    assert Rules.parse("low-limit") == Rules.parse("Low limit") == Rules.parse("6D H17 6:5")
    listing = json.loads(run("rules", "--json").stdout)
    assert listing["where"].keys() == listing["presets"].keys()
    assert (
        "High-limit" in listing["where"]["vegas-strip"] and catalog()["presets"] == listing["where"]
    )
    assert all(where in run("rules").stdout for where in listing["where"].values())


class ValueCounts:
    """As pandas gives them: no Mapping, and looping over it gives its values."""

    def __init__(self, counts, name="count"):
        self.keys, self.items, self._counts, self.name = counts.keys, counts.items, counts, name

    def __len__(self):
        return len(self._counts)

    def __iter__(self):
        return iter(self._counts.values())


@pytest.mark.parametrize("kind", [Counter, dict, ValueCounts])
def test_a_mapping_gives_how_many_of_each_card(kind):
    assert analyze(removed=kind({"5": 10})).ev == pytest.approx(0.00966, abs=5e-6)
    assert analyze().hand(kind({8: 2}), "T") == analyze().hand("8 8", "T")


def test_a_filtered_column_of_cards_is_not_taken_for_counts():
    column = ValueCounts({2: "5", 3: "5", 4: "5"}, name="card")
    assert analyze(removed=column).ev == analyze(removed="5 5 5").ev
    with pytest.raises(CutcardError, match=r"\.tolist\(\) or \.to_dict\(\)"):
        analyze(removed=ValueCounts({2: 5, 3: 5, 4: 5}, name="card"))


def test_a_mapping_gives_each_ranks_tag():
    tags = dict(zip(range(1, 11), [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1], strict=True))
    assert read_system(tags).name == read_system(dict(reversed(tags.items()))).name == "Hi-Lo"
    with pytest.raises(CutcardError, match="another tag"):
        read_system(tags | {"K": 0})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: analyze(removed={"5": -1}), "number of each card"),
        (lambda: analyze(removed={"5": 0.5}), "number of each card"),
        (lambda: analyze(removed=b"55"), "not a card"),
        (lambda: replay(cards="K 9 6 7", bets={25: 2}), "in order"),
        (lambda: replay(cards={"K", "9", "6", "7"}), "in order"),
        (lambda: replay(cards="K 9 2 7 2", actions={"hit", "stand"}), "in order"),
        (lambda: shuffle("classic", top={"K", "9"}), "in order"),
        (lambda: deal("classic", shuffle("classic"), {100, 200}), "in order"),
        (
            lambda: simulate(ramp=lambda count: 1),
            "text such as .* or a dictionary .* not a function",
        ),
        (lambda: simulate(ramp=[(0, 1), (2, 4)]), "or a dictionary .* not a list"),
        (lambda: simulate(count=len), "a name, or ten tags"),
        (lambda: simulate(unit=len), "as a number or as text"),
        (lambda: simulate(progress=True), "is a function"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_told_what_is_taken(call, message):
    with pytest.raises(CutcardError, match=message):
        call()
