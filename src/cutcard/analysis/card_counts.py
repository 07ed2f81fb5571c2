"""Where a chart's cell should change with the number of cards in the hand."""

from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from cutcard.analysis.automaton import DOUBLE, HIT, MOVES, SINGLE, STAND
from cutcard.analysis.hand_graph import NO_HAND
from cutcard.analysis.hand_values import HandValues
from cutcard.analysis.model import Model
from cutcard.analysis.ranks import ACES, RANKS, Bools, Floats, Ints, full_shoe
from cutcard.strategy.cell_codes import CELLS, MOST_CARDS_COUNTED, Cell
from cutcard.strategy.chart_rows import row_for

_LETTERS = {STAND: "s", HIT: "h", DOUBLE: "d"}
_SIZES = np.arange(3, MOST_CARDS_COUNTED + 1)
_PLAYS = np.array([*product(_LETTERS, repeat=len(_SIZES))])  # [play, size]: every way to move
# What a change must gain to be printed, in bets for each round with that upcard.
_WORTH_A_HIT, _WORTH_ANOTHER_CHANGE, MOST_CHANGES = 1e-8, 1e-4, 2


def changes_by_cards(
    cells: NDArray[np.str_], rows: tuple[str, ...], values: HandValues, origin: int
) -> NDArray[np.str_]:
    """[upcard, row]: those cells, each with the changes that are worth making to it."""
    hands, members, may_double = _longer_hands(values.model, rows, origin)
    by_move = values.by_origin[origin].single[:, : DOUBLE + 1, hands]
    weighted = by_move * values.can_deal[:, None, hands]
    by_row = weighted.reshape(-1, len(hands)) @ members
    worth = by_row.reshape(RANKS, len(_LETTERS), len(rows), len(_SIZES))
    worth[:, DOUBLE] = np.where(may_double[..., None], worth[:, DOUBLE], -np.inf)
    by_play = np.sum([worth[:, moves, :, size] for size, moves in enumerate(_PLAYS.T)], axis=0)
    codes, places = np.unique(cells, return_inverse=True)
    plain = [[MOVES.index(CELLS[code or "S"][at]) for at in (0, -1)] for code in codes]
    first, otherwise = np.moveaxis(np.array(plain)[places], -1, 0)
    unchanged = np.where((first == DOUBLE) & may_double, DOUBLE, otherwise)
    costs, endings = _changes()
    best = (np.moveaxis(by_play, 0, -1) - costs[unchanged]).argmax(axis=-1)
    return np.where(cells == "", "", cells + endings[unchanged, best])


@lru_cache(maxsize=1)
def _changes() -> tuple[Floats, NDArray[np.str_]]:
    """[the move without them, play]: what its changes must gain, and how they are written."""
    costs, endings = [], []
    for before, play in product(_LETTERS, _PLAYS.tolist()):
        steps = zip(_SIZES.tolist(), pairwise([before, *play]), strict=True)
        changes = tuple((size, _LETTERS[move]) for size, (last, move) in steps if move != last)
        cost = sum(_WORTH_A_HIT if c == "h" else _WORTH_ANOTHER_CHANGE for _, c in changes)
        costs.append(cost if len(changes) <= MOST_CHANGES else np.inf)
        endings.append(str(Cell("", changes)))
    return np.reshape(costs, (len(_LETTERS), -1)), np.reshape(endings, (len(_LETTERS), -1))


@lru_cache(maxsize=64)
def _longer_hands(model: Model, rows: tuple[str, ...], origin: int) -> tuple[Ints, Floats, Bools]:
    """Those that have a choice; [hand, row and size]: how often each is held; and
    [upcard, row]: whether they may double."""
    legal, size = model.automaton.legal[:, model.states[origin]], model.graph.size
    hands = np.flatnonzero(legal[..., HIT].any(axis=0) & (size > 2) & (usual_chances(model) > 1e-9))
    is_in_row = rows_of_hands(model, origin, SINGLE)[hands, None] == rows
    is_of_size = np.minimum(size[hands], MOST_CARDS_COUNTED)[:, None] == _SIZES
    members = (is_in_row[..., None] & is_of_size[:, None]).reshape(len(hands), -1)
    may_double = (1.0 - legal[:, hands, DOUBLE]) @ is_in_row == 0
    return hands, members * usual_chances(model)[hands, None], may_double


@lru_cache(maxsize=64)
def rows_of_hands(model: Model, origin: int, stake: int) -> NDArray[np.str_]:
    """[hand]: the row of its total."""
    rows = np.array([row_for(example, False) for example in model.automaton.examples])
    return np.array(rows.take(model.automaton.states[origin, stake]))


@lru_cache(maxsize=64)
def usual_chances(model: Model) -> Floats:
    """[hand]: of being held by a player who hits to 17, or soft 19, from an endless shoe."""
    shoe, graph = full_shoe(model.rules), model.graph
    points = graph.copies @ np.arange(1, RANKS + 1)
    is_soft = (graph.copies[:, ACES] > 0) & (points <= 11)
    hits = np.where(is_soft, points < 9, points < 17) | (graph.size == 1)
    chances = np.zeros(len(points) + 1)  # the last is for busts
    chances[:RANKS] = shares = shoe / shoe.sum()
    for size in range(1, graph.size.max()):
        hands = np.flatnonzero(hits & (graph.size == size))
        np.add.at(chances, graph.after[hands], chances[hands, None] * shares)
    return chances[:NO_HAND]
