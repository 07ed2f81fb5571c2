"""Whatever a parser is given, it answers or raises CutcardError."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cutcard import CutcardError, Rules, hand_value, replay
from cutcard.analysis.analysis import off_the_top
from cutcard.engine.count import parse_system
from cutcard.engine.rulebook import RULE_OF
from cutcard.importing.own_chart import read_chart
from cutcard.importing.own_indices import read_indices
from cutcard.importing.plan_file import read_plan_text
from cutcard.importing.plan_options import KEYS, plan_from
from cutcard.server.wire import parse_message
from cutcard.strategy.limits import parse_limits
from cutcard.strategy.ramp import parse_ramp
from cutcard.table.players import parse_name
from cutcard.text.notation import PRESETS
from cutcard.text.numbers import parse_bet, parse_whole
from cutcard.text.tags import read_system
from cutcard.text.totals import cards_for
from cutcard.text.vocabulary import MEANINGS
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


_TEXTS = made_of(NUMBERS, ["top", ":", "H16,T,", "s,h", "x"]).map(json.dumps)
TOML_VALUES = st.recursive(
    _TEXTS | made_of(NUMBERS) | st.sampled_from(["true", "2026-01-01", "inf", "[]", "{}"]),
    lambda inner: (
        st.builds("[{}, {}]".format, inner, inner) | st.builds("{{H16 = {}}}".format, inner)
    ),
)
PARSERS = {
    "rules": (
        Rules.parse,
        made_of(list(RULE_OF)[::3], PRESETS, NUMBERS, [" ", " ", ":", "/", "decks", "PEN"]),
    ),
    "rules in words": (
        Rules.parse,
        made_of([f"{word} " for word in MEANINGS][::2], NUMBERS, ["17 ", "/", "6 ", "0 "] * 5),
    ),
    "totals": (lambda typed: cards_for(typed) or "", made_of(NUMBERS, ["soft ", "h", "pair of "])),
    "cards": (hand_value, made_of(CARDS)),
    "money": (parse_bet, made_of(NUMBERS, " ") | st.floats() | st.integers()),
    "rounds": (
        lambda typed: parse_whole(typed, "rounds", 1, 10**13),
        made_of(NUMBERS) | st.floats(),
    ),
    "limits": (lambda typed: parse_limits(typed) or "", made_of(NUMBERS, ["-", " to "])),
    "plans": (
        lambda text: plan_from(read_plan_text("plan", text), lambda _: off_the_top(Rules()).chart),
        st.builds("{} = {}".format, st.sampled_from(KEYS), TOML_VALUES),
    ),
    "ramps": (parse_ramp, made_of(NUMBERS, [":", ":", "0:1", "2x", " ", "≤", ">", "€"])),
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
def test_text(name, soak):
    parse, texts = PARSERS[name]

    @settings(max_examples=soak(40, 400))
    @given(texts)
    def check(text):
        with suppress(CutcardError):
            assert parse(text) is not None

    check()


SAMPLES = [DATA / "hilo_indices.csv", *(DATA / "files").iterdir()]
BETWEEN_CELLS = ['"', ",", ";", "|", "\n", "\r", "\t", " vs ", "---"]
IN_CELLS = ["A", "soft", "pair", "D/", "R", "Y", "N", "≥", "<", "insurance", "surrender", "21"]


EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 20),
        st.binary(max_size=4) | made_of(BETWEEN_CELLS, IN_CELLS, NUMBERS).map(str.encode),
    ),
    max_size=4,
)


def test_files(tmp_path, soak):
    @settings(max_examples=soak(30, 600))
    @given(st.sampled_from(sorted(SAMPLES)), EDITS)
    def check(sample, edits):
        read_edited(tmp_path, sample, edits)

    check()


def read_edited(tmp_path, sample, edits):
    content, best = bytearray(sample.read_bytes()), off_the_top(Rules()).chart
    for share, length, patch in edits:
        start = int(share * len(content))
        content[start : start + length] = patch
    (path := tmp_path / "edited").write_bytes(content)
    with suppress(CutcardError):
        assert read_chart(path, Rules(), lambda: best).chart.rows.keys() == best.rows.keys()
    with suppress(CutcardError):
        assert read_indices(path, lambda: best).indices
