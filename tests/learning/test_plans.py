"""A plan at the table."""

from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest

from cutcard import Action, CutcardError, Rules, Shoe, analyze, shuffle
from cutcard.analysis.pausable import finished
from cutcard.importing.plan_options import overridden
from cutcard.learning.coach.plan_words import NOT_READY
from cutcard.learning.drills.counting_drills import bet_question, true_count_question
from cutcard.learning.jobs import grade_next
from cutcard.learning.report.report import read_report
from cutcard.planning.bets import advise_bet
from cutcard.planning.simulate import read_options
from cutcard.session.plan_page import coaching_to_study
from cutcard.simulation import round_kernel
from cutcard.simulation.blocks import Block
from cutcard.simulation.card_kinds import KINDS
from cutcard.simulation.levels import WALKED, WATCHED
from cutcard.simulation.lookups import TENTHS
from cutcard.simulation.setup import Setup
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.strategy.limits import Limits
from cutcard.table import betting, seating
from cutcard.table.preferences import HOST, CoachMode, Standard
from cutcard.workers.thread import cached_indices
from tests.playing import Coach, open_game, questions
from tests.support import assert_refused, play_out, run, with_long


def planned(game, **options):
    game.edit_plan(**options)
    return Coach(game)


def work_out_indices(game):
    key = game.coaching().awaits
    game.with_indices(key, finished(cached_indices(key)))


def stand(game):
    while game.table.play:
        game.play_bots() or game.act(Action.STAND)


def report(game):
    while grade_next(game.save):
        pass
    return read_report(game.save.grades, "Player")


@pytest.mark.parametrize(
    "options",
    with_long(
        [{"count": "hi-lo", "ramp": "0:1,1:2,2:2x3,4:3x5", "enter_at": 1, "leave_at": -2}],
        {"count": "zen", "ramp": "-2:0,-1:$15,2:$50,4:2x$400", "limits": "15-300"},
        {"count": "ko", "ramp": "-20:1,-8:2,-2:2x4", "leave_at": -26},
    ),
    ids=lambda options: options["count"],
)
def test_following_the_coach_makes_the_simulators_bets_and_moves(options, soak):
    options |= {"rules": "classic", "indices": "all", "walk": 0}
    plan, _ = read_options(options)
    log = np.zeros((soak(150, 500), round_kernel.LOG_CARDS + 416), np.int16)
    Block(Setup.of(plan), 1, 2, len(log), 1, log).play()
    with open_game(seed=1, terms=lambda table: betting.set_buy_in(table, "10M")) as game:
        coach, seen, deviations, bets = planned(game, **options), (), 0, set()
        work_out_indices(game)
        for _, row, result, first_place, size, *kinds in log.tolist():
            if first_place == 1 and seen:  # the simulator has a fresh shoe, and not for no reason
                assert len(seen) >= 233 or advise_bet(game.table, game.plan(), "Player").leaves
                seen = ()
            cards = tuple(KINDS[kind] for kind in kinds[:size])
            game.table = replace(game.table, shoe=Shoe(cards + KINDS, seen=seen))
            advice, count = advise_bet(game.table, game.plan(), "Player"), row - LARGEST_COUNT
            units = plan.units_at(count) if row < WATCHED else 0
            assert row < WALKED and not advice.leaves
            assert advice.bet.cents == round(units * plan.cents_a_unit)
            bets.add(advice.bet)
            # The simulator deals a round that is sat out to someone who plays the same way.
            hands, cents = advice.bet if units else (1, 10_000)
            while len(game.table.places) != hands:
                is_short = len(game.table.places) < hands
                game.change(seating.add_hand if is_short else seating.drop_hand, 0)
            for place in game.table.places:
                game.change(betting.set_bet, place.number, cents)
            game.deal()
            while view := game.table.play and game.scene.round:
                hint = coach.hint().split(".")[0].lower()
                move = Action("insure" if hint == "take even money" else hint)
                deviations += move is not analyze().chart.move(view)
                game.act(move)
            last, seen = game.table.last, seen + cards
            assert last.cards == cards
            assert sum(seat.net for seat in last.seats) * TENTHS == result * cents
    assert deviations > soak(2, 10) and len(bets) >= 3


