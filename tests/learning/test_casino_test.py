"""The casino test, as model learners take it."""

import json
import re
from dataclasses import replace
from statistics import mean

import pytest

from cutcard import simulate
from cutcard.learning.course.casino_figures import long_run
from cutcard.learning.course.casino_result import why_not_clean
from cutcard.planning.result import Origins
from cutcard.planning.simulate import Run
from cutcard.strategy.plan import Plan
from cutcard.strategy.ramp import parse_ramp
from cutcard.table.preferences import HOST
from tests.learning.model_learners import (
    Drifting,
    Fumbling,
    HitsElevenAgainstSix,
    Perfect,
    Timid,
    Trusting,
    WrongCell,
)
from tests.playing import open_game
from tests.session.sitting import Sitting
from tests.support import run


@pytest.mark.parametrize(
    ("kind", "drill"),
    [(WrongCell, "weakest"), (Drifting, "countdown"), (Timid, "bets"), (Trusting, "payouts")],
)
def test_a_failed_test_sends_each_fault_to_its_own_practice(table, kind, drill):
    learner = kind(table)
    for _ in range(12):
        if not any(map(why_not_clean, learner.logs(1))):
            learner.play("casino-test")
    assert (next := learner.course["next"])["drill"] == drill
    assert next["hand"] == ("H14 T" if kind is WrongCell else "")
    Perfect(table).follow_the_course(12)
    assert not learner.course["is_after_a_test"]


@pytest.mark.parametrize("kind", [WrongCell, HitsElevenAgainstSix, Drifting, Timid])
def test_the_range_covers_what_the_same_player_wins_in_a_long_run(table, kind, soak):
    learner, tests = kind(table), soak(5, 30)
    for _ in range(tests):
        learner.play("casino-test")
    plan = learner.own_plan(table.game.learner("Player").in_force)
    wins = (
        Run(soak("4M", "20M"), 2, None, None, None)
        .play(plan, Origins())
        .to_dict()["dollars_per_hour"]
    )
    logs = learner.logs(tests)
    singly = [long_run([log]) for log in logs]
    assert mean(each.low < wins < each.high for each in singly) >= soak(0.8, 0.9)
    assert (pooled := long_run(logs)).low < wins < pooled.high
    assert pooled.high - pooled.low < soak(32, 14) and wins < pooled.planned - 2
    if kind in (Drifting, Timid) or tests > 5:  # or the fault may not have come up
        assert pooled.high < pooled.planned


@pytest.mark.parametrize(("kind", "passes"), [(Perfect, True), (Fumbling, False)])
def test_a_plan_that_watches_and_leaves_is_still_tested_on_hands(table, kind, passes):
    table.game.with_plan(HOST, Plan(ramp=parse_ramp("0:$10,3:2x$80"), enter_at=2, leave_at=-1))
    (learner := kind(table)).play("casino-test")
    [log] = learner.logs()
    assert log.hands >= 12 and log.shoes > 2 and (not why_not_clean(log)) == passes


@pytest.mark.parametrize("change", [{"unit": 10_000}, {"enter_at": 1}, {"rounds_per_hour": 50}])
def test_a_test_is_of_one_plan_and_a_paused_one_waits_for_it(table, change):
    table.game.with_plan(HOST, plan := Plan(ramp=parse_ramp("0:1,2:8")))
    (learner := Perfect(table)).play("casino-test")
    learner.start("casino-test"), learner.take_a_turn(), learner.asked(type="stop_practice")
    table.game.with_plan(HOST, replace(plan, **change))
    assert learner.course["result"] is None and learner.progress("test") == "Not begun."
    learner.start("casino-test"), learner.asked(type="stop_practice")
    table.game.with_plan(HOST, plan)
    assert learner.course["next"]["label"] == "Go on with the test"
    learner.start("casino-test")
    assert table.host.table["pace"]["seconds"]
    learner.play("casino-test")
    assert learner.course["result"]["lines"][-1].endswith("It was paused.")


