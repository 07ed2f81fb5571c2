"""From exact values to a chart, and from a chart back to the moves that it makes."""

from functools import lru_cache
from itertools import product

import numpy as np

from cutcard.analysis.loops import HIT, STAND
from cutcard.analysis.model import MOVES, SPLIT, SURRENDER, Model
from cutcard.analysis.ranks import CARD_OF, CHART_ORDER, RANK_NAMES, RANKS, Bools, Floats, Ints
from cutcard.analysis.upcard import Policy
from cutcard.engine.hands import Hand
from cutcard.engine.legality import is_finished
from cutcard.strategy.chart import (
    CELLS,
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UPCARDS,
    Chart,
    row_for,
)

_OPENINGS = [Hand(cards) for cards in product(CARD_OF, repeat=2)]
_ROW_NUMBERS = {row: number for number, row in enumerate(ROWS)}
FINISHED = len(ROWS)  # the row of a hand with no choice left
_TOTAL_ROWS = np.array([_ROW_NUMBERS.get(row_for(hand, False), FINISHED) for hand in _OPENINGS])
_PAIRS = np.array(CHART_ORDER) * (RANKS + 1)  # in the flattened openings
_FIRST_PAIR_ROW = len(HARD_ROWS + SOFT_ROWS)
# [row, opening]: which two-card hands a row is the best move over.
_MEMBERS = np.arange(len(ROWS))[:, None] == _TOTAL_ROWS
_MEMBERS[np.arange(_FIRST_PAIR_ROW, len(ROWS)), _PAIRS] = True

_CELL_OF = {tuple(map(MOVES.index, moves)): cell for cell, moves in CELLS.items()}
_CHOICES = {cell: (moves[0], moves[-1]) for moves, cell in _CELL_OF.items()}


def chart_column(values: Floats, legal: Bools, chances: Floats) -> list[str | None]:
    """One upcard's cells, from [move, first card, second card]. None where no hand can be dealt."""
    weights = _MEMBERS * chances.ravel()
    allowed = (_MEMBERS[:, None, :] <= legal.reshape(len(MOVES), -1)).all(axis=2)
    allowed[:_FIRST_PAIR_ROW, SPLIT] = False
    worth = np.where(allowed, weights @ values.reshape(len(MOVES), -1).T, -np.inf)
    cells = [
        _cell(row) if dealt else None
        for row, dealt in zip(worth.tolist(), weights.any(axis=1), strict=True)
    ]
    for row, opening in enumerate(_PAIRS, start=_FIRST_PAIR_ROW):
        if not allowed[row, SPLIT]:
            cells[row] = cells[_TOTAL_ROWS[opening]]
    return cells


def _cell(worth: list[float]) -> str:
    best = worth.index(max(worth))
    if (best,) in _CELL_OF:
        return _CELL_OF[best,]
    otherwise = (STAND, HIT, SPLIT) if best == SURRENDER else (STAND, HIT)
    return _CELL_OF[best, max(otherwise, key=worth.__getitem__)]


def follow(chart: Chart, model: Model, upcard: int) -> tuple[Ints, Policy]:
    """The chart's first move for [first card, second card], and its play from there."""
    column = UPCARDS.index(RANK_NAMES[upcard])
    choices = np.array([*(_CHOICES[chart.rows[row][column]] for row in ROWS), (STAND, STAND)])
    by_total = _TOTAL_ROWS.reshape(RANKS, RANKS)
    rows = by_total.copy()
    for row in PAIR_ROWS:
        pair = RANK_NAMES.index(row[1])
        if model.legal[SPLIT, upcard, pair, pair]:
            rows[pair, pair] = _ROW_NUMBERS[row]
    hits = (choices[_rows_of_hands(model), -1] == HIT).astype(float)
    after_split = _first_legal(choices[by_total], model.legal_after_split[:, upcard])
    return _first_legal(choices[rows], model.legal[:, upcard]), Policy(hits, after_split)


def _first_legal(choices: Ints, legal: Bools) -> Ints:
    wish, otherwise = choices[..., 0], choices[..., 1]
    first, second = np.indices((RANKS, RANKS))
    fallback = np.where(legal[otherwise, first, second], otherwise, STAND)
    return np.where(legal[wish, first, second], wish, fallback)


@lru_cache(maxsize=64)
def _rows_of_hands(model: Model) -> Ints:
    rows = [
        FINISHED
        if is_finished(hand, model.rules)
        else _ROW_NUMBERS.get(row_for(hand, False), FINISHED)
        for hand in model.hands.examples
    ]
    return np.array(rows)[model.graph.kind]
