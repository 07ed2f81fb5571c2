"""The course, as model learners go through it."""

import json
from collections import Counter

import pytest

from cutcard import Action, Rules, analyze, view
from cutcard.learning.jobs import grade_next
from cutcard.strategy.plan import Plan
from cutcard.strategy.ramp import parse_ramp
from cutcard.table.preferences import HOST
from tests.learning.model_learners import (
    Guesser,
    HitsElevenAgainstSix,
    Perfect,
    WrongCell,
)
from tests.playing import open_game
from tests.session.sitting import Sitting, sitting
from tests.support import assert_refused, run

STEPS = ["game", "strategy", "running-count", "true-count", "plan", "test"]


def days_pass(table, days):
    table.game.save.database.run("UPDATE reviews SET learnt_on = learnt_on - :days", days=days)


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        ("classic", "hi-lo"),
        pytest.param("spanish-21", "ko", marks=pytest.mark.long),
        pytest.param("free-bet 2D ENHC", "wong halves", marks=pytest.mark.long),
    ],
)
def test_a_perfect_learner_passes_every_step_and_touches_no_bankroll(rules, count):
    with sitting(rules=rules) as table:
        table.host.ask(type="prefer", count_system=count)
        before, learner = table.game.table, Perfect(table)
        learner.follow_the_course(400)
        assert learner.passed == [step for step in STEPS if (step, count) != ("true-count", "ko")]
        assert [*dict.fromkeys(each["step"] for each in learner.done)] == learner.passed
        assert len(learner.logs()) == 3 and table.game.table == before
        assert not table.game.save.history.last_number()


def test_one_who_guesses_passes_only_the_first(table, soak):
    learner = Guesser(table)
    learner.follow_the_course(30)
    for drill in ("mixed", "countdown", "tray", "plan"):
        for _ in range(soak(60, 300)):
            learner.answer(drill)
    for _ in range(3):
        learner.play("casino-test")
    assert learner.passed == ["game"]


@pytest.mark.parametrize("habit", [WrongCell, HitsElevenAgainstSix])
def test_one_bad_habit_at_the_table_is_sent_to_practise_exactly_that(habit):
    cards = {WrongCell: "K K 4 9", HitsElevenAgainstSix: "6 6 5 K 9 K"}[habit]
    with sitting(f"{cards} {cards}") as table:
        for _ in range(2):
            table.game.deal(), table.game.act(habit.made)
            if table.game.table.play:
                table.game.act(Action.STAND)
        while grade_next(table.game.save):
            pass
        learner, hand = Perfect(table), f"{habit.row} {habit.upcard}"
        assert (next := learner.course["next"])["hand"] == hand and habit.row[1:] in next["label"]
        asked = Counter(learner.question("weakest", hand)[1].item for _ in range(40))
        assert asked.most_common(1)[0][0] == hand and len(asked) > 3
        learner.follow_the_course(25)
        assert learner.done[-1]["hand"] == ""


def test_one_bad_habit_in_the_drills_keeps_the_learner_at_it(table):
    learner = WrongCell(table)
    learner.follow_the_course(200)
    assert {each["hand"] for each in learner.done} == {"", "H14 T"}
    assert learner.done[-1]["label"] == "Practise hard 14 against 10"


def test_flat_bets_are_not_what_is_taught_and_a_miss_is_no_progress(table):
    table.game.with_plan(HOST, Plan(ramp=parse_ramp("0:$10")))
    assert len({Perfect(table).question("bets")[1].answer for _ in range(20)}) > 3
    while (answer := Guesser(table).answer("tray"))["right"]:
        table.game.save.database.run("DELETE FROM course_steps")
    assert "0 of 20" in answer["progress"]