@pytest.mark.long
def test_the_coach_teaches_this_tables_indices_and_says_when_it_has_none_yet():
    with open_game(Rules.parse("H17"), cards="6 A 5 7 K") as game:
        game.prefer(standard=Standard.INDICES)
        coach = Coach(game)
        game.deal(), game.act(Action.DECLINE)
        assert NOT_READY in coach.hint()
        work_out_indices(game)
        assert coach.hint().startswith("Double.") and NOT_READY not in coach.hint()


def test_a_hint_names_the_index_that_decided_it():
    said = run("play", "--rules", "LS", "--learn", "indices", "--cards", "T T 5 7", input="n\nc\n")
    assert "but your index says hit. Index: surrender from 0; Hi-Lo is at -1." in said.stdout


def test_a_zen_player_is_coached_and_drilled_on_zen():
    with open_game(cards="T 3 2 7") as game:
        game.prefer(standard=Standard.INDICES, count_system="Zen")
        game.deal()
        assert NOT_READY in Coach(game).hint()
        work_out_indices(game)
        assert "Index: stand from +2; Zen is at 0." in Coach(game).hint()
        asked = [*islice(questions("indices", coaching_to_study(game, HOST).plan), 200)]
    assert all(question.prompt.startswith("The Zen true count") for question in asked)
    assert any("Insure at +5 or more" in question.explanation for question in asked)


def test_a_round_dealt_before_its_indices_came_is_not_marked_against_them():
    with open_game(cards="4 5 5 4 6 6 " * 3 + "T 3 2 7 K " * 2) as game:
        planned(game, count="zen", indices="top20", rules="classic")
        for _ in range(3):
            game.deal(), stand(game)
        for is_late in (True, False):
            game.deal()
            if is_late:
                work_out_indices(game)
            game.act(Action.HIT)  # as the chart says, against the index and this shoe's best
            stand(game)
        assert report(game).accuracy["H12"]["3"] == (1, 2)


def test_bets_are_hinted_held_back_graded_and_never_regraded():
    with open_game(cards="2 3 4 5 6 6 " + "K 9 Q 8 " * 3, rules=Rules.parse("1D")) as game:
        coach = planned(game, ramp="0:$10,2:2x$50")
        assert coach.hint().startswith("Bet $10. The Hi-Lo true count is 0. Your ramp goes")
        game.prefer(coach=CoachMode.WARN)
        assert coach.check_bets(sits_out=False)[1].startswith("Bet $10 instead?")
        assert coach.check_bets(sits_out=False) == (True, "")
        game.change(betting.set_bet, 0, 1000)
        game.deal(), stand(game)
        assert coach.hint().startswith("Bet 2 hands of $50.")
        edge = analyze("1D", game.table.shoe.seen).ev
        game.deal([HOST]), stand(game)
        assert [seat.bet.owner for seat in game.table.last.seats] == ["Bot 1"]
        planned(game, ramp="0:0,30:1")
        assert report(game).betting[:3] == (2, 1, round(10_000 * edge)) and edge > 0


def test_without_a_ramp_bets_are_not_graded():
    with open_game(seed=1) as game:
        game.deal(), play_out(game)
        assert report(game).betting_words == ""


def test_limits_bound_the_opening_bet_alone_and_set_the_chips_and_who_is_broke():
    def terms(table):
        return betting.set_buy_in(betting.set_limits(table, Limits(1500, 4000)), 90)

    with open_game(cards="6 K 5 K 2", terms=terms) as game:
        assert game.table.chips == (1500, 3000, 6000, 12_000)
        for cents, cause in ((1499, "minimum of \\$15"), (4001, "maximum of \\$40")):
            with pytest.raises(CutcardError, match=cause):
                game.change(betting.set_bet, 0, cents)
        game.change(betting.step_bet, 0, 10_000)
        game.deal(), game.act(Action.DOUBLE)
        assert game.table.players["Player"].bankroll == 1000 and game.scene.spots[0].can_buy_in
        game.change(betting.buy_in, "Player")
        assert (game.scene.spots[0].bankroll, game.scene.spots[0].bet) == (10_000, 1500)


def test_a_plan_is_remembered_with_its_table_and_changes_no_bankroll(tmp_path):
    (plan := tmp_path / "p.toml").write_text('limits = "50-500"\nramp = "0:$50"\nbankroll = 9000')
    assert "Bankroll: $9,000" in run("play", "--plan", plan).stdout
    said = run("play", "--buy-in", 500, "--player", "Player", "--player", "Bo", input="c\n").stdout
    for words in ("Limits: $50-$500", "of Player: $9,000", "of Bo: $500", "Bo: Bet $50."):
        assert words in said
    assert_refused(run("play", "--buy-in", 49), "from $50 to $10,000,000")


