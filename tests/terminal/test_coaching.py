import os

from cutcard.table.preferences import CoachMode, Speed
from tests.playing import open_game
from tests.support import run, run_process
from tests.terminal.screen import screens


def test_the_hint_key_works_with_the_coach_off():
    with open_game(cards="K K 5 9") as game:
        game.prefer(coach=CoachMode.OFF)
        edge, hint, after = screens(game, "c", "n c", "s", coached=True)
    assert "the house edge is 0.403%" in edge
    assert "Hit. The dealer's 10" in hint and "╭─────╮" in hint and "Hit." not in after


def test_the_form_turns_on_warnings():
    with open_game(cards="K K 5 9") as game:
        warned, done = screens(game, "o right enter n s", "s", coached=True)
    assert "Hit instead?" in warned and "lose -$25" in done


def test_reviews_and_another_count_in_plain_play():
    said = run(
        "play", "--cards", "K K 5 9", "--coach", "review", "--count", "ko", input="n\ns\n"
    ).stdout
    assert (
        "Coach: Player had 15 against a king. Standing cost $0.90. Better: hit." in said
        and "Running count -21." in said
    )


def test_a_surprise_check_of_the_count(monkeypatch):
    monkeypatch.setattr("cutcard.learning.coach.coach.CHECK_ONE_ROUND_IN", 1)
    with open_game(cards="K K 9 9") as game:
        game.prefer(count_checks=True)
        asked, answered = screens(game, "n s", "minus 2 enter")
    assert "Hi-Lo running count?" in asked and "Running count -2" not in asked
    assert "Right. The running count is -2. Player has 1 of 1 checks right." in answered
    assert asked.count("╭─────╮") == 4 and "Shoe" in asked and "308" not in asked


def test_play_goes_on_while_the_coach_is_not_ready(monkeypatch):
    monkeypatch.setattr("cutcard.workers.thread.ThreadWorker.take", lambda *_: None)
    with open_game(cards="K K 5 9") as game:
        game.prefer(coach=CoachMode.WARN)
        [shown] = screens(game, "n s")
        assert "not checked" in shown and game.table.last


def test_a_first_hint_needs_no_native_build(tmp_path):
    fresh = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    result = run_process("play", "--cards", "K K 5 9", input="n\nc\n", env=fresh)
    assert "getting ready" in result.stdout and "Hit. The dealer's 10" in result.stdout
    assert result.stderr == ""


def test_bots_follow_the_chart_at_both_terminal_tables():
    cards = "K 8 6 6 K 8 5 K 2 K K 9"
    with open_game(cards=cards, bots=2) as game:
        [shown] = screens(game, "n s", coached=True)
        assert [move.action for move in game.table.last.moves] == [
            "stand",
            "split",
            "double",
            "stand",
            "double",
        ]
    assert "Bot 2" in shown and "Deal" in shown
    assert "Bot 1 splits." in run("play", "--cards", cards, "--bots", 2, input="n\ns\n").stdout


def test_a_hint_asked_for_while_cards_move_is_given_when_they_land(monkeypatch):
    monkeypatch.setattr(Speed, "seconds_a_card", 600)
    with open_game(cards="K K 5 9") as game:
        [shown] = screens(game, "n c", speed=Speed.SLOW, coached=True)
    assert "Hit. The dealer's 10" in shown
