import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

from cutcard import CutcardError, analyze
from cutcard.engine.count import SYSTEMS
from cutcard.engine.hands import Hand
from cutcard.engine.rules import Rules
from cutcard.learning.course.answers import Answer, record_answer
from cutcard.learning.course.learner import Learner
from cutcard.learning.drills.catalog import drills_for
from cutcard.learning.drills.choosing import choose_item
from cutcard.learning.drills.questions import Question
from cutcard.learning.drills.scoring import score_words
from cutcard.store.opening import open_save
from cutcard.strategy.chart_rows import cell_move
from cutcard.strategy.plan import Plan
from cutcard.strategy.ramp import parse_ramp
from cutcard.strategy.true_count import Counting
from tests.playing import questions
from tests.support import assert_refused, run

ANN = Learner("Ann", Rules(), Plan(), {})


@pytest.fixture
def save():
    with open_save(None) as opened:
        yield opened


def test_score_and_streaks(save):
    for right, question in zip((True, True, False, True), questions("pairs"), strict=False):
        with pytest.raises(CutcardError):
            question.is_answered_by("insure")
        wrong = next(move for move in question.choices if move is not question.answer)
        assert question.is_answered_by(question.answer.key if right else wrong) is right
        record_answer(save, ANN, Answer("pairs", question, right, 1))
    [score] = save.scores.of("Ann").values()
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


def test_the_new_counting_answers_follow_from_the_cards_shown():
    for drill in ("tags", "cancelling", "full-table"):
        for question in islice(questions(drill, Plan(counting=Counting(SYSTEMS[6]))), 20):
            cards = [card for _, own in question.cards_shown for card in own]
            assert question.is_answered_by(str(sum(map(SYSTEMS[6].tag, cards))))
    for question in islice(questions("tray"), 50):
        running, (discarded, size) = int(re.search(r"[-+]?\d+", question.prompt)[0]), question.tray
        assert question.is_answered_by(str(running * 52 // (size - discarded)))


def test_a_payout_is_the_tables():
    seen = set()
    for question in islice(questions("payouts", rules=Rules.parse("6:5")), 20):
        own, dealers = (Hand(cards) for _, cards in question.cards_shown)
        ahead = (
            -1 if own.is_bust else 1 if dealers.is_bust else own.value.total - dealers.value.total
        )
        ahead = own.is_blackjack - dealers.is_blackjack or ahead
        pays = 1.2 if own.is_blackjack and ahead else (ahead > 0) - (ahead < 0)
        assert question.is_answered_by(str(pays * int(re.search(r"\d+", question.prompt)[0])))
        seen.add(pays)
    assert seen == {1.2, 1, 0, -1}


def test_no_count_of_a_deck_is_a_good_guess():
    counts = Counter(question.answer for question in islice(questions("countdown"), 150))
    assert len(counts) > 11 and max(counts.values()) < 22


def test_hard_hands_come_more_often_than_plain_ones_and_some_have_three_cards():
    asked = [*islice(questions("mixed"), 800)]
    often = Counter(question.item for question in asked)
    assert often["H16 T"] > 4 * max(often["H5 T"], often["H5 6"], often["H19 7"], 1)
    assert 80 < sum(len(question.hand) > 2 for question in asked) < 300
    rows = analyze().chart.rows
    for question in asked:
        legal = tuple(question.choices)
        assert question.answer is cell_move(rows, Hand(question.hand), question.upcard, legal)


def test_missed_and_slow_items_come_back_until_they_are_learnt(save):
    items, rng = [("decks", str(number)) for number in range(50)], Random(1)

    def asked():
        records = save.scores.records("Ann")
        return Counter(choose_item(items, records, {}, rng)[1] for _ in range(2000))

    def answer(item, right, seconds):
        record_answer(
            save, ANN, Answer("decks", Question("decks", item, "", 0, ""), right, seconds)
        )

    answer("1", False, 1), answer("2", True, 9), answer("3", True, 1)
    often = asked()
    assert often["1"] > 1.5 * often["2"] > 6 * often["3"]
    for _ in range(3):
        answer("1", True, 1)
    assert asked()["1"] < 70


@pytest.mark.parametrize("name", drills_for(Rules()))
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


def test_with_no_plan_the_bets_are_a_sound_ones():
    said = run("drill", "bets", "--seed", 1, "--questions", 12, input="1\n" * 12).stdout
    assert {"$10", "$120"} & {*re.findall(r"\$\d+", said)} and "0 of 12 right" in said