def test_hands_are_side_by_side_and_the_last_place_stays_last():
    def order(game):
        return "".join(place.player[0] for place in game.table.places)

    with open_game(seed=1, bots=2) as game:
        game.change(seating.add_hand, 0)
        assert order(game) == "PPBB"
        game.change(seating.take_place, "2")
        assert order(game) == "BPPB"
        game.change(seating.take_place, "last")
        game.change(seating.add_bot)
        game.change(seating.add_hand, game.table.places[-1].number)
        game.change(seating.add_bot)
        assert order(game) == "BBBBPPP"
        game.deal(), stand(game)
        game.fresh_shoe()
        assert not game.table.shoe.seen and game.scene.round is None


def test_a_plan_changed_in_a_round_takes_effect_at_the_next_deal():
    with open_game(cards="T 2 3 T 5 5 5 " * 2) as game:
        coach = planned(game, indices=["insurance,A,3,insure,decline"])
        game.deal()
        planned(game, indices=["13,2,5,stand,hit"])
        assert coach.hint().startswith("Stand.")
        stand(game)
        game.table = replace(game.table, shoe=shuffle("classic", top="T 2 3 T"))
        game.deal()
        assert coach.hint().startswith("Hit.")


def test_the_bot_that_plays_a_round_sat_out_leaves_when_the_player_bets():
    with open_game(seed=1) as game:
        for passing in ([HOST], [HOST], []):
            game.deal(passing), stand(game)
            assert len(game.table.last.seats) == 1
        assert not game.table.has_bots


def test_leaving_a_good_shoe_is_held_back_once_and_a_bet_is_for_every_hand():
    with open_game(cards="2 3 4 5 6 6", rules=Rules.parse("1D")) as game:
        coach = planned(game, ramp="0:1,2:2x4", leave_at=-3)
        game.prefer(coach=CoachMode.WARN)
        game.deal(), stand(game), game.change(seating.add_hand, 0)
        game.bet(betting.set_bet, 0, 10_000)
        assert coach.check_bets(sits_out=False) == (True, "")
        assert "To leave anyway" in coach.leave_the_shoe() and game.table.shoe.seen
        assert not coach.leave_the_shoe() and not game.table.shoe.seen


def test_a_count_that_starts_below_the_leaving_count_does_not_leave_every_shoe():
    with open_game(seed=1) as game:
        coach = planned(game, ramp="0:1", leave_at=-3)
        game.prefer(count_system="KO")
        game.deal(), stand(game), planned(game, ramp="0:2")
        assert coach.hint().startswith("Bet $50.")


def test_the_drills_leave_and_judge_the_decks_as_the_plan_does():
    plan, _ = read_options({"ramp": "0:1,2:4", "leave_at": -1, "deck_estimate": "whole"})
    assert bet_question("-1", plan, Rules(), Random(1)).answer == 0
    assert (
        "÷ 2 is"
        in true_count_question("true-count", "1.5", plan.counting, Rules(), Random(1)).explanation
    )


def test_options_are_checked_against_the_saved_table_and_resume_its_hand(tmp_path):
    (plan := tmp_path / "p.toml").write_text('risk = "0.00000001%"')
    run("play", "--limits", "1-100", "--plan", plan)
    with open_game() as game:
        while not game.table.play:
            game.deal()
    assert run("play", "--buy-in", 3, "--place", "last").returncode == 0


def test_another_count_beside_a_plan_does_not_take_its_indices():
    own = {"count": "zen", "indices": ["insurance,A,5,insure,decline"]}
    assert overridden(own, {"count": "ko"})[0]["indices"] == "top1"
    assert overridden(own, {"count": "ZEN"}) == (own, [])
    kept, [note] = overridden(own, {"rules": "2D"})
    assert kept == own | {"indices_for": "classic"} and "--indices top1 " in note


@pytest.mark.parametrize("decks", [1, 2, 6])
def test_the_bet_drill_asks_at_several_depths(decks):
    (plan, _), rng = read_options({"count": "zen", "ramp": "0:1,2:2,4:4,6:8"}), Random(1)
    trays = {bet_question(item, plan, Rules(decks=decks), rng).tray for item in "2345" * 10}
    assert len(trays) >= 3
