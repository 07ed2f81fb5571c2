"""From exact values to a chart's rows. A cell is the best move over its two-card hands."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import (
    DEALT,
    DOUBLED,
    FREE_ACE,
    FREE_SPLIT,
    HIT,
    MOVES,
    SPLIT,
    STAND,
    SURRENDER,
)
from cutcard.analysis.card_counts import changes_by_cards, rows_of_hands, usual_chances
from cutcard.analysis.hand_values import HandValues
from cutcard.analysis.model import Model
from cutcard.analysis.ranks import ACES, CARD_OF, CHART_ORDER, RANKS, Bools, Floats, Ints, rank_of
from cutcard.analysis.round_values import BestPlay
from cutcard.analysis.suits import suited_cards
from cutcard.engine.hands import Hand
from cutcard.strategy.cell_codes import CELL_OF, RESCUE, read_cell
from cutcard.strategy.chart_rows import (
    BONUS_ROWS,
    FREE_ROWS,
    HARD_ROWS,
    PAIR_ROWS,
    RESCUE_ROWS,
    ROWS,
    SOFT_ROWS,
    Rows,
    cells_of,
    counts_cards,
    is_a_pair,
    nearest_row,
    row_for,
    total_row,
)

Cells = NDArray[np.str_]  # [upcard, row]. One is empty where no hand can be dealt

_TOTAL_ROWS = HARD_ROWS + SOFT_ROWS
# [best move, best of the plain moves]
_CELLS = np.array([[CELL_OF.get((a,)) or CELL_OF.get((a, b), "") for b in MOVES] for a in MOVES])


class Members(NamedTuple):
    """Which two-card hands each of some rows is the best move over."""

    rows: tuple[str, ...]
    has: Floats  # [hand, row]
    allowed: Bools  # [upcard, move, row]: to all of the row's hands


def chart_rows(play: BestPlay) -> dict[str, list[str]]:
    """Where the number of cards or a rescue matters, it needs every hand's values."""
    values, model = play.values, play.values.model
    members, (chances, worth) = _own_members(model), _weighted(play)
    rows = _named(members.rows, _best_cells(members, chances, worth))
    for pair, column in np.argwhere(~model.may_split[[*CHART_ORDER]][:, CHART_ORDER].T).tolist():
        rows[PAIR_ROWS[pair]][column] = rows[total_row(PAIR_ROWS[pair])][column]
    if model.rules.max_hands == 1:
        rows = {row: cells for row, cells in rows.items() if row in ROWS or not is_a_pair(row)}
    if counts_cards(model.rules):
        _add_changes(rows, _TOTAL_ROWS, values, DEALT)
    if model.has_rescue:
        rows |= _named(RESCUE_ROWS, _rescue_cells(values))
    if FREE_SPLIT in values.by_origin:
        rows |= _free_rows(values)
    return rows


def completed(rows: dict[str, list[str]], full_shoes: Callable[[], Rows] | None) -> Rows:
    """An empty cell is filled from the full shoe's chart or the usual row. A bonus row or a
    rescue row is dropped if it says no more than the chart would without it."""
    whole: dict[str, tuple[str, ...]] = {}
    for row, cells in rows.items():
        if not all(cells):
            others = cells_of(full_shoes() if full_shoes else whole, row)
            cells = [own or other for own, other in zip(cells, others, strict=True)]
        is_optional = row in BONUS_ROWS or row in RESCUE_ROWS[1:]
        if not (is_optional and _plain(cells) == _plain(cells_of(whole, row))):
            whole[row] = tuple(_plain(cells) if is_optional else cells)
    return whole


def _plain(cells: Iterable[str]) -> list[str]:
    return [read_cell(cell).plain for cell in cells]


def _weighted(play: BestPlay) -> tuple[Floats, Floats]:
    """[upcard, opening] and [upcard, move, opening]: its chance, and its values times that."""
    values, openings, suits, by_suit = play
    chances = values.opening_chances
    flat = chances.reshape(RANKS, -1), (openings * chances[:, None]).reshape(RANKS, len(MOVES), -1)
    if not suits:
        return flat
    ranks = suits.suited.ranks
    own = suits.chances() * chances[suits.places][:, ranks[:, None], ranks]
    worth = suits.by_upcard(by_suit * own[:, None]).reshape(RANKS, len(MOVES), -1)
    return np.hstack([flat[0], suits.by_upcard(own).reshape(RANKS, -1)]), np.dstack(
        [flat[1], worth]
    )


