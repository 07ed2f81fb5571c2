"""Put a workbook together, with the value of every formula stored in it."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook

from cutcard.engine.errors import CutcardError, listed
from cutcard.engine.rules import Rules, choices_of
from cutcard.libraries import check_installed
from cutcard.table.guide import COUNTING, HOW_TO_PLAY
from cutcard.text.rule_words import describe
from cutcard.workbook.calculations import write_calculations
from cutcard.workbook.f9_game import F9Game
from cutcard.workbook.grid import SHEET
from cutcard.workbook.main_game import MainGame
from cutcard.workbook.sheet import FELT, Sheet, StoredValue

if TYPE_CHECKING:
    from ironcalc import Model

# The formulas write a round out again, so any other rule is refused and never ignored.
IN_FORMULAS = (
    "decks hits_soft_17 blackjack_pays doubling double_after_split max_hands resplit_aces "
    "hit_split_aces surrender hole_card insurance penetration charlie max_cards twenty_one_wins "
    "ties_lose play_out"
)
_STACK_BYTES = 250 * 2**20  # IronCalc recurses down the chain of random keys
_LETTERS_A_LINE = 105
_CREATED = datetime(2026, 1, 1)  # fixed, so that the same rules give the same bytes
# Every system has Arial or a stand-in with the four suits. Calibri's stand-ins print them blank.
_FONT = {"font_name": "Arial", "font_size": 10}

# What XlsxWriter cannot say: that a stored value is empty text and not 0, and to iterate.
_EMPTY_TEXT = rb'(<c r="\w+" s="\d+")(><f>[^<]*</f><v></v>)', rb'\1 t="str"\2'
_ITERATION = b"<calcPr ", b'<calcPr iterate="1" iterateCount="100" '


def unsupported(rules: Rules) -> list[str]:
    """The tokens of the rules that it has no formulas for."""
    own, usual = choices_of(rules), choices_of(Rules())
    others = (field for field in own if field not in IN_FORMULAS.split())
    return [own[field].token for field in others if own[field] != usual[field]]


@lru_cache(maxsize=16)
def main_workbook(rules: Rules) -> bytes:
    if tokens := unsupported(rules):
        raise CutcardError(f"The workbook does not support {listed(tokens)}.")
    game = MainGame(rules)
    return _patched(_build(game, _stored_values(_build(game))), _EMPTY_TEXT)


def f9_workbook() -> bytes:
    stored = _stored_values(_build(F9Game(remembering=False)))
    return _patched(_build(F9Game(), stored), _EMPTY_TEXT, _ITERATION)


def load(workbook: bytes) -> "Model":
    check_installed("ironcalc", "A workbook")
    import ironcalc

    with TemporaryDirectory() as folder:
        path = Path(folder, "cutcard.xlsx")
        path.write_bytes(workbook)
        return ironcalc.load_from_xlsx(str(path))


def evaluate(model: "Model") -> None:
    usual = threading.stack_size(_STACK_BYTES)
    try:
        with ThreadPoolExecutor(1) as pool:
            pool.submit(model.evaluate).result()
    finally:
        threading.stack_size(usual)


def _stored_values(workbook: bytes) -> StoredValue:
    # Previews, Protected View and LibreOffice show stored values, and XlsxWriter's own are 0.
    model = load(workbook)
    evaluate(model)
    return lambda sheet, row, column: model.get_cell_value(sheet, row + 1, column + 1)


def _build(game: MainGame | F9Game, stored: StoredValue = lambda *_: 0) -> bytes:
    file = BytesIO()
    with Workbook(file, {"in_memory": True, "default_format_properties": _FONT}) as book:
        book.set_properties(
            {"title": "Cutcard blackjack", "subject": str(game.rules), "created": _CREATED}
        )
        table, guide, calculations = (
            Sheet(book, name, stored) for name in ("Blackjack", "How to play", SHEET)
        )
        game.write_table(table)
        table.cells.set_landscape()
        table.cells.fit_to_pages(1, 1)
        _write_guide(guide, game)
        write_calculations(calculations, game.grid)
    return file.getvalue()


def _write_guide(sheet: Sheet, game: MainGame | F9Game) -> None:
    has_bets = isinstance(game, MainGame)
    sections = {
        "Using this workbook": game.steps,
        "Blackjack": HOW_TO_PLAY if has_bets else HOW_TO_PLAY[:1],
        "Rules at this table": tuple(describe(game.rules).values()),
        **({"Counting cards": COUNTING} if has_bets else {}),
    }
    sheet.cells.hide_gridlines(2)
    sheet.cells.fit_to_pages(1, 0)
    sheet.cells.set_column(0, 0, 2)
    sheet.cells.set_column(1, 1, 100)
    row = 0
    for title, paragraphs in sections.items():
        sheet.put(row + 1, 1, title, bold=True, font_size=14, font_color=FELT)
        row += 2
        for paragraph in paragraphs:
            sheet.cells.set_row(row, 15 * (len(paragraph) // _LETTERS_A_LINE + 1) + 4)
            sheet.put(row, 1, paragraph, text_wrap=True, valign="top")
            row += 1


def _patched(workbook: bytes, *patches: tuple[bytes, bytes]) -> bytes:
    file = BytesIO()
    with ZipFile(BytesIO(workbook)) as source, ZipFile(file, "w", ZIP_DEFLATED) as target:
        for entry in source.infolist():  # with its fixed date, so that the bytes repeat
            part = source.read(entry)
            for pattern, replacement in patches:
                part = re.sub(pattern, replacement, part)
            target.writestr(entry, part)
    return file.getvalue()
