"""The workbook as a file: stored values, functions, locks, bad entries, and its shuffle."""

import re
from collections import Counter
from html import unescape
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from cutcard import Rules
from cutcard.engine.cards import DECK
from cutcard.workbook.book import f9_workbook, main_workbook
from cutcard.workbook.felt import DEALER_ROW, PLAYER_ROW
from cutcard.workbook.main_game import (
    BANKROLL_CELL,
    BET,
    HEADING_ROW,
    MOVES,
    PROMPT_ROW,
    ROUNDS,
    SHUFFLE_CELL,
    MainGame,
)
from tests.support import assert_refused, run
from tests.workbook import twin
from tests.workbook.programs import IronCalc, libreoffice

EXCEL_2007 = """ABS ADDRESS AND CHOOSE COLUMN COUNTIF FIND FIXED IF IFERROR INDEX INT ISNUMBER
ISTEXT LEFT LEN LOWER MATCH MAX MID MIN MOD NOT NOW OFFSET OR RAND RANK RIGHT ROUND ROW SMALL
SUBSTITUTE SUM SUMIF TRIM UPPER VALUE"""
ONE_DECK = Rules.parse("1D")
FIRST_BET, FIRST_MOVE = (HEADING_ROW + 1, BET), (HEADING_ROW + 1, BET + 1)
NEXT_ROUNDS_MOVE = HEADING_ROW + 2, BET + 1


@pytest.fixture(scope="module", params=["main", "f9"])
def workbook(request):
    return main_workbook(ONE_DECK) if request.param == "main" else f9_workbook()


def part(workbook, name):
    with ZipFile(BytesIO(workbook)) as archive:
        return archive.read(f"xl/{name}.xml").decode()


@pytest.mark.parametrize("name", ["blackjack.xlsx", "five-card.xlsx"])
def test_the_downloads_are_what_this_version_writes(name):
    """After a change, write them again with `cutcard workbook`."""
    fresh = main_workbook(Rules()) if name == "blackjack.xlsx" else f9_workbook()
    kept = (Path(__file__).parents[2] / "docs" / name).read_bytes()
    sheets = [f"worksheets/sheet{n}" for n in (1, 2, 3)]
    parts = ["workbook", "styles", "sharedStrings", *sheets]
    assert [each for each in parts if part(kept, each) != part(fresh, each)] == []


def test_every_function_is_one_that_excel_2007_has(workbook):
    sheets = "".join(part(workbook, f"worksheets/sheet{n}") for n in (1, 2, 3))
    formulas = [unescape(text) for text in re.findall(r"<(?:f|formula)>(.*?)</", sheets)]
    names = re.findall(r"([\w.]+)\(", re.sub(r'"[^"]*"', "", " ".join(formulas)))
    assert len(set(names)) > 20 and set(names) <= set(EXCEL_2007.split())
    assert max(map(len, formulas)) <= 8192
    assert all(len(text) <= 255 for f in formulas for text in re.findall(r'"([^"]*)"', f))


def test_stored_values_show_a_dealt_table(workbook):
    stored = load_workbook(BytesIO(workbook), data_only=True)
    faces = twin.faces(twin.order_of(twin.keys(1), 52))
    rows = stored.active.iter_rows(max_col=12, values_only=True)
    shown = [[text for text in row if text] for row in rows]
    assert (shown[PLAYER_ROW], shown[DEALER_ROW][0]) == ([faces[1], faces[3]], faces[2])
    assert not any(cell.data_type == "e" for sheet in stored for row in sheet for cell in row)
    assert stored.sheetnames == ["Blackjack", "How to play", "Calculations"]


def test_only_the_inputs_are_unlocked(workbook):
    sheets = load_workbook(BytesIO(workbook))
    counts = [sum(not cell.protection.locked for row in sheet for cell in row) for sheet in sheets]
    assert counts in ([2 + ROUNDS * (1 + MOVES), 0, 0], [2, 0, 0])
    assert all(sheet.protection.sheet for sheet in sheets)


