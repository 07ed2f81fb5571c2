import re
from collections import Counter
from random import Random

import pytest

from cutcard import CutcardError
from cutcard.engine.count import SYSTEMS
from cutcard.engine.rules import Rules
from cutcard.learning.drills.progress import choose_item, record_answer, score_words
from cutcard.learning.drills.questions import Question, drills_for
from cutcard.store.opening import open_save
from cutcard.strategy.plan import Plan
from cutcard.strategy.ramp import parse_ramp
from cutcard.strategy.true_count import Counting
from tests.playing import questions
from tests.support import assert_refused, run


@pytest.fixture
def scores():
    with open_save(None) as save:
        yield save.scores


def test_score_and_streaks(scores):
    for right, question in zip((True, True, False, True), questions("pairs"), strict=False):
        with pytest.raises(CutcardError):
            question.is_answered_by("insure")
        wrong = next(move for move in question.choices if move is not question.answer)
        assert question.is_answered_by(question.answer.key if right else wrong) is right
        record_answer(scores, "Ann", question, right, 1)
    [score] = scores.of("Ann").values()
    assert score_words(score).startswith("3 of 4 right") and score[3:] == (1, 2)


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.name)
def test_a_countdown_in_each_system(system):
    cards = (question := next(questions("countdown", Plan(counting=Counting(system))))).flashes
    assert 44 <= len(set(cards)) == len(cards) < 52
    assert question.is_answered_by(f"{sum(map(system.tag, cards)):+}")


def test_the_counting_answers_follow_from_what_is_shown():
    decks, true = questions("decks"), questions("true-count")
    for _ in range(50):
        discarded, size = (question := next(decks)).tray
        assert question.is_answered_by(str(round((size - discarded) / 26) / 2))
        running, left = map(float, re.findall(r"[-+]?\d+(?:\.5)?", (question := next(true)).prompt))
        assert question.is_answered_by(str(running // left))


def test_missed_and_slow_items_come_back_until_they_are_learnt(scores):
    items, rng = [str(number) for number in range(50)], Random(1)

    def asked():
        troubles = scores.troubles("Ann", "hard")
        return Counter(choose_item(troubles, items, rng) for _ in range(2000))

    def answer(item, right, seconds):
        record_answer(scores, "Ann", Question("hard", item, "", 0, ""), right, seconds)

    answer("1", False, 1), answer("2", True, 9), answer("3", True, 1)
    often = asked()
    assert often["1"] > 2 * often["2"] > 6 * often["3"]
    for _ in range(3):
        answer("1", True, 1)
    assert asked()["1"] < 70


@pytest.mark.parametrize("name", drills_for(Plan(), Rules()))
def test_each_drill_in_the_terminal(name):
    said = run(
        "drill", name, "--seed", 1, "--questions", 2, input="what\n" + "h\nx\n1\n" * 2
    ).stdout
    assert "'what' is not" in said and " of 2 right" in said
    assert re.search(rf"\({name}\)\n +\d of 2 right", run("drill").stdout)


def test_an_unknown_drill():
    assert_refused(run("drill", "poker"), "countdown")


@pytest.mark.parametrize("system", [SYSTEMS[0], SYSTEMS[1], SYSTEMS[4]], ids=lambda s: s.name)
def test_the_bet_follows_from_the_running_count_and_the_tray(system):
    plan = Plan(counting=Counting(system), ramp=parse_ramp("-1:0,0:$15,2:$50,4:2x$100"))
    drill, answers = questions("bets", plan), set()
    for _ in range(60):
        discarded, size = (question := next(drill)).tray
        running = int(re.search(r"count is ([-+]?\d+)", question.prompt)[1])
        count = running if system.imbalance else running * 52 // (size - discarded)
        bet = "2x$100" if count >= 4 else "50" if count >= 2 else "$15" if count >= 0 else "0"
        assert question.is_answered_by(bet) and not question.is_answered_by("3x100")
        answers.add(bet)
    assert len(answers) == 4


def test_the_bet_drill_needs_a_ramp():
    assert_refused(run("drill", "bets"), "needs a plan with a ramp")
