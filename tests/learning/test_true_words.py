"""The coach, the drills and the report say only what is true at this table."""

import re
import sqlite3
from contextlib import closing
from fractions import Fraction
from itertools import product
from math import floor, trunc
from pathlib import Path

import pytest

import cutcard
from cutcard import Action, Rules, analyze, replay
from cutcard.analysis.pausable import finished
from cutcard.folders import save_path
from cutcard.learning import jobs
from cutcard.learning.coach import remarks
from cutcard.learning.coach.plan_words import overbet_words
from cutcard.learning.drills.drill import make_question
from cutcard.planning.in_force import worked_out
from cutcard.strategy.chart import Chart
from cutcard.strategy.plan import Plan
from cutcard.strategy.true_count import Counting, Rounding
from cutcard.table import betting
from cutcard.table.preferences import CoachMode, Standard
from tests.learning.test_plans import planned, report, stand
from tests.playing import open_game
from tests.session.sitting import sitting
from tests.support import advice_on, play_out, run


@pytest.mark.parametrize(
    ("rules", "named", "missing"),
    [
        ("classic", None, "urrender"),
        ("classic", "i18+fab4", "urrender"),
        ("NINS", None, "nsur"),
        ("SP1", "i18", "plit"),
        ("ND LS", None, "ouble"),
    ],
)
def test_only_moves_that_the_table_allows_are_taught(rules, named, missing, tmp_path):
    (plan := tmp_path / "p.toml").write_text(f'indices = "{named}"' if named else "walk = 5")
    drill = run(
        "drill", "indices", "--rules", rules, "--plan", plan, "--seed", 1, "--questions", 60,
        input="s\nx\n" * 60,
    )  # fmt: skip
    assert drill.stdout.count("The count was") == 60 and missing not in drill.stdout
    with sitting(rules=rules) as table:
        planned(table.game, indices=named)
        table.host.ask(type="plan")
        assert table.host.result["indices"] and missing not in str(table.host.result)
        assert ("Fab 4" in table.host.result["heading"]) == ("LS" in rules)


def test_a_replay_has_every_stake_and_they_add_up():
    with sitting("A A K K A A K 9") as table:
        for number in (1, 2):
            table.host.do("deal")
            table.host.do("act", place=0, action="insure")
            table.host.ask(type="replay", round=number)
            last = table.host.result[-1]
            stakes = [(each["bet"], each["net"]) for each in last["hands"] + last.get("wagers", [])]
            assert stakes == [[(2500, 0), (1250, 2500)], [(2500, 3750), (1250, -1250)]][number - 1]
    for cards, result in (("A A K K", "+$25"), ("K A 9 9", "-$12.50")):
        actions = "insure" if cards[0] == "A" else "insure stand"
        shown = run("replay", "--cards", cards, "--actions", actions).stdout
        assert re.search(rf"insurance \$12.50.* {re.escape(result)}\n", shown)


@pytest.mark.parametrize(
    ("rules", "cards", "made", "said", "unsaid"),
    [
        ("", "5 T 5 7", "double", "Doubling stakes", "plit"),
        ("", "9 7 9 T", "double", "Doubling stakes", "plit"),
        ("", "9 7 9 T", "hit", "bust 18", "plit"),
        ("", "5 T 5 7", "split", "Splitting stakes", "oubl"),
        ("LS", "T 7 5 T", "surrender", "Surrendering gives up", "plit"),
        ("", "6 5 5 T", "hit", "To hit leaves one bet", "plit"),
        ("H17 LS NINS", "8 A 8 7", "split", "Splitting stakes", "better as one"),
        ("ENHC NINS", "T A 6", "stand", "nine times in ten", "four times"),
        ("ES NINS", "T A 6 7", "decline", "nine times in ten", "four times"),
        ("ES NINS", "T A T 7", "surrender", "more than half", "nsurance"),
    ],
)
def test_the_reason_speaks_of_the_move_that_was_made(rules, cards, made, said, unsaid):
    advice = advice_on(replay(rules, cards), Standard.BASIC)
    for words in (remarks.review(advice, Action(made)), remarks.warning(advice, Action(made))):
        assert said in words and unsaid not in words


def test_so_does_a_drills():
    said = run("drill", "pairs", "--seed", 1, "--questions", 40, input="d\n" * 40).stdout
    wrong = [line for line in " ".join(said.split()).split("Your move?") if "Not quite" in line]
    assert len(wrong) > 25 and all("Doubling" in line for line in wrong)


def test_a_fault_of_ones_own_chart_gets_no_made_up_reason():
    rows = analyze().chart.rows
    plan = Plan(chart=Chart({**rows, "H12": ("S",) * 10}))
    hint = remarks.hint(advice_on(replay("", "T T 2 7"), Standard.BASIC, plan))
    basics = finished(jobs.basic_strategy(Rules()))
    drilled = make_question(
        "hard", worked_out(plan, Rules()), ("hard", "H12 T"), 1, basics
    ).explanation
    assert all("own chart's move. The best chart says hit" in each for each in (hint, drilled))


@pytest.mark.parametrize(("cards", "better"), [("6 5 5 T", "Doubling"), ("8 6 8 T", "Splitting")])
def test_a_hint_names_a_better_move_that_cannot_be_afforded(cards, better):
    said = run("play", "--cards", cards, "--buy-in", 30, input="n\nc\n").stdout
    assert f"{better} is better, but your bankroll cannot afford" in " ".join(said.split())


def test_under_a_charlie_rule_the_chart_itself_goes_by_the_number_of_cards():
    advice = advice_on(replay("5CC", "2 6 3 T 4 4", "hit hit"), Standard.BASIC)
    assert remarks.hint(advice).startswith("Hit. One more card that does not bust wins.")
    assert advice.charted is Action.HIT and not advice.accepts(Action.STAND)


