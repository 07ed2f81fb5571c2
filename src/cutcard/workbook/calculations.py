"""The Calculations sheet: every table, in the order that a round passes through them."""

from collections.abc import Sequence

from cutcard.workbook import playing, settling, showing, shuffling
from cutcard.workbook.capacity import Capacity
from cutcard.workbook.grid import FIRST_ROW, SHEET, Grid, GridTable
from cutcard.workbook.sheet import FELT, GOLD, Sheet

LEAST_TABLE_WIDTH = 44  # characters, so that the note fits


def make_grid(size: Capacity, entries: Sequence[GridTable], last: Sequence[GridTable] = ()) -> Grid:
    return Grid(
        [
            *entries,
            shuffling.deck_table(),
            shuffling.seed_table(),
            shuffling.shuffle_table(size),
            shuffling.shoe_table(size),
            shuffling.deal_table(size),
            playing.play_table(size),
            settling.dealer_table(size),
            settling.hands_table(size),
            settling.rounds_table(size),
            showing.now_table(size),
            showing.steps_table(size),
            showing.cards_table(size),
            showing.captions_table(size),
            *last,
        ]
    )


def write_calculations(sheet: Sheet, grid: Grid) -> None:
    title = {"bold": True, "font_size": 12, "font_color": GOLD, "bg_color": FELT}
    note = {"italic": True, "text_wrap": True, "valign": "top"}
    heading = {
        "bold": True,
        "text_wrap": True,
        "bottom": 1,
        "align": "center",
        "bg_color": "#e3efe8",
    }
    sheet.put(0, 0, "Contents", **title)
    sheet.put(
        1, 0, "This sheet gives away the cards to come. Its tables run from left to right.", **note
    )
    sheet.cells.set_column(0, 0, 32)
    sheet.cells.set_row(1, 48)
    sheet.cells.set_row(2, 32)
    sheet.cells.freeze_panes(FIRST_ROW - 1, 0)
    sheet.cells.print_area(0, 0, FIRST_ROW + len(grid.tables), 0)  # or it runs to 130 pages
    for index, table in enumerate(grid.tables.values()):
        left = grid.columns[table.name, table.columns[0].name]
        right = left + len(table.columns) - 1
        link = f"internal:{SHEET}!{sheet.address(2, left)}:{sheet.address(2, right)}"
        sheet.cells.write_url(FIRST_ROW - 1 + index, 0, link, string=table.title)
        sheet.put(0, left, table.title, (0, right), **title)
        sheet.put(1, left, table.note, (1, right), **note)
        sheet.cells.set_column(left - 1, left - 1, 3)
        stretch = max(LEAST_TABLE_WIDTH / sum(column.width for column in table.columns), 1)
        for offset, column in enumerate(table.columns):
            sheet.cells.set_column(left + offset, left + offset, column.width * stretch)
            words = column.name.replace("hi_lo", "Hi-Lo").replace("_", " ")
            sheet.put(2, left + offset, words[0].upper() + words[1:], **heading)
        for row, at, content in grid.cells(table):
            shaded = (row - FIRST_ROW + 1) // table.rows % 2
            sheet.put(row, at, content, align="center", **{"bg_color": "#f1f4f2"} if shaded else {})
