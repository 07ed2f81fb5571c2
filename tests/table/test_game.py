from random import Random

import pytest

from cutcard import Action, CutcardError, Rules
from cutcard.folders import save_path
from cutcard.table import betting
from cutcard.table.players import parse_name
from tests.playing import open_game
from tests.support import play_out


def lose_all_but(game, cents):
    """Needs the cards K K 6 K on top."""
    game.change(betting.set_bet, 0, 200_000 - cents)
    game.deal()
    game.act(Action.STAND)


def test_a_new_player_has_2000_and_bets_25():
    with open_game() as game:
        [spot] = game.scene.spots
        assert (spot.name, spot.bankroll, spot.bet) == ("Player", 200_000, 2500)


def test_no_split_or_double_without_the_money():
    with open_game(cards="K K 6 K  8 6 8 9") as game:
        lose_all_but(game, 1600)
        game.change(betting.set_bet, 0, 1000)
        game.deal()
        assert game.scene.legal == ("hit", "stand")
        assert "bankroll" in game.scene.refusals[Action.SPLIT]


def test_the_opening_bet_stays_after_a_double():
    with open_game(cards="6 6 5 K 9 K") as game:
        game.deal()
        game.act(Action.DOUBLE)
        assert (game.scene.spots[0].bankroll, game.scene.spots[0].bet) == (205_000, 2500)


def test_a_bet_is_limited_by_the_owners_other_seats():
    with open_game(players=["Ann", "ann", "Bob"]) as game:
        with pytest.raises(CutcardError, match=r"more than the \$1,975"):
            game.change(betting.set_bet, 0, 200_000)
        game.change(betting.set_bet, 2, 200_000)
        assert [spot.name for spot in game.scene.spots] == ["Ann", "Ann", "Bob"]


def test_a_broke_player_buys_in_and_it_is_recorded():
    with open_game(cards="K K 6 K") as game:
        with pytest.raises(CutcardError, match="under"):
            game.change(betting.buy_in, "Player")
        lose_all_but(game, 0)
        with pytest.raises(CutcardError, match="buy in"):
            game.deal()
        game.change(betting.buy_in, "Player")
        assert (game.scene.spots[0].bankroll, game.scene.spots[0].bet) == (200_000, 2500)
        assert [row[0] for row in game.save.database.run("SELECT cents FROM buy_ins")] == [
            200_000
        ] * 2


def test_new_rules_wait_for_the_round_then_start_a_fresh_shoe():
    with open_game(cards="5 6 4 K K") as game:
        game.deal()
        game.change_rules(Rules(decks=2))
        assert game.scene.rules.decks == 6
        game.act(Action.STAND)
        assert game.scene.count() == (0, 0, 104)
        assert game.deal()[0].kind == "shuffle"


def test_a_result_does_not_show_before_its_cards():
    with open_game(cards="K 6 K K K") as game:
        game.deal()
        frames = game.act(Action.STAND)
        assert [frame.kind for frame in frames] == ["move", "reveal", "card", "settle"]
        assert [f.scene.spots[0].bankroll for f in frames] == [197_500] * 3 + [202_500]
        assert [f.scene.count().running for f in frames] == [-1, -2, -3, -3]


def test_one_deck_seven_seats_plays_on_from_the_discards():
    rng, kinds = Random(1), []
    with open_game(Rules.parse("1D PEN95"), ["Ann"] * 7, seed=1) as game:
        for _ in range(40):
            kinds += [frame.kind for frame in game.deal()]
            while (scene := game.scene).in_play:
                kinds += [frame.kind for frame in game.act(rng.choice(scene.legal))]
            assert len(set(game.table.last.cards)) == len(game.table.last.cards)
            for place in game.table.places:
                game.change(betting.set_bet, place.number, 100)
    assert kinds.count("refill") > 5


def test_a_practice_game_repeats_and_saves_nothing(home):
    dealt = []
    for seed in (5, 5, 6):
        with open_game(seed=seed) as game:
            game.deal()
            play_out(game)
            dealt.append(game.table.last.cards)
    assert dealt[0] == dealt[1] != dealt[2]
    assert not home.exists()


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 25, "a\x1b[2J", "a\u202eb"])
def test_bad_names(name):
    with pytest.raises(CutcardError, match="name"):
        parse_name(name)


def test_a_refused_order_changes_neither_the_game_nor_its_save():
    with open_game(Rules.parse("simple")) as game:
        while not game.scene.in_play:
            game.deal()
        before = game.table, game.scene, save_path().read_bytes()
        for refused in (
            game.deal,
            lambda: game.act(Action.DOUBLE),
            lambda: game.rename("Player", "Ann"),
            lambda: game.change(betting.set_bet, 0, 500),
        ):
            with pytest.raises(CutcardError):
                refused()
            assert (game.table, game.scene, save_path().read_bytes()) == before
