"""From a chart to the moves that it makes, in each state of the automaton."""

from dataclasses import replace
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from cutcard.analysis.automaton import DEALT, DOUBLED, MOVES, SPLIT, STAND
from cutcard.analysis.kernel_tables import Policy
from cutcard.analysis.model import Model, model_for
from cutcard.analysis.ranks import CHART_ORDER, Bools, Ints
from cutcard.analysis.suits import suited_cards
from cutcard.engine.hands import Hand
from cutcard.engine.rules import Rules
from cutcard.strategy.cell_codes import MOST_CARDS_COUNTED, read_cell
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import cells_of, counts_cards, nearest_row, row_for

_COLUMNS = np.argsort(CHART_ORDER)  # by upcard


class Lookup(NamedTuple):
    """Where some hands are found in a chart."""

    rows: list[str]
    by_total: Ints  # [hand]: a place in `rows`, as is the next
    by_pair: Ints
    sizes: Ints
    legal: Bools  # [upcard, hand, move]


class ChartMoves(NamedTuple):
    """[upcard, state]: a chart's move in each state of this model's automaton."""

    model: Model
    moves: Ints
    unsplit: Ints  # for a seat that has all its hands

    def policy(self, upcards: Ints) -> Policy:
        model, moves = self.model, self.unsplit[upcards].astype(np.uint16)
        doubled = moves[: len(moves) * model.has_rescue]
        policy = Policy(
            moves.take(model.states, axis=1),
            doubled.take(model.automaton.states[DEALT, DOUBLED], axis=1),
        )
        policy.rows.flags.writeable = policy.doubled_rows.flags.writeable = False
        return policy


def model_to_follow(chart: Chart, rules: Rules) -> Model:
    """A chart may tell apart hands that the rules treat alike."""
    is_finer = chart.counts_cards and not counts_cards(rules)
    return model_for(rules, by_size=True) if is_finer else model_for(rules)


def follow(chart: Chart, rules: Rules) -> ChartMoves:
    model = model_to_follow(chart, rules)
    return ChartMoves(model, *_moves(chart, _lookup_of_states(model)))


def follow_by_suit(chart: Chart, model: Model, origin: int) -> Ints:
    """[upcard, first card, second card], of the suited cards. A split hand does not split again."""
    moves, unsplit = _moves(chart, _lookup_of_suited(model, origin))
    return (moves if origin == DEALT else unsplit).reshape(-1, *suited_cards(model).hands.shape)


def _moves(chart: Chart, lookup: Lookup) -> tuple[Ints, Ints]:
    codes = [*chain(*[cells_of(chart.rows, row) for row in lookup.rows])]
    numbers = {code: number for number, code in enumerate(dict.fromkeys(codes))}
    cells = np.reshape([*map(numbers.get, codes)], (-1, len(_COLUMNS)))
    choices = np.array([*map(_choices, numbers)]).reshape(-1, 2).T  # [first or else, cell and size]
    cells, legal = cells.T[_COLUMNS] * (MOST_CARDS_COUNTED + 1), lookup.legal
    by_total, by_pair = (cells[:, rows] + lookup.sizes for rows in lookup[1:3])
    moves = _first_legal(choices[:, np.where(legal[..., SPLIT], by_pair, by_total)], legal)
    unsplit = _first_legal(choices[:, by_total], legal)
    return moves, np.where(unsplit == SPLIT, STAND, unsplit)


@lru_cache(maxsize=256)
def _choices(code: str) -> list[tuple[int, int]]:
    """By the number of cards: the move to try first, and the one to fall back on."""
    by_size = map(read_cell(code).moves, range(MOST_CARDS_COUNTED + 1))
    return [(MOVES.index(moves[0]), MOVES.index(moves[-1])) for moves in by_size]


def _first_legal(choices: Ints, legal: Bools) -> Ints:
    first, otherwise = choices
    places = len(MOVES) * np.arange(first.size).reshape(first.shape)
    fallback = np.where(legal.take(places + otherwise), otherwise, STAND)
    return np.where(legal.take(places + first), first, fallback)


@lru_cache(maxsize=64)
def _lookup_of_states(model: Model) -> Lookup:
    return _lookup(model.rules, model.automaton.examples, model.automaton.legal)


@lru_cache(maxsize=16)
def _lookup_of_suited(model: Model, origin: int) -> Lookup:
    suited = suited_cards(model)
    states = model.states[origin, suited.hands].ravel()
    examples = (model.automaton.examples[state] for state in states)
    hands = [
        replace(example, cards=cards, from_split=origin != DEALT)
        for example, cards in zip(examples, product(suited.cards, repeat=2), strict=True)
    ]
    return _lookup(model.rules, hands, model.automaton.legal[:, states].copy())


def _lookup(rules: Rules, hands: list[Hand], legal: Bools) -> Lookup:
    row_of = nearest_row if rules.bonuses else row_for
    numbers: dict[str, int] = {}
    by_total, by_pair = (
        np.array([numbers.setdefault(row_of(hand, as_pair), len(numbers)) for hand in hands])
        for as_pair in (False, True)
    )
    sizes = np.array([min(len(hand.cards), MOST_CARDS_COUNTED) for hand in hands])
    return Lookup([*numbers], by_total, by_pair, sizes, legal)
