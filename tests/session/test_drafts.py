"""The Plan page edits one whole, saved draft."""

from base64 import b64encode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cutcard import Rules, analyze
from cutcard.importing.plan_file import plan_text
from cutcard.strategy.plan import Plan
from tests.playing import open_game
from tests.session.sitting import Sitting, sitting
from tests.support import run

EDITS = {
    "rules": ["1D", "2D H17 PEN65", "8D LS RSA ENHC", "6D CSM", "6D 6:5 7CC"],
    "penetration": ["55", "83%"],
    "limits": ["", "15-1000", "2.50-75"],
    "bankroll": ["", "3000", "$12,345.50", "1234"],
    "count": ["zen", "ko", "red 7", "wong halves", "-1,0.5,1,1,1,1,0.5,0,0,-1"],
    "true_count": ["round", "truncate"],
    "deck_estimate": ["half", "whole"],
    "ramp": ["", "0:1, 2:4, 4:2x6", "0:0, 1:$12.50, 3:2x$80", "-3:0.5, 2:1.125"],
    "unit": ["5", "12.50"],
    "enter_at": ["", "1"],
    "leave_at": ["", "-3"],
    "walk": ["3"],
    "seats": ["1", "5"],
    "rounds_per_hour": ["60", "220"],
    "trip_hours": ["7.5"],
    "risk": ["1%", "13.5%"],
    "kelly": ["", "half", "0.125"],
    "spread": ["", "8"],
    "indices": ["none", "i18", "i18+fab4"],
}
OWN_INDICES = 'rules = "2D"\nindices = ["16,T,1,stand,hit", "insurance,A,2,insure,decline"]'
edits = st.lists(
    st.sampled_from([(key, typed) for key in EDITS for typed in EDITS[key]]), max_size=12
)


def edit(page, **typed):
    for key, text in typed.items():
        assert page.ask(type="edit_plan", key=key, typed=text) is None


def load(page, text):
    content = b64encode(text.encode()).decode()
    assert page.ask(type="load_plan", name="mine", content=content) is None


def shown(page):
    page.ask(type="draft")
    return page.result


def settled(page):
    while not page.ask(type="figures") and page.result["again"] == "now":
        pass
    return page.result


def test_any_plan_saved_and_loaded_over_any_other_is_the_same_plan(soak):
    starts = [
        'indices = "none"',
        OWN_INDICES,
        plan_text(Plan(Rules(decks=1), chart=analyze("1D").chart)),
    ]

    def make(page, start, changes):
        load(page, start)
        for key, typed in changes:
            page.ask(type="edit_plan", key=key, typed=typed)  # some do not go together
        if shown(page)["text"] is None:  # another count's indices would have to be worked out
            edit(page, indices="i18")

    with sitting() as table:

        @settings(max_examples=soak(60, 600), deadline=None)
        @given(st.sampled_from(starts), edits, st.sampled_from(starts), edits)
        def check(start, changes, other_start, other_changes):
            make(table.host, start, changes)
            plan, before = table.game.draft().plan, shown(table.host)
            make(table.host, other_start, other_changes)
            load(table.host, before["text"])
            assert shown(table.host) == before and table.game.draft().plan == plan

        check()


def test_a_loaded_plan_keeps_no_limits_or_indices_of_the_last():
    with sitting() as table:
        edit(table.host, indices="none", ramp="0:1, 2:4")
        saved = shown(table.host)["text"]
        edit(table.host, limits="25-50", indices="i18")
        load(table.host, saved)
        assert shown(table.host)["text"] == saved


def test_starting_over_replaces_everything_and_can_be_undone():
    with sitting() as table:
        first = table.game.draft().plan
        edit(table.host, limits="25-50", indices="i18", rules="2D")
        edited = table.game.draft().plan
        for command, plan in (("start_over", first), ("undo_plan", edited)):
            table.host.ask(type=command)
            assert table.game.draft().plan == plan


def test_loading_a_plan_leaves_the_table_and_its_shoe_alone():
    with sitting("K 9 K 9") as table:
        table.host.do("deal"), table.host.do("act", place=0, action="stand")
        before = table.game.table
        load(table.host, 'rules = "2D"\nlimits = "50-100"\nramp = "0:1"')
        assert table.game.table == before and table.game.plan().ramp is None


def test_the_whole_draft_outlasts_a_restart():
    with open_game() as game:
        edit(host := Sitting(game).host, indices="none", rules="2D", ramp="0:1, 3:9")
        saved = shown(host)["text"]
    with open_game() as game:
        assert shown(Sitting(game).host)["text"] == saved and game.table.rules.decks == 6


