"""The F9 game under iteration as Excel's documentation describes it.

Each sheet is swept row by row, each cell is worked out from whatever the others hold just then,
and RAND() and NOW() are asked afresh each time. That goes on until nothing changes, or 100 times.
"""

import re
from io import BytesIO
from random import Random

import pytest
from openpyxl import load_workbook

from cutcard import Stage, replay
from cutcard.workbook.book import f9_workbook, load
from cutcard.workbook.f9_game import DRAW_CELL, RESTART_CELL, RULES, SHUFFLE_UNIT, F9Game
from cutcard.workbook.felt import DEALER_ROW, MIDDLE_ROW, PLAYER_ROW
from tests.support import with_long
from tests.workbook import twin
from tests.workbook.programs import IronCalc

A_SECOND = 1 / 86_400
SCRATCH = (500, 1)
FELT_FIRST, FELT_LAST = [0, 2], [2, 0]


class Sweeping(IronCalc):
    """The model holds only values. IronCalc works out one formula at a time, in a spare cell."""

    def __init__(self, workbook, order):
        sheets = load_workbook(BytesIO(workbook)).worksheets
        self.formulas = {
            (sheet, cell.row, cell.column): cell.value
            for sheet in order
            for row in sheets[sheet]
            for cell in row
            if cell.data_type == "f"
        }
        stored, values = load_workbook(BytesIO(workbook), data_only=True), BytesIO()
        stored.save(values)
        self.model, self.rng, self.now = load(values.getvalue()), Random(1), 46_000.5

    def f9(self):
        self.now += 2 * A_SECOND
        for _ in range(100):
            self.now += 0.002 * A_SECOND
            if not sum(self._changes(*place) for place in self.formulas):
                return
        pytest.fail("It never settled")

    def _changes(self, sheet, row, column):
        asked = {"RAND": self.rng.random(), "NOW": self.now, "ROW": row, "COLUMN": column}
        formula = re.sub(
            r"\b(RAND|NOW|ROW|COLUMN)\(\)",
            lambda call: f"{asked[call[1]]:.12f}",
            self.formulas[sheet, row, column],
        )
        self.model.set_user_input(sheet, *SCRATCH, formula)
        self.model.evaluate()
        value = self.model.get_cell_value(sheet, *SCRATCH)
        self.model.set_user_input(sheet, *SCRATCH, "")
        if value == self.model.get_cell_value(sheet, row, column):
            return False
        is_text = isinstance(value, str) and not value.startswith("#")
        self.model.set_user_input(sheet, row, column, f"'{value}" if is_text else str(value))
        return True


@pytest.mark.parametrize("order", with_long([FELT_FIRST], FELT_LAST))
def test_each_press_settles_on_one_hand(order):
    excel, grid, shuffles = Sweeping(f9_workbook(), order), F9Game().grid, set()
    for _ in range(2):
        excel.type(*RESTART_CELL, "TRUE")
        excel.f9()
        shuffle = int(excel.column(grid, "memory.memory")[0] // SHUFFLE_UNIT)
        shuffles.add(shuffle)
        cards, moves = twin.order_of(twin.keys(shuffle), 52)[1:], []
        excel.type(*RESTART_CELL, "FALSE")
        while True:
            view = replay(RULES, cards, moves)
            [hand] = view.seats[0].hands
            assert excel.row_of_text(PLAYER_ROW, range(1, 6)) == twin.faces(hand.cards)
            assert excel.row_of_text(DEALER_ROW, range(1, 6)) == twin.faces(view.dealer.cards)
            assert str(hand.value.total) in "".join(excel.row_of_text(PLAYER_ROW - 1, range(7)))
            if view.stage is Stage.DONE:
                break
            moves.append("stand" if moves else "hit")
            excel.type(*DRAW_CELL, moves[-1])
            excel.f9()
        assert ("win" in excel.get(0, MIDDLE_ROW + 1, 1)) == (view.seats[0].net > 0)
    assert len(shuffles) == 2
