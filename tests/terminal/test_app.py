from random import Random

import pytest

from cutcard import Rules
from cutcard.table import side_betting
from cutcard.table.preferences import CardStyle, Preferences, Speed
from cutcard.terminal.felt import TextFelt
from cutcard.text.side_bets import parse_offers
from tests.playing import open_game
from tests.terminal.screen import screens


def test_a_split_and_a_double_by_keys():
    with open_game(cards="8 6 8 K 3 K K 3") as game:
        dealt, split, done = screens(game, "2 enter", "P", "d s")
    assert "Split" in dealt and "Surrender" not in dealt and "Deal " not in dealt
    assert "Split" not in split and "$1,900" in split
    assert all(words in done for words in ("win +$100", "lose -$50", "$2,050", "Dealer  19"))


def test_an_illegal_key_says_why_and_changes_nothing():
    with open_game(cards="K 9 7 7") as game:
        [shown] = screens(game, "n p z")
        assert "Only two cards of the same value can split" in shown
        assert game.table.play.moves == ()


def test_card_styles_the_count_and_help():
    with open_game(cards="AH 9S 5D 7") as game:
        boxes, glyphs, text, hidden, help = screens(game, "n", "v", "v", "k", "question_mark")
    assert "╭─────╮" in boxes and "🂱" in glyphs and "AH" in text and "╭" not in text
    assert "true count" in text and "true count" not in hidden
    assert "Type a bet" in help


def test_a_typed_bet_stays_open_until_it_is_good():
    with open_game(seed=1) as game:
        refused, accepted = screens(game, "b 0 enter", "7 full_stop 5 enter")
        assert "at least $0.01" in refused and "$7.50" in accepted
        assert not game.scene.in_play


def test_players_and_rules_change_at_the_table():
    with open_game(seed=1) as game:
        [shown] = screens(game, "t [ b ] A comma B tab h 1 7 enter right 3")
        assert "[b]A" in shown and "DEALER HITS SOFT 17" in shown
        assert [spot.bet for spot in game.scene.spots] == [2500, 10_000]


def test_a_key_pressed_while_cards_move_only_hurries_them(monkeypatch):
    monkeypatch.setattr(Speed, "seconds_a_card", 600)
    with open_game(cards="K 9 7 7 K") as game:
        screens(game, "n h n", speed=Speed.SLOW)
        assert (game.table.last.number, game.scene.spots[0].bankroll) == (1, 197_500)
        assert not game.scene.in_play


@pytest.mark.parametrize("style", CardStyle)
@pytest.mark.parametrize("seats", [1, 3, 7])
def test_the_felt_always_fits_80_by_24(style, seats, soak):
    rng = Random(seats)
    with open_game(Rules(), ["Bartholomew Featherstone"] * seats, seed=seats) as game:
        for _ in range(soak(30, 120)):
            scene = game.scene
            lines = TextFelt(scene, Preferences(card_style=style), 0, 80, 19).draw().split()
            assert len(lines) <= 19 and {line.cell_len for line in lines} == {80}
            assert "Dealer" in "".join(line.plain for line in lines)
            legal = scene.legal
            game.act("split" if "split" in legal else rng.choice(legal)) if legal else game.deal()


def test_a_refusal_shows_under_a_question_of_two_lines():
    with open_game(players=["Bartholomew Featherstone"], cards="K A 6 9") as game:
        [shown] = screens(game, "n h")
    assert "blackjack?" in shown and "Answer the dealer's offer first" in shown


def test_with_the_count_hidden_the_shoe_is_only_a_picture():
    with open_game(cards="K 9 7 7") as game:
        shown, hidden = screens(game, "n", "k")
    assert "308" in shown and "308" not in hidden and "Shoe ━" in hidden


def test_even_money_is_one_result():
    with open_game(cards="A A K 9") as game:
        [shown] = screens(game, "n i")
    assert "win +$25" in shown and "Even money" in shown and "Insurance -" not in shown


def test_a_second_enter_does_not_go_through_a_form_to_the_deal(monkeypatch):
    monkeypatch.setattr("cutcard.terminal.held_keys.monotonic", lambda: 0)
    with open_game(seed=1) as game:
        screens(game, "b 5 enter+enter")
        assert (game.scene.spots[0].bet, game.table.version) == (500, 0)


def test_deal_shows_its_total_and_every_side_bet():
    with open_game(players=["Ann"] * 7, cards=f"{'K ' * 7}9 {'Q ' * 7}9") as game:
        game.change(side_betting.set_offers, parse_offers("all"))
        [shown] = screens(game, "5 6 right 7 7 n s s s s s s s")
    assert all(words in shown for words in ("Deal $195", "+$5 +$5", "+$10"))


def test_a_side_bet_that_follows_the_main_bet_down_is_told():
    with open_game() as game:
        game.change(side_betting.set_offers, parse_offers("all"))
        [shown] = screens(game, "5 5 5 5 5 minus")
    assert "Pairs is now $20" in shown


def test_a_plan_form_that_cannot_write_its_file_changes_nothing():
    with open_game() as game:
        limits, file = "down " * 7 + "5 minus 9", "down " * 3 + "n slash x full_stop t o m l"
        [shown] = screens(game, f"l {limits} {file} enter")
        assert "Cannot write" in shown and game.table.limits is None