@pytest.mark.parametrize(
    ("plan", "standard"), [('ramp = "0:1"', "basic"), (OWN_INDICES, "indices")]
)
def test_practise_grades_by_the_plan_whatever_was_graded_before(plan, standard):
    with sitting() as table:
        load(table.host, plan)
        table.host.ask(type="prefer", standard="perfect"), table.host.ask(type="practise")
        assert table.game.preferences().standard == standard


def test_a_plan_on_the_command_line_is_coached_at_the_table(tmp_path):
    (plan := tmp_path / "plan.toml").write_text('ramp = "0:$10"')
    shown = run("play", "--plan", plan, "--cards", "K 9 K 9", input="b 50\nn\n").stdout
    assert "Betting $50 was not your plan" in shown


def test_indices_stay_those_of_their_game_through_a_save_and_a_load():
    with sitting() as table:
        load(table.host, OWN_INDICES), edit(table.host, rules="8D")
        load(table.host, shown(table.host)["text"])
        assert "These indices were made for 2D" in " ".join(shown(table.host)["notes"])


def test_a_pinned_game_is_compared_on_the_same_bankroll():
    with sitting() as table:
        edit(table.host, indices="i18")
        table.host.ask(type="pin"), edit(table.host, rules="2D", bankroll="40000")
        found = settled(table.host)
        assert (
            dict(found["figures"])["Bankroll"]
            == dict(found["pinned"]["figures"])["Bankroll"]
            == "$40,000"
        )
        assert found["pinned"]["title"].startswith("6D")


def test_pinned_plans_say_how_they_differ_and_have_a_limit():
    with sitting() as table:
        edit(table.host, indices="none"), table.host.ask(type="pin"), edit(table.host, seats="3")
        rows = settled(table.host)["comparison"]["rows"]
        assert {cells[1] for _, _, cells in rows} == {"Hi-Lo", "Hi-Lo, 3 players"}
        for seats in "234567":
            edit(table.host, seats=seats)
            refusal = table.host.ask(type="pin")
        assert "At most 6" in refusal


def test_several_games_are_pinned_ranked_and_saved():
    def compared():
        rows = settled(table.host)["comparison"]["rows"]
        return [(pin, is_own, cells[0]) for pin, is_own, cells in rows]

    with sitting(seed=None) as table:
        for rules in ("CSM", "2D", "8D"):
            edit(table.host, indices="i18", rules=rules), table.host.ask(type="pin")
        assert compared() == [(1, False, "2D"), (2, True, "8D"), (0, False, "6D CSM")]
        assert "pinned already" in table.host.ask(type="pin")
        table.host.ask(type="unpin", number=1), edit(table.host, rules="4D")
        assert compared() == [(None, True, "4D"), (1, False, "8D"), (0, False, "6D CSM")]
    with open_game() as game:
        assert [plan.rules.decks for plan in game.draft().pinned] == [6, 8]


@pytest.mark.parametrize(
    ("rules", "bankroll"), [("6D", "10000"), ("2D", "7000"), ("8D H17", "50000")]
)
def test_advice_that_is_taken_stays_the_advice(rules, bankroll):
    with sitting() as table:
        edit(table.host, indices="i18", ramp="0:$5", rules=rules, bankroll=bankroll)
        edit(table.host, ramp=(advised := settled(table.host)["advice"]["ramp"]))
        advice = settled(table.host)["advice"]
        assert (advice["ramp"], advice["is_taken"]) == (advised, True)


def test_typed_rules_are_not_renamed():
    with sitting() as table:
        edit(table.host, rules="2D H17 PEN65")
        assert "downtown" not in str(table.host.latest["you"]).replace("'preset': 'downtown'", "")


def test_the_plans_bankroll_is_offered_between_rounds_and_withdrawn_with_the_plan():
    with sitting("K 9 K 9") as table:
        host = table.host
        host.do("deal"), host.ask(type="practise")
        assert "notice" not in host.latest
        host.do("act", place=0, action="stand")
        assert host.latest["notice"]["offer"][0] == "Play with $15,000"
        host.ask(type="drop_plan")
        assert not host.latest["notice"]["words"]


def test_a_guests_usual_bets_follow_the_hosts_limits():
    with sitting() as table:
        guest = table.guest("Ann")
        table.host.ask(type="limits", limits="100-1000"), edit(guest, count="zen")
        table.host.ask(type="limits", limits="5-50")
        assert max(step.size for step in table.game.draft("Ann").plan.ramp.steps) == 50