def test_the_result_is_in_dollars_an_hour_and_adds_up(table):
    learner = Timid(table)
    learner.play("casino-test"), learner.play("casino-test")
    result, plan = learner.course["result"], table.game.learner("Player").in_force
    wanted = simulate(ramp=str(plan.ramp), indices="i18", rounds="10M", seed=1).to_dict()
    planned, own = map(int, re.findall(r"wins \$(\d+)", result["headline"]))
    assert planned == pytest.approx(wanted["dollars_per_hour"], abs=1)
    parts = dict(result["parts"])
    assert float(parts.pop("Bets").removeprefix("−$")) == pytest.approx(planned - own, abs=1)
    assert {*parts.values()} == {"$0"} and "Over your last 2 tests" in result["lines"][1]


def test_a_kill_at_any_moment_of_a_test_loses_nothing_and_counts_nothing_twice():
    with open_game() as game:
        Perfect(Sitting(game)).start("casino-test")
        before = game.practice
    while not before.is_over:
        with open_game() as game:
            assert game.practice == before
            (learner := Perfect(Sitting(game))).take_a_turn()
            if len(game.practice.log.counts) > len(before.log.counts):
                resent = {"version": before.table.version, "answer": "0", "seconds": 1.0}
                assert learner.page.ask(type="count_check", **resent)
            assert game.practice != before
            before = game.practice
    with open_game() as game:
        learner = Perfect(Sitting(game))
        assert learner.logs() == [before.log] and learner.progress("test").startswith("1 of 3")
        assert len(before.log.bets) == before.table.rounds_played and not why_not_clean(before.log)


def test_a_paused_test_waits_through_other_practice_and_a_new_name(table):
    (learner := Perfect(table)).start("casino-test")
    for _ in range(5):
        learner.take_a_turn()
    left = table.game.practice
    assert "Leave the practice" in table.host.ask(type="rules", rules="2D")
    learner.start("soft"), learner.asked(type="stop_practice")
    learner.asked(type="rename", place=0, name="Ann")
    assert learner.course["next"]["label"] == "Go on with the test"
    learner.start("casino-test")
    assert table.game.practice == replace(
        left, player="Ann", log=replace(left.log, was_paused=True)
    )


def test_the_test_shows_no_totals_or_hints_and_a_wrong_payout_is_told_as_paid(table):
    (learner := Perfect(table)).start("casino-test")
    said = []
    while not table.game.practice.log.owed:
        learner.take_a_turn()
        said += [
            table.host.table["prompt"],
            *(each["words"] for each in table.host.table["frames"]),
        ]
    assert len(said) > 20 and not re.search(r"(: |has )(hard |soft |bust )?\d", " ".join(said))
    assert table.host.ask(type="hint") == "The test has no hints."
    [*_, own], owed = table.host.table["scene"]["spots"], table.game.practice.log.owed
    assert table.host.table["frames"][-1]["scene"]["spots"][-1] == own
    learner.do("call_payout")
    assert table.host.table["scene"]["spots"][-1]["bankroll"] == own["bankroll"] + owed
    assert "no payout to call" in table.host.ask(
        type="call_payout", version=table.host.table["version"]
    )


@pytest.mark.parametrize(("limits", "seconds"), [("usual", 10), ("double", 20), ("none", None)])
def test_the_clock_takes_one_choice_and_then_waits(table, limits, seconds):
    table.host.ask(type="prefer", time_limits=limits)
    (learner := Perfect(table)).start("casino-test")
    while not table.game.practice.table.play:
        learner.take_a_turn()
    version = table.game.practice.table.version
    assert table.host.table["pace"]["seconds"] == seconds
    table.wait((seconds or 100) - 1)
    assert table.game.practice.table.version == version
    table.wait(2), (after := table.game.practice), table.wait(1000)
    assert (after.table.version != version) == bool(seconds) and table.game.practice == after
    while not table.game.practice.is_over:
        learner.take_a_turn()
    said = learner.course["result"]["lines"][-1]
    assert ("clock" in said) == (limits != "usual")


def test_a_test_in_the_terminal_is_paused_and_finished():
    rounds = "x\ns\n0\nn\n"
    first = run("course", input=f"test\n{rounds * 5}").stdout
    assert "Bot 1" in first and "Running count" not in first
    second = run("course", input=f"\n{rounds * 60}").stdout
    assert "Next: Go on with the test" in second and "Your plan wins $13 an hour" in second
    assert "The clock was stopped" in second and "you chose stand" in second
    assert json.loads(run("history", "--json").stdout)["rounds"] == 0
