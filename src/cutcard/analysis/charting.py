"""From exact values to a chart, and from a chart back to the moves that it makes."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import HIT, MOVES, SPLIT, STAND, SURRENDER
from cutcard.analysis.kernel_tables import Policy
from cutcard.analysis.model import Model
from cutcard.analysis.ranks import CARD_OF, CHART_ORDER, RANKS, Bools, Floats, Ints
from cutcard.engine.hands import Hand
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import CELLS, HARD_ROWS, ROWS, SOFT_ROWS, row_for

_OPENINGS = [Hand(cards) for cards in product(CARD_OF, repeat=2)]
_ROW_NUMBERS = {row: number for number, row in enumerate(ROWS)}
FINISHED = len(ROWS)  # the row of a hand with no choice left
_TOTAL_ROWS = np.array([_ROW_NUMBERS.get(row_for(hand, False), FINISHED) for hand in _OPENINGS])
_PAIRS = np.array(CHART_ORDER) * (RANKS + 1)  # in the flattened openings
_FIRST_PAIR_ROW = len(HARD_ROWS + SOFT_ROWS)
# [row, opening]: which two-card hands a row is the best move over.
_MEMBERS = 1.0 * (np.arange(len(ROWS))[:, None] == _TOTAL_ROWS)
_MEMBERS[np.arange(_FIRST_PAIR_ROW, len(ROWS)), _PAIRS] = 1

_CELL_OF = {tuple(map(MOVES.index, moves)): cell for cell, moves in CELLS.items()}
_CELL_NUMBERS = {cell: number for number, cell in enumerate(_CELL_OF.values())}
_CHOICES = np.array([(moves[0], moves[-1]) for moves in _CELL_OF]).T  # [first or otherwise, cell]
_EACH_MOVE = range(len(MOVES))
# [best move, best of the plain moves]
_CELLS = np.array(
    [[_CELL_OF.get((a,)) or _CELL_OF.get((a, b), "") for b in _EACH_MOVE] for a in _EACH_MOVE]
)
_COLUMNS = np.argsort(CHART_ORDER)  # by upcard


def chart_cells(model: Model, values: Floats, chances: Floats) -> NDArray[np.str_]:
    """[upcard, row], from [upcard, move, first card, second card] and each opening's chance.

    A cell is empty where no hand can be dealt.
    """
    allowed, chances = _allowed_moves(model), chances.reshape(RANKS, -1)
    weighted = values.reshape(RANKS, len(MOVES), -1) * chances[:, None]
    worth = np.where(allowed, weighted @ _MEMBERS.T, -np.inf)  # [upcard, move, row]
    best, hit_or_stand = worth.argmax(axis=1), worth[:, : HIT + 1].argmax(axis=1)
    splits = (best == SURRENDER) & (worth[:, SPLIT] > worth[:, : HIT + 1].max(axis=1))
    cells = np.where(chances @ _MEMBERS.T, _CELLS[best, np.where(splits, SPLIT, hit_or_stand)], "")
    pairs = slice(_FIRST_PAIR_ROW, None)
    cells[:, pairs] = np.where(
        allowed[:, SPLIT, pairs], cells[:, pairs], cells[:, _TOTAL_ROWS[_PAIRS]]
    )
    return cells


@lru_cache(maxsize=64)
def _allowed_moves(model: Model) -> Bools:
    """[upcard, move, row]: to all of the row's hands."""
    illegal = 1.0 - model.legal.swapaxes(0, 1).reshape(RANKS, len(MOVES), -1)
    allowed: Bools = illegal @ _MEMBERS.T == 0
    allowed[:, SPLIT, :_FIRST_PAIR_ROW] = False
    return allowed


class ChartMoves(NamedTuple):
    """[upcard, state]: a chart's move in each state of the automaton."""

    moves: Ints
    unsplit: Ints  # for a seat that has all its hands

    def policy(self, model: Model, upcards: Ints) -> Policy:
        rows = self.unsplit[upcards].astype(np.uint16).take(model.states, axis=1)
        rows.flags.writeable = False
        return Policy(rows)


def follow(chart: Chart, model: Model) -> ChartMoves:
    by_column = [[_CELL_NUMBERS[cell] for cell in chart.rows[row]] for row in ROWS]
    cells = np.array([*by_column, [_CELL_NUMBERS["S"]] * RANKS]).T[_COLUMNS]
    legal, (by_total, by_pair) = model.automaton.legal, _rows_of_states(model)
    return ChartMoves(
        _first_legal(np.where(legal[..., SPLIT], cells[:, by_pair], cells[:, by_total]), legal),
        _first_legal(cells[:, by_total], model.unsplit_legal),
    )


def _first_legal(cells: Ints, legal: Bools) -> Ints:
    first, otherwise = _CHOICES[:, cells]
    places = len(MOVES) * np.arange(cells.size).reshape(cells.shape)
    fallback = np.where(legal.take(places + otherwise), otherwise, STAND)
    return np.where(legal.take(places + first), first, fallback)


@lru_cache(maxsize=64)
def _rows_of_states(model: Model) -> Ints:
    """[by its total or as a pair, state]"""
    rows = [
        [_ROW_NUMBERS.get(row_for(hand, as_pair), FINISHED) for hand in model.automaton.examples]
        for as_pair in (False, True)
    ]
    return np.array(rows)
