"""The Plan page's simulations."""

import tomllib
from dataclasses import replace

import pytest

from cutcard import Rules, simulate
from cutcard.planning.drafts import Draft
from cutcard.simulation.blocks import play_next_blocks
from cutcard.strategy.indices import ILLUSTRIOUS_18
from cutcard.strategy.plan import Plan
from cutcard.strategy.ramp import ONE_TO_TWELVE
from cutcard.table.preferences import HOST
from tests.session.sitting import sitting

PLAN = Plan(Rules.parse("2D PEN75"), ramp=ONE_TO_TWELVE, indices=ILLUSTRIOUS_18)


@pytest.fixture
def table():
    with sitting(rules=str(PLAN.rules)) as table:
        yield table


def settled(table, plan):
    table.game.with_draft(HOST, Draft(plan))
    while not table.host.ask(type="figures") and table.host.result["again"] == "now":
        pass
    return table.host.result


def test_it_agrees_with_the_simulator_and_other_bets_need_no_more_rounds(table, monkeypatch):
    win, error = map(float, settled(table, PLAN)["figures"][0][1].replace("$", "").split("±"))
    other = simulate("2D PEN75", "4M", seed=9, ramp=str(PLAN.ramp), indices="i18").to_dict()
    assert abs(win - other["dollars_per_hour"]) < 6 * error < 0.06 * win
    played = []
    monkeypatch.setattr(
        "cutcard.planning.plan_figures.play_next_blocks",
        lambda *given: played.append(1) or play_next_blocks(*given),
    )
    doubled = settled(table, replace(PLAN, unit=5000, bankroll=500))
    assert float(doubled["figures"][0][1].split()[0][2:]) == pytest.approx(2 * win, abs=0.02)
    assert not played and doubled["advice"] != settled(table, PLAN)["advice"]


def test_old_indices_stand_in_and_are_marked(table):
    before = settled(table, PLAN)
    waiting = settled(table, replace(PLAN, indices=(), top=20))
    assert waiting["figures"] == before["figures"] and "Provisional" not in before["status"]
    assert waiting["again"] == "later" and "Provisional" in waiting["status"]


def test_only_the_host_starts_a_run_or_chooses_the_game(monkeypatch):
    asked = []

    def figures(plan, *_):
        return (yield asked.append(plan)) or {}

    monkeypatch.setattr("cutcard.learning.jobs.plan_figures", figures)
    with sitting() as table:
        guest = table.guest("Gus")
        assert guest.ask(type="figures") is None and "Only the host" in guest.result["status"]
        assert "Only the host" in guest.ask(type="edit_plan", key="penetration", typed="80")
        table.host.ask(type="edit_plan", key="rules", typed="1D")
        guest.ask(type="practise")
        assert not asked and table.game.table.rules.decks == 6
        table.host.ask(type="figures")
        assert [plan.rules.decks for plan in asked] == [1]


def test_a_game_under_study_is_saved_and_has_its_own_indices_but_spares_the_table():
    with sitting("K K 9 9") as table:
        host, game = table.host, table.game
        host.do("deal")
        for key, typed in (("rules", "2D H17"), ("penetration", "CSM"), ("limits", "5-50")):
            assert host.ask(type="edit_plan", key=key, typed=typed) is None
        assert "not a penetration" in host.ask(type="edit_plan", key="penetration", typed="H17")
        host.ask(type="edit_plan", key="indices", typed="none"), host.ask(type="draft")
        saved = tomllib.loads(host.result["text"])
        assert (Rules.parse(saved["rules"]), saved["limits"]) == (
            Rules.parse("2D H17 CSM"),
            "$5-$50",
        )
        host.ask(type="edit_plan", key="indices", typed="top20")
        host.ask(type="draft")
        assert (table.indices_awaited.rules.decks, game.table.next_rules) == (2, None)
        host.ask(type="edit_plan", key="indices", typed="none")
        assert table.indices_awaited is None
        host.ask(type="practise")
        assert host.latest["coach"]["words"].startswith("From the next round")
        assert (game.table.next_rules.decks, game.preferences().coach) == (2, "review")


def test_settings_leave_the_draft_alone_and_a_risk_replaces_kelly():
    with sitting() as table:
        edits = {"penetration": "80", "limits": "10-100", "kelly": "half", "risk": "20%"}
        for key, typed in edits.items():
            table.host.ask(type="edit_plan", key=key, typed=typed)
        assert table.game.draft().plan.rules == Rules.parse("PEN80")
        table.host.ask(type="rules", rules="2D")
        table.host.ask(type="limits", limits="25-500")
        plan = table.game.draft().plan
        assert (plan.rules.penetration, plan.limits, plan.risk_allowed) == (80, (1000, 10000), 0.2)


@pytest.mark.parametrize("first", ["6D PEN80", "6D CSM"])
def test_a_penetration_deleted_from_the_rules_stays_deleted(first):
    with sitting() as table:
        for typed in (first, "1D H17"):
            table.host.ask(type="edit_plan", key="rules", typed=typed)
        assert table.game.draft().plan.rules == Rules.parse("1D H17 PEN50")