ENTRIES = [
    (SHUFFLE_CELL, "1", ["abc", "0", "1.5", "", "1E+99", "=1/0"], "The shuffle number must be"),
    (BANKROLL_CELL, "2000", ["lots", "-5", ""], "The starting bankroll must be"),
    (FIRST_BET, "25", ["abc", "0", "-5", "=1/0"], "at least $0.01"),
    (FIRST_BET, "25", ["1.005"], "whole cents"),
    (FIRST_BET, "25", ["2000.01"], "more than your bankroll of $2,000."),
    (FIRST_BET, "25", ["1E+99"], "at most $1,000,000"),
    (FIRST_BET, "25", ["' $30 "], "Choose in S4: Hit, Stand"),
    (FIRST_MOVE, "", ["Surrender", "fold", "*", "7", "sta", "=1/0"], "The move in S4 is not legal"),
    (FIRST_MOVE, "", ["s", " STAND ", "stand"], "Bet in R5 to deal round 2."),
    (NEXT_ROUNDS_MOVE, "", ["stand", "?"], "Round 2 is not dealt yet. Delete its moves, and go on"),
]


def test_any_entry_gives_a_result_or_a_message_and_never_an_error(tmp_path):
    with libreoffice(main_workbook(ONE_DECK), tmp_path) as office:
        office.type(*FIRST_MOVE, "=1/0")
        assert office.get(0, *FIRST_MOVE).startswith("#")  # so an error would be seen
        office.type(*FIRST_MOVE, "")
        for cell, usual, entries, message in ENTRIES:
            for typed in entries:
                office.type(*cell, typed)
                assert message in office.get(0, PROMPT_ROW, 1), typed
                shown = [office.get(0, row, at) for row in range(27) for at in (1, 5, 6, 14, 15)]
                assert not [text for text in shown if str(text).startswith("#")]
            office.type(*cell, usual)


def test_shuffles_1_to_5000_are_uniform():
    """On the model of the shuffle, to which the formulas are held card for card."""
    decks = [twin.order_of(twin.keys(shuffle), 52) for shuffle in range(1, 5001)]
    game, program = MainGame(ONE_DECK), IronCalc(main_workbook(ONE_DECK))
    for shuffle in (2, 2500, 5000):
        program.type(*SHUFFLE_CELL, str(shuffle))
        program.f9()
        numbers = program.column(game.grid, "shoes.shoe_1")
        assert tuple(DECK[int(number) - 1] for number in numbers) == decks[shuffle - 1]

    def deviations(counts, cells, freedom):
        expected = counts.total() / cells
        chi_square = sum(n * n for n in counts.values()) / expected - counts.total()
        return abs(chi_square - freedom) / (2 * freedom) ** 0.5

    places = Counter(pair for deck in decks for pair in enumerate(deck))
    neighbours = Counter((a[1].rank, b[1].rank) for a, b in pairwise(decks))
    hands = Counter((deck[1], deck[3]) for deck in decks)
    assert deviations(places, 52 * 52, 52 * 51) < 3.5
    assert deviations(neighbours, 169, 168) < 3.5
    assert deviations(hands, 52 * 51, 52 * 51 - 1) < 3.5


def test_the_command_keeps_an_existing_file(tmp_path):
    path = tmp_path / "my game.xlsx"
    path.write_text("mine")
    assert_refused(run("workbook", path, "--f9"), "--force")
    assert_refused(run("workbook", path, "--f9", "--force", "--rules", "H17"), "five-card", "H17")
    assert_refused(run("workbook", tmp_path / "no" / "game.xlsx"), "does not exist")
    assert path.read_text() == "mine"
    assert run("workbook", path, "--f9", "--force").returncode == 0
    assert 'iterate="1"' in part(path.read_bytes(), "workbook")


def test_it_prints_on_a_few_pages_with_its_suits(workbook, tmp_path):
    with libreoffice(workbook, tmp_path) as office:
        office.export((tmp_path / "game.pdf").as_uri())
    printed = (tmp_path / "game.pdf").read_bytes()
    assert len(re.findall(rb"/Type ?/Page\b", printed)) <= 4
    assert "Calibri" not in part(workbook, "styles")


def test_no_frozen_column_hides_the_bets_on_a_phone(workbook):
    assert not any("xSplit" in part(workbook, f"worksheets/sheet{n}") for n in (1, 2, 3))
