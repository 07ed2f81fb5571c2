"""From exact values to a chart, and from a chart back to the moves that it makes."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import HIT, MOVES, SPLIT, STAND, SURRENDER
from cutcard.analysis.backend import Policy
from cutcard.analysis.model import Model
from cutcard.analysis.ranks import CARD_OF, CHART_ORDER, RANK_NAMES, RANKS, Bools, Floats, Ints
from cutcard.engine.hands import Hand
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import CELLS, HARD_ROWS, ROWS, SOFT_ROWS, UPCARDS, row_for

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
_CHOICES = {cell: (moves[0], moves[-1]) for moves, cell in _CELL_OF.items()}


def chart_column(values: Floats, legal: Bools, chances: Floats) -> list[str | None]:
    """One upcard's cells, from [move, first card, second card]. None where no hand can be dealt."""
    weights = _MEMBERS * chances.ravel()
    allowed = _MEMBERS @ (1.0 - legal.reshape(len(MOVES), -1).T) == 0  # for all of a row's hands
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


class ChartMoves(NamedTuple):
    """A chart's move in each state of the automaton, against one upcard."""

    moves: Ints
    unsplit: Ints  # for a seat that has all its hands

    def policies(self, model: Model) -> list[Policy]:
        """By origin."""
        return [Policy(self.unsplit.take(states)) for states in model.states]


def follow(chart: Chart, model: Model, upcard: int) -> ChartMoves:
    column = UPCARDS.index(RANK_NAMES[upcard])
    choices = np.array([*(_CHOICES[chart.rows[row][column]] for row in ROWS), (STAND, STAND)])
    legal, (by_total, by_pair) = model.automaton.legal[upcard], _rows_of_states(model)
    return ChartMoves(
        _first_legal(choices[np.where(legal[:, SPLIT], by_pair, by_total)], legal),
        _first_legal(choices[by_total], model.unsplit_legal[upcard]),
    )


def _first_legal(choices: Ints, legal: Bools) -> Ints:
    states, (first, otherwise) = np.arange(len(legal)), choices.T
    fallback = np.where(legal[states, otherwise], otherwise, STAND)
    return np.where(legal[states, first], first, fallback)


@lru_cache(maxsize=64)
def _rows_of_states(model: Model) -> Ints:
    """[by its total or as a pair, state]"""
    rows = [
        [_ROW_NUMBERS.get(row_for(hand, as_pair), FINISHED) for hand in model.automaton.examples]
        for as_pair in (False, True)
    ]
    return np.array(rows)