def test_the_first_hands_go_on_from_where_they_were_left(table):
    (learner := Perfect(table)).start("first-hands")
    while table.game.practice.table.rounds_played < 3:
        learner.take_a_turn()
    learner.asked(type="stop_practice")
    assert learner.progress("game") == "Paused."
    assert learner.course["next"]["label"] == "Go on with the first hands"
    learner.asked(type="rules", rules="2D")
    learner.start("first-hands"), learner.asked(type="stop_practice")
    learner.asked(type="rules", rules="classic")
    learner.start("casino-test"), learner.take_a_turn(), learner.asked(type="stop_practice")
    assert learner.course["next"]["label"] == "Go on with the first hands"
    learner.start("soft"), learner.start("first-hands")
    assert table.game.practice.table.rounds_played == 3
    learner.play("first-hands")
    assert (learner.passed, [p.kind for p in table.game.practices]) == (["game"], ["casino-test"])


def test_the_command_knows_of_paused_practice_and_says_whose_bets_it_drills():
    with open_game() as game:
        (learner := Perfect(Sitting(game))).start("first-hands")
        learner.take_a_turn(), learner.take_a_turn(), learner.asked(type="stop_practice")
    assert json.loads(run("course", "--json").stdout)["next"] == "Go on with the first hands"
    assert "so use these" in run("drill", "bets").stdout


def test_the_guide_explains_a_hard_ace_and_lost_insurance(table):
    (learner := Perfect(table)).start("first-hands")
    said = ""
    while not (practice := table.game.practice).is_over:
        if practice.table.play and Action.INSURE in view(practice.table.play.round).legal:
            for _ in range(2):  # the coach holds back the first
                learner.do("act", place=practice.table.place_to_act.id, action="insure")
        learner.take_a_turn()
        said += table.host.table["practice"]["words"]
    assert said.count("The ace now counts 1, so the hand is hard.") == 1
    assert "With the $12.50 of insurance lost, you win $12.50." in said


def test_a_look_at_the_test_does_not_take_a_learner_from_their_step(table):
    (learner := Perfect(table)).answer("hard")
    learner.start("casino-test"), learner.take_a_turn(), learner.asked(type="stop_practice")
    assert (learner.course["next"]["drill"], learner.progress("test")) == ("hard", "Paused.")


def test_the_drills_of_the_chart_can_show_it():
    shown = run("drill", "soft", "--seed", 1, input="?\nq\n").stdout
    assert shown.count("You have ") == 2 and "A,9" in shown and "Pairs" not in shown
    assert "Double, or" not in run("drill", "mixed", input="?\nq\n").stdout


def test_practice_never_leaves_real_cards_to_time_out():
    with sitting("K K 6 9") as table:
        table.host.do("deal")
        assert "Finish that round" in table.host.ask(type="start_practice")
        table.host.do("act", place=0, action="stand"), table.host.ask(type="start_practice")
        table.guest("Sam").do("deal")
        assert table.game.scene.round_number == 2


def test_a_wrong_move_in_the_first_hands_is_held_back_once(table):
    (learner := Perfect(table)).start("first-hands")
    learner.take_a_turn()
    hit = {"place": table.game.practice.table.place_to_act.id, "action": "hit"}
    learner.do("act", **hit)
    assert table.host.latest["coach"]["words"].startswith("Stand instead?")
    assert not table.game.practice.table.play.moves
    learner.do("act", **hit)
    assert table.game.practice.table.rounds_played or table.game.practice.table.play.moves


def test_a_kill_in_the_other_steps_loses_nothing_and_counts_nothing_twice():
    for hands_played in range(3):
        with open_game() as game:
            learner = Perfect(Sitting(game))
            game.practice or learner.start("first-hands")
            while game.practice.table.rounds_played == hands_played:
                learner.take_a_turn()
            id, question = learner.question("mixed")
            sent = {"type": "answer", "drill": "mixed", "question": id, "seconds": 1.0}
            learner.asked(**sent, answer=question.answer)
        with open_game() as game:
            (learner := Perfect(Sitting(game))).asked(**sent, answer=question.answer)
            assert learner.progress("strategy").startswith(f"{hands_played + 1} of 50")
            assert game.practice.table.rounds_played == hands_played + 1


