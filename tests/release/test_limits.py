"""Each stated limit is refused at once: before anything is compiled, saved or written."""

import os
from contextlib import nullcontext
from unittest.mock import patch

import pytest

from cutcard import CutcardError, Rules, replay
from cutcard.engine.cards import DECK
from cutcard.server.wire import parse_message
from cutcard.table.players import parse_name
from cutcard.text.cards import parse_cards
from tests.support import assert_refused, run, run_process

LONG_RULES, EIGHT_DECKS = "H17".ljust(1001), " ".join(map(str, DECK * 8))
EIGHT_PLAYERS = [word for name in "ABCDEFGH" for word in ("--player", name)]
SERVE = ["serve", "--no-browser", "--port", "0"]

REFUSALS = [
    (["replay", "--cards", "K", "--bets", "1 " * 8], "7 seats"),
    (["simulate", "--seats", "8"], "1 to 7"),
    (["play", *EIGHT_PLAYERS], "7 seats"),
    ([*SERVE, "--bots", "7"], "0 to 6 bots"),
    (["replay", "--cards", "K", "--bets", "0"], "$0.01"),
    (["edge", "--bet", "1,000,000.01"], "$1,000,000"),
    (["simulate", "--unit", "1e999"], "$1,000,000"),
    (["simulate", "--rounds", 10**13 + 1], "10,000,000,000,000"),
    (["simulate", "--rounds", "1e999"], "10,000,000,000,000"),
    (["chart", "--rules", LONG_RULES], "1,000 characters"),
    (["workbook", "game.xlsx", "--rules", LONG_RULES], "1,000 characters"),
    (["drill", "hard", "--rules", LONG_RULES], "1,000 characters"),
    (["hand", f"{EIGHT_DECKS} A", "--up", "T", "--rules", "8D"], "416 cards"),
    (["edge", "--removed", f"{EIGHT_DECKS} A", "--rules", "8D"], "416 cards"),
    (["play", "--cards", f"{EIGHT_DECKS} A", "--rules", "8D"], "416 cards"),
    (["simulate", "--strategy", "large.csv"], "1 MB"),
    (["simulate", "--indices", "large.csv"], "1 MB"),
    (["play", "--player", "x" * 25], "24 characters"),
    ([*SERVE, "--player", "x" * 25], "24 characters"),
]


@pytest.mark.parametrize(("arguments", "limit"), REFUSALS, ids=lambda value: str(value)[:30])
def test_a_command_past_a_limit(arguments, limit, tmp_path, monkeypatch, soak):
    """Only a process of its own would leave what it compiled in the folder."""
    (tmp_path / "large.csv").write_text("x" * 1_000_001)
    monkeypatch.chdir(tmp_path)
    with soak(nullcontext(), patch.dict(os.environ, NUMBA_CACHE_DIR=str(tmp_path / "cache"))):
        assert_refused(soak(run, run_process)(*arguments), limit)
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["large.csv"]


def test_the_limits_themselves_are_allowed():
    seats = replay("H17".ljust(1000), "2 " * 16, "", [0.01, 1e6] * 3 + [1]).seats
    assert [seat.bet.cents for seat in seats] == [1, 100_000_000] * 3 + [100]
    assert len(parse_cards(EIGHT_DECKS, Rules.parse("8D"))) == 416
    assert parse_name("é" * 24) == "é" * 24


def test_a_message_has_at_most_36_kb():
    assert parse_message('{"type": "ping"}'.ljust(36_000)).type == "ping"
    with pytest.raises(CutcardError, match="36 kB"):
        parse_message('{"type": "ping"}'.ljust(36_001))