def test_no_count_builds_where_every_round_is_shuffled():
    assert "no indices to drill" in run("drill", "indices", "--rules", "6D CSM").stderr
    with open_game(rules=Rules.parse("CSM")) as game:
        hint = planned(game, ramp="0:$25,2:$100").hint()
    assert "never builds" in hint and "$100" not in hint


def test_a_bet_a_little_over_the_plan_gets_no_empty_warning():
    assert not overbet_words(2501, 2500) and "1.2 times" in overbet_words(3000, 2500)


def test_the_page_makes_no_promise_about_the_chart():
    assert "never marked" not in (Path(cutcard.__file__).parent / "page/index.html").read_text()


def test_the_footers_sum_comes_out():
    with sitting(seed=3) as table:
        table.game.change(betting.set_bet, 0, 500)
        for _ in range(150):
            table.game.deal(), play_out(table.game), table.host.ask(type="prefer", sound=False)
            count = table.host.table["scene"]["count"]
            shown = count["decks"] if isinstance(count["decks"], str) else f"{count['decks']:.1f}"
            assert floor(Fraction(count["running"]) / Fraction(shown)) == count["true"]
    whole = {"floor": floor, "truncate": trunc, "round": lambda x: floor(x + Fraction(1, 2))}
    for rounding, running, unseen in product(Rounding, (-13, -2.5, 0, 5, 7), range(1, 200)):
        decks = (counting := Counting(rounding=rounding)).decks_words(running, unseen, Rules())
        true = whole[rounding](Fraction(running) / Fraction(decks))
        assert true == counting.true_count(running, unseen, Rules())
        assert abs(float(decks) - unseen / 52) < 0.1


@pytest.mark.parametrize(
    ("first", "then", "right"),
    [(Standard.BASIC, Standard.PERFECT, 1), (Standard.PERFECT, Standard.BASIC, 0)],
)
def test_each_move_is_graded_by_the_standard_that_it_was_made_under(first, then, right):
    # The chart stands on 10,2 against a 4, and the best move is to hit.
    with open_game(players=["Player", "Player"], cards="T T 4 2 2 7 T") as game:
        game.prefer(standard=first)
        game.deal(), game.act(Action.STAND)
        game.prefer(standard=then)
        game.act(Action.STAND)
        assert report(game).accuracy["H12"]["4"] == (1, 2)
        assert [each.number for each in report(game).costliest] == [right]


GOOD_SHOE = "2 3 4 5 6 6 " + "K 9 Q 8 " * 3


def test_an_overbet_is_listed_with_its_risk():
    with open_game(cards=GOOD_SHOE, rules=Rules.parse("1D")) as game:
        coach = planned(game, ramp="0:$25")
        game.prefer(coach=CoachMode.REVIEW)
        game.deal(), stand(game), game.change(betting.set_bet, 0, 20_000)
        risk = "8 times your plan raises any risk of ruin: 5% would become 69%"
        assert risk in coach.check_bets(sits_out=False)[1]
        game.deal(), stand(game)
        assert "$0" not in (found := report(game)).betting_words
        assert "1 was over your plan" in found.betting_words
        assert found.to_dict()["wrong_bets"] == [
            {"round": 2, "staked": 200, "planned": 25, "cost": 0, "left_the_shoe": False}
        ]


@pytest.mark.parametrize(("ramp", "stake"), [("0:$25,2:$100", 10_000), ("0:$25,2:0", 0)])
def test_leaving_a_shoe_is_graded_as_a_bet_is(ramp, stake):
    with open_game(cards=GOOD_SHOE, rules=Rules.parse("1D")) as game:
        coach = planned(game, ramp=ramp)
        game.prefer(coach=CoachMode.REVIEW)
        game.deal(), stand(game)
        edge, said = analyze("1D", game.table.shoe.seen).ev, coach.leave_the_shoe()
        assert said.startswith(
            "Leaving was not your plan: bet $100" if stake else "Leaving was right"
        )
        assert not coach.leave_the_shoe(), "a fresh shoe is no bet"
        assert report(game).betting[:3] == (2, 1 + (not stake), round(stake * edge)) and edge > 0


def test_leaving_that_the_report_would_mark_is_warned_of():
    with open_game(cards="K 9 Q 8 " * 3, rules=Rules.parse("1D")) as game:
        coach = planned(game, ramp="0:$25,2:$100")
        game.prefer(coach=CoachMode.WARN)
        game.deal(), stand(game)
        assert "To leave anyway" in coach.leave_the_shoe()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE side_bets SET net = net + 64000",
        "UPDATE side_bets SET bet = bet * 100",
        "UPDATE side_bets SET expected = 1e9",
        "UPDATE side_bets SET name = 'pairt'",
        "UPDATE side_bets SET hit = coalesce(hit || 'x', 'mixed pair')",
        "DELETE FROM side_bets",
    ],
)
def test_a_damaged_side_bet_is_reported_and_skews_no_sum(damage):
    run("play", "--side-bets", "pairs", "--rules", "simple", input="pairs 5\n" + "n\ns\n" * 4)
    with open_game() as game:
        stand(game)
        whole, [first] = report(game), game.save.history.round(1).seats[0].side_bets
    with closing(sqlite3.connect(save_path())) as database, database:
        database.execute(f"{damage} WHERE round = 1")
    with open_game() as game:
        found = report(game)
    assert "Round 1 is damaged" in found.summary and found.result == whole.result
    assert (found.side_bets, [*found.by_side_bet]) == (whole.side_bets - first.net, ["pairs"])
    assert found.by_side_bet["pairs"].staked == whole.by_side_bet["pairs"].staked - 500