def test_a_deck_must_be_in_time_and_comes_faster_until_it_is(table):
    learner = Perfect(table)
    paces = [learner.answer("countdown", seconds=seconds)["pace"] for seconds in (47.0, 34.0, 25.0)]
    assert paces == ["0.7", "0.5", "0.5"] and learner.progress("running-count").startswith("1 of 3")
    table.host.ask(type="prefer", time_limits="double")
    learner.answer("countdown", seconds=59.0), learner.answer("countdown", seconds=59.0)
    assert learner.passed == ["running-count"]


def test_what_was_learnt_comes_back_after_a_day_and_then_at_longer_gaps(table):
    learner, comes_back = Perfect(table), []
    learner.answer("tags")
    for day in range(1, 13):
        days_pass(table, 1)
        if learner.course["next"]["drill"] == "review":
            comes_back.append(day)
            assert learner.answer("review")["next"]["drill"] != "review"
    assert comes_back == [1, 4, 10]


def test_a_pass_for_another_game_says_so_and_holds_for_its_own(table):
    learner = Perfect(table)
    for drill in ["mixed"] * 50 + ["countdown"] * 3:
        learner.answer(drill)
    table.host.ask(type="rules", rules="H17")
    assert learner.passed == ["running-count"]
    assert learner.progress("strategy") == "Passed for classic, but not as you play now."
    table.host.ask(type="rules", rules="PEN60"), table.host.ask(type="prefer", count_system="zen")
    assert learner.passed == ["strategy"] and "for Hi-Lo" in learner.progress("running-count")


@pytest.mark.parametrize(("rules", "limits"), [("CSM", ""), ("6:5", ""), ("classic", "25-50")])
def test_a_game_that_cannot_be_beaten_says_so_first_and_offers_another(rules, limits):
    with sitting(rules=rules) as table:
        table.host.ask(type="limits", limits=limits)
        learner = Perfect(table)
        lesson = learner.asked(type="lesson", step="running-count")
        assert lesson["warning"].startswith("Counting cannot beat this game") and lesson["offer"]
        learner.asked(type="beatable_game")
        assert learner.asked(type="lesson", step="running-count")["warning"] == ""


def test_lessons_have_the_figures_of_the_rules_in_force():
    with sitting(rules="2D H17 6:5") as table:
        table.game.with_plan(HOST, Plan(ramp=parse_ramp("0:$5,2:$500")))
        words = {
            step: " ".join(Perfect(table).asked(type="lesson", step=step)["words"])
            for step in STEPS
        }
    analysis = analyze("2D H17 6:5")
    assert f"busts {analysis.dealer['6']['bust']:.0%}" in words["game"] and "$12." in words["game"]
    assert f"{-analysis.basic_ev:.3%}" in words["strategy"]
    assert f"${-10 * analysis.hand('K 3', '9')[Action.HIT]:.2f}" in words["strategy"]
    assert f"{analysis.effects_of_removal['5']:.2%}" in words["running-count"]
    assert "index" not in words["plan"] and "4 shoes" in words["test"]


@pytest.mark.parametrize("rules", ["spanish-21", "free-bet", "1D ENHC ES ND SP1 NINS", "CSM OBO"])
def test_the_first_hands_are_won_by_whoever_does_as_they_say(rules):
    with sitting(rules=rules) as table:
        (learner := Perfect(table)).start("first-hands")
        while not (practice := table.game.practice).is_over:
            words, play = table.host.table["practice"]["words"], practice.table.play
            if play:
                label = words.split("Choose ")[-1].strip(".")
                [move] = (
                    m for m, own in table.host.table["moves"].items() if own["label"] == label
                )
                learner.do("act", place=practice.table.place_to_act.id, action=move)
            else:
                assert "You win" in words or not practice.table.last
                learner.do("deal")
        assert learner.passed == ["game"]


