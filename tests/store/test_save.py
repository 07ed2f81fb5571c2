from random import Random

import pytest

from cutcard import CutcardError, Rules, replay
from cutcard.folders import save_path
from tests.playing import open_game
from tests.support import (
    assert_refused,
    play_out,
    play_some,
    random_rules,
    run,
    run_process,
    saved_rounds,
)


def test_the_table_is_the_same_after_every_restart():
    rng, left = Random(2), None
    for _ in range(150):
        with open_game(players=["Zoë", "O'Neil; --", "Zoë"]) as game:
            assert left is None or game.table == left
            if rng.random() < 0.1:
                game.change_rules(random_rules(rng))
            game.act(rng.choice(game.scene.legal)) if game.scene.in_play else game.deal()
            left = game.table
    for name, player in left.players.items():
        seats = [seat for r in saved_rounds() for seat in r.seats if seat.bet.owner == name]
        assert player.bankroll == 200_000 + sum(seat.net for seat in seats)


def test_a_kept_round_can_be_played_again():
    play_some(20)
    records = saved_rounds()
    assert [record.number for record in records] == list(range(1, 21))
    for record in records:
        again = replay(record.rules, record.cards, [move.action for move in record.moves])
        assert again.to_dict() == record.view(again.shoe).to_dict()


def test_a_later_engine_does_not_rewrite_a_result(monkeypatch):
    play_some()
    before = saved_rounds()
    monkeypatch.setattr("cutcard.engine.settlement.winnings", lambda *_: 1)
    with open_game() as game:
        assert game.scene.round.seats == before[-1].seats
    assert saved_rounds() == before


def test_a_second_game_is_turned_away_but_history_can_be_read():
    with open_game() as game:
        game.deal()
        play_out(game)
        assert_refused(run_process("play"), "Another Cutcard game")
        assert len(saved_rounds()) == 1
    assert run("play").returncode == 0


def test_a_home_that_is_not_a_folder(home):
    home.write_text("")
    assert_refused(run("play"), "Cannot use the save")


def test_a_full_disk_stops_the_move():
    with open_game(players=["Ann"]) as game:
        game.save.database.run("PRAGMA max_page_count = 1")  # no more than it has now
        with pytest.raises(CutcardError, match="disk is full"):
            for _ in range(500):
                before = game.table
                game.act(game.scene.legal[-1]) if game.scene.in_play else game.deal()
        assert game.table == before
    with open_game() as game:
        assert game.table == before


def test_a_new_name_keeps_the_bankroll_and_the_history():
    play_some()
    with open_game(players=["Player", "Bob"]) as game:
        bankroll = game.table.players["Player"].bankroll
        with pytest.raises(CutcardError, match="taken"):
            game.rename("Player", "bob")
        game.rename("Player", " Ann ")
        renamed = game.table
    with open_game() as game:
        assert game.table == renamed and game.scene.spots[0].bankroll == bankroll
    assert {record.seats[0].bet.owner for record in saved_rounds()} == {"Ann"}


def test_starting_afresh_keeps_a_copy():
    play_some()
    with open_game(Rules(decks=2)) as game:
        game.start_afresh()
    with open_game() as game:
        assert (game.scene.spots[0].bankroll, game.scene.rules.decks) == (200_000, 2)
    [copy] = save_path().parent.glob("cutcard-*")
    assert (len(saved_rounds()), len(saved_rounds(copy))) == (0, 3)
