"""Side bets at a table, in the save and in the report."""

import csv
import re
from dataclasses import replace
from io import StringIO
from random import Random

import pytest

from cutcard import Action, CutcardError
from cutcard.engine.rules import Rules
from cutcard.learning.jobs import grade_next
from cutcard.learning.report.replay import replay_steps
from cutcard.learning.report.report import read_report
from cutcard.table import betting, seating, side_betting
from cutcard.table.narration import round_summary
from cutcard.text.side_bets import parse_offers
from tests.playing import open_game
from tests.session.sitting import sitting
from tests.support import assert_refused, play_out, run

ALL = parse_offers("pairs=30/10/5 21+3 ladies")


def stakes(game):
    return {terms.name: cents for terms, cents in game.scene.spots[0].side_stakes.items()}


def test_stakes_stay_but_never_pass_the_main_bet_the_bankroll_or_a_new_paytable():
    with open_game(cards="K 9 8 9") as game:
        game.change(side_betting.set_offers, ALL)
        for _ in range(3):
            game.change(side_betting.add_chip, 0, "pairs", 1000)
        with pytest.raises(CutcardError, match="over the main bet"):
            game.change(side_betting.add_chip, 0, "pairs", 1000)
        game.change(side_betting.set_stake, 0, "ladies", "5")
        game.deal()
        with pytest.raises(CutcardError, match="Finish this round"):
            game.change(side_betting.take_back, 0)
        assert game.scene.spots[0].bankroll == 200_000 - 5500
        game.act(Action.STAND)
        assert stakes(game) == {"pairs": 2500, "ladies": 500}
        game.change(betting.set_bet, 0, 1000)
        assert stakes(game) == {"pairs": 1000, "ladies": 500}
        game.change(betting.set_bet, 0, 197_000 - 700)
        assert stakes(game) == {"pairs": 700}
        with pytest.raises(CutcardError, match="left in the bankroll"):
            game.change(side_betting.set_stake, 0, "21+3", "1")
        game.change(side_betting.change_offer, "pairs", "9/8/7")
        assert stakes(game) == {"ladies": 500}


def test_guests_place_their_own_and_only_the_host_offers():
    with sitting("8H 9 5 8S 9 K") as table:
        guest = table.guest("Gus")
        host_place, own = (spot["place"] for spot in guest.table["scene"]["spots"])
        assert "Only the host" in guest.ask(type="offer", name="pairs", paytable="")
        assert "not on offer" in guest.ask(type="side_chip", place=own, name="pairs")
        table.host.ask(type="offer", name="pairs", paytable="")
        assert "not your seat" in guest.ask(type="side_chip", place=host_place, name="pairs")
        guest.ask(type="side_bet", place=own, name="pairs", amount="$2")
        table.host.ask(type="hint")
        assert "Pairs costs 6.11%" in table.host.result
        guest.do("deal")
        table.host.do("deal")
        words = [frame["words"] for frame in guest.table["frames"] if frame["kind"] == "side_bets"]
        assert words == ["Gus: Mixed pair! Pairs wins $12."]


def test_a_saved_game_resumes_retells_reports_and_exports_them():
    rng, kept = Random(1), []
    with open_game(Rules.parse("CSM")) as game:
        game.change(side_betting.set_offers, ALL)
        for name in ("ladies", "pairs", "21+3"):
            game.change(side_betting.set_stake, 0, name, "1.25")
        while len(kept) < 25 or not game.table.play:
            play_out(game, lambda scene: rng.choice(scene.legal))
            kept += [game.table.last] if game.table.last else []
            game.deal()
        game.change(side_betting.set_offers, ())
        before = game.table
    with open_game() as game:
        assert replace(game.table, version=0) == replace(before, version=0)
        assert all(
            game.save.history.round(each.number) == each and replay_steps(each) for each in kept
        )
        while grade_next(game.save):
            pass
        report = read_report(game.save.grades, "Player")
    assert sum(cents for _, cents, _ in report.parts[:-1]) == report.result
    assert report.result == before.players["Player"].bankroll - 200_000
    assert report.side_bets == sum(w.net for each in kept for w in each.seats[0].side_bets)
    assert report.by_side_bet["ladies"].expected == pytest.approx(-0.25 * 125 * len(kept), rel=0.02)
    exported = list(csv.DictReader(StringIO(run("history", "--csv").stdout)))
    assert exported[0]["side_bets"] == "21+3:1.25 ladies:1.25 pairs:1.25"
    assert round(100 * sum(float(row["side_net"]) for row in exported)) == report.side_bets


def test_at_the_plain_table():
    options = ["play", "--plain", "--cards", "QH AS QH KD", "--side-bets"]
    said = run(*options, "pairs ladies", input="ladies 2\n21+3 1\npairs 30\nodds\nn\nx\n").stdout
    for words in (
        "not on offer",
        "over the main bet",
        "1,000 to 1",
        "Ladies wins $2,000",
        "$3,975",
    ):
        assert words in said
    assert_refused(run(*options, "pairs:5"), "has a stake")


def test_stakes_outlast_new_company_and_unvalued_ones_claim_no_value():
    with open_game(players=["Zoe"], cards="K 9 8 9") as game:
        game.change(side_betting.set_offers, ALL)
        game.change(side_betting.set_stake, 0, "ladies", "5")
        game.change(seating.arrange, ["Zoe", "Yan"], 0)
        assert stakes(game) == {"ladies": 500}
        game.deal()
        play_out(game, lambda _: Action.STAND)
        lines = read_report(game.save.grades, "Zoe").side_bet_lines
    assert lines == ["Ladies won 0 of 1: -$5 on $5 staked."]


def test_a_side_bets_win_is_told_as_part_of_the_rounds_result():
    with sitting("K K Q K") as table:
        table.host.do("deal"), table.host.do("act", place=0, action="stand")
        assert round_summary(table.game.scene) == "Player breaks even on the round."
    with sitting("K K Q K") as table:
        table.host.ask(type="offer", name="ladies", paytable="")
        table.host.ask(type="side_bet", place=0, name="ladies", amount="5")
        table.host.do("deal"), table.host.do("act", place=0, action="stand")
        said = round_summary(table.game.scene, ["Player"], names_hits=True)
        assert re.search(r"Ladies wins (\$\d+)\. In all, Player wins \1\.$", said)