@pytest.mark.parametrize("kind", ["soft", "pairs", "stiff", "weakest", "indices"])
def test_practice_deals_are_of_their_kind_and_feed_the_record(table, kind):
    learner, before, dealt = Guesser(table), table.game.table, 0
    assert "none is your weakest" in table.host.ask(type="start_practice", kind="weakest")
    table.game.save.scores.add_trouble("Player", "soft", "S18 9", 3)
    learner.start(kind)
    while dealt < 12:
        learner.take_a_turn()
        if (play := table.game.practice.table.play) and not play.moves:
            dealt, seen, plan = dealt + 1, view(play.round), table.game.practice.plan
            count, up = plan.count_of(seen.shoe.seen, Rules()), seen.dealer.cards[0].points
            assert {
                "soft": "soft" in str(seen.hand.value),
                "pairs": seen.hand.is_pair,
                "stiff": 12 <= seen.hand.value.total <= 16 and "soft" not in str(seen.hand.value),
                "weakest": (str(seen.hand.value), up) == ("soft 18", 9),
                "indices": any(
                    "A23456789T"[up - 1] == index.upcard and -2 <= count - index.threshold <= 1
                    for index in plan.indices
                ),
            }[kind]
    assert table.host.latest["coach"]["words"]
    learner.asked(type="stop_practice")
    assert table.game.table == before
    assert sum(each.trouble for each in table.game.save.scores.records("Player").values()) > 6


def test_weakest_hands_with_long_names_are_dealt_without_indices():
    with sitting(rules="spanish-21") as table:
        table.game.edit_plan(indices="i18", ramp="0:1,2:4")
        table.game.save.scores.add_trouble("Player", "bonus", "6-7 any 4", 3)
        Guesser(table).start("weakest")
        assert (table.game.practice.hands, table.game.practice.plan.indices) == (("6-7 any 4",), ())


def test_guests_play_on_while_the_host_practises_and_have_the_course_but_no_table(table):
    guest, learner = table.guest("Sam"), Perfect(table)
    learner.start("soft"), guest.do("deal")
    assert [spot["name"] for spot in guest.table["scene"]["spots"] if spot["hands"]] == ["Sam"]
    assert table.host.table["scene"]["stage"] is None and "practice" not in guest.table
    assert guest.ask(type="start_practice") == "Only the host can do that."
    assert guest.ask(type="course") is None and guest.result["next"]["drill"] == "hard"
    learner.asked(type="stop_practice")
    assert table.host.table["presence"] == "seated" and "practice" not in table.host.table


def test_a_newcomer_is_offered_the_first_step_once():
    for is_offered in (True, False):
        with open_game() as game:
            host = Sitting(game).host
            assert ("notice" in host.latest) == is_offered
            if is_offered:
                assert host.ask(type=host.latest["notice"]["offer"][1]) is None
                assert game.practice.kind == "first-hands" and not host.latest["notice"]["words"]


def test_the_course_in_the_terminal():
    keys = "\n\n" + "n\ns\nn\nh\nh\ns\nn\ns\nn\nd\nn\np\ns\ns\nn\nx\ns\nn\n" + "\n\nh\nq\nq\n"
    said = run("course", input=keys).stdout
    assert "Picture cards count 10" in said and "1  The game. Passed." in said
    assert "the house edge is 0.406%" in said and " of 10 right answers" in said
    steps = json.loads(run("course", "--json").stdout)["steps"]
    assert [(step["name"], step["passed"]) for step in steps] == [(s, s == "game") for s in STEPS]
    assert len(json.loads(run("course", "--json", "--count", "ko").stdout)["steps"]) == 5
    assert_refused(run("course", "7"), "is not a step")
    assert_refused(run("course", "--deals", "hard"), "stiff")
