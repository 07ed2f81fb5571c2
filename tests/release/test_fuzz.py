"""Whatever a parser is given, it answers or raises CutcardError."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cutcard import CutcardError, Rules, analyze, hand_value, replay
from cutcard.engine.bets import parse_bet
from cutcard.engine.count import parse_system
from cutcard.engine.rulebook import RULE_OF
from cutcard.engine.text.notation import PRESETS
from cutcard.engine.text.numbers import parse_whole
from cutcard.game.players import parse_name
from cutcard.server.wire import parse_message
from cutcard.simulation.stakes import Stakes
from cutcard.strategy.files.readers import read_chart, read_indices
from cutcard.strategy.ramp import parse_ramp
from cutcard.strategy.tags import read_system
from tests.support import DATA

NUMBERS = [
    "0",
    "1",
    "10",
    "-",
    "+",
    ".",
    ",",
    "e",
    "e999",
    "e-999",
    "$",
    "k",
    "M",
    "%",
    "9" * 40,
    "٣",
    "²",
    "nan",
]
CARDS = ["A", "K", "T", "10", "8", "s", "H", "♠", "🂡", "ß", " ", ",", "\ufe0f"]
JSON = [
    "{",
    "}",
    "[",
    ":",
    ",",
    '"type"',
    '"deal"',
    '"bet"',
    '"version"',
    '"amount"',
    "0",
    "1e999",
    "null",
    '"\\ud800"',
]


def made_of(*pieces):
    """Mostly near misses, which reach further than noise does."""
    piece = st.sampled_from([each for some in pieces for each in some])
    return st.lists(st.one_of(piece, piece, piece, st.text(max_size=2)), max_size=12).map("".join)


PARSERS = {
    "rules": (
        Rules.parse,
        made_of(list(RULE_OF)[::3], PRESETS, NUMBERS, [" ", " ", ":", "/", "decks", "PEN"]),
    ),
    "cards": (hand_value, made_of(CARDS)),
    "money": (parse_bet, made_of(NUMBERS, " ") | st.floats() | st.integers()),
    "rounds": (
        lambda typed: parse_whole(typed, "rounds", 1, 10**13),
        made_of(NUMBERS) | st.floats(),
    ),
    "stakes": (lambda typed: Stakes.parse(25, typed, 100, typed, typed, typed), made_of(NUMBERS)),
    "ramps": (parse_ramp, made_of(NUMBERS, [":", ":", "0:1", " "])),
    "tags": (read_system, made_of(NUMBERS, ["1 1 1 1 1 1 1 1 1 "])),
    "systems": (parse_system, st.text()),
    "names": (parse_name, st.text(st.characters())),
    "messages": (parse_message, made_of(JSON) | st.binary()),
    "moves": (
        lambda moves: replay("ES RSA", "8 A 8 9 8 3 K 2 2 9 K", moves),
        made_of("hsdprix ", " "),
    ),
    "bets": (lambda bets: replay("classic", "2 " * 20, "", bets), made_of(NUMBERS, " ;")),
}


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=400)
@given(data=st.data())
def test_text(name, data):
    parse, texts = PARSERS[name]
    with suppress(CutcardError):
        assert parse(data.draw(texts)) is not None


@pytest.mark.parametrize("read", [read_chart, read_indices])
@settings(max_examples=250, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    edits=st.lists(
        st.tuples(
            st.integers(0, 900),
            st.integers(0, 20),
            st.binary(max_size=4) | made_of('",;\n\r', NUMBERS).map(str.encode),
        ),
        max_size=4,
    )
)
def test_files(read, tmp_path, edits):
    content = bytearray(SAMPLES[read]())
    for start, length, patch in edits:
        content[start : start + length] = patch
    (path := tmp_path / "edited.csv").write_bytes(content)
    with suppress(CutcardError):
        assert read(path)


SAMPLES = {
    read_chart: cache(lambda: analyze().chart.to_csv().encode()),
    read_indices: (DATA / "hilo_indices.csv").read_bytes,
}