def _best_cells(members: Members, chances: Floats, weighted: Floats) -> Cells:
    worth = np.where(members.allowed, weighted @ members.has, -np.inf)  # [upcard, move, row]
    best, hit_or_stand = worth.argmax(axis=1), worth[:, : HIT + 1].argmax(axis=1)
    splits = (best == SURRENDER) & (worth[:, SPLIT] > worth[:, : HIT + 1].max(axis=1))
    cells = _CELLS[best, np.where(splits, SPLIT, hit_or_stand)]
    return np.where((chances @ members.has > 0) & members.allowed[:, HIT], cells, "")


def _named(rows: tuple[str, ...], cells: Cells) -> dict[str, list[str]]:
    return dict(zip(rows, cells[[*CHART_ORDER]].T.tolist(), strict=True))


def _add_changes(
    rows: dict[str, list[str]], names: tuple[str, ...], values: HandValues, origin: int
) -> None:
    cells = np.array([rows[name] for name in names]).T[np.argsort(CHART_ORDER)]
    rows |= _named(names, changes_by_cards(cells, names, values, origin))


def _rescue_cells(values: HandValues) -> Cells:
    model, doubled = values.model, values.by_origin[DEALT].doubled
    often = usual_chances(model) * values.can_deal * model.tables.may_rescue
    members = rows_of_hands(model, DEALT, DOUBLED)[:, None] == RESCUE_ROWS
    gains = (often * (doubled[:, SURRENDER] - doubled[:, STAND])) @ members
    return np.where(gains > 0, RESCUE, "S")


def _free_rows(values: HandValues) -> dict[str, list[str]]:
    model = values.model
    openings = values.by_origin[FREE_SPLIT].single[..., model.openings]
    if FREE_ACE in values.by_origin:
        aces = model.openings[ACES, ACES]
        openings[..., ACES, ACES] = values.by_origin[FREE_ACE].single[..., aces]
    weighted = _weighted(BestPlay(values, openings, None, np.empty(0)))
    rows = _named(FREE_ROWS, _best_cells(_free_members(model), *weighted))
    if counts_cards(model.rules):
        _add_changes(rows, FREE_ROWS, values, FREE_SPLIT)
    return rows


@lru_cache(maxsize=64)
def _own_members(model: Model) -> Members:
    """Where suits matter, the suited cards follow the openings and stand in for their ranks."""
    cards = suited_cards(model).cards if model.automaton.suited else []
    hands = [Hand(each) for some in (CARD_OF, cards) for each in product(some, repeat=2)]
    ranks = {rank_of(card) for card in cards}
    rows = (*ROWS, *BONUS_ROWS) if cards and model.rules.bonuses else ROWS
    row_of = nearest_row if cards else row_for
    has = np.array(
        [[row in (row_of(h, False), row_of(h, h.is_pair)) for row in rows] for h in hands]
    )
    has[: RANKS**2][[{*each} <= ranks for each in product(range(RANKS), repeat=2)]] = False
    states = [model.dealt[*map(rank_of, hand.cards)] for hand in hands]
    return _members(model, rows, has, np.array(states))


@lru_cache(maxsize=64)
def _free_members(model: Model) -> Members:
    states = model.states[FREE_SPLIT, model.openings]
    states[ACES, ACES] = model.states[FREE_ACE, model.openings[ACES, ACES]]
    rows = np.array([row_for(model.automaton.examples[state], False) for state in states.ravel()])
    return _members(model, FREE_ROWS, rows[:, None] == FREE_ROWS, states.ravel())


def _members(model: Model, rows: tuple[str, ...], has: Bools, states: Ints) -> Members:
    allowed = (1.0 - model.automaton.legal[:, states]).swapaxes(1, 2) @ has == 0
    allowed[:, SPLIT] &= [*map(is_a_pair, rows)]
    return Members(rows, has.astype(float), allowed)
