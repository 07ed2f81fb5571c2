"""A long history is read a span at a time."""

import subprocess
import tracemalloc
from dataclasses import replace

import pytest

from cutcard.folders import save_path
from cutcard.learning.jobs import grade_next
from cutcard.learning.report.report import read_report
from cutcard.store.opening import open_save
from tests.playing import open_game
from tests.support import COMMAND, play_out, play_some


def add_copies(save, rounds):
    record = save.history.round(1)
    with save.database.transaction():
        for number in range(save.history.last_number() + 1, rounds + 1):
            save.history.add(replace(record, number=number), {})


@pytest.fixture
def long_history():
    play_some(1)
    with open_save(save_path()) as save:
        add_copies(save, 3000)


def test_a_reader_that_has_stopped_holds_up_no_move_and_a_closed_pipe_is_quiet(long_history):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "history", "--csv"], **pipes) as export:
        assert export.stdout.readline().startswith(b"round,")
        play_some(2)
        assert export.poll() is None
        export.stdout.close()
        assert export.stderr.read() == b""


def test_memory_does_not_grow_with_the_history(long_history):
    peaks = []
    with open_save(save_path()) as save:
        for rounds in (3000, 9000):
            add_copies(save, rounds)
            tracemalloc.start()
            assert read_report(save.grades, "Player").rounds == rounds
            assert sum(1 for _ in save.history.seats(None)) == rounds
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_the_length_of_a_span_changes_nothing(monkeypatch):
    monkeypatch.setattr("cutcard.learning.report.bankroll_path.MOST_POINTS", 6)
    with open_game(players=["Ann", "Bob", "Ann"], seed=1) as game:
        for _ in range(30):
            game.deal()
            play_out(game)
            grade_next(game.save)
        whole = read_report(game.save.grades, "Ann")
        seats = list(game.save.history.seats("Ann"))
        assert {point.rounds for point in whole.path} >= {0, 8, 16, 24, 30}
        for rounds in (1, 7):
            monkeypatch.setattr("cutcard.store.history.ROUNDS_A_SPAN", rounds)
            assert read_report(game.save.grades, "Ann") == whole
            for latest in (0, 1, 15, 60, 61):
                assert list(game.save.history.seats("Ann", latest)) == seats[max(60 - latest, 0) :]
