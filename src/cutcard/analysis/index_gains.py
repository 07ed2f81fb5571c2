"""What an index alone adds to the chart's win, on every hand that it applies to."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from cutcard.analysis.cards_used import CardsUsed
from cutcard.analysis.cases import HIT_THEN_CHART, VALUED, Case, Cases
from cutcard.analysis.model import model_for
from cutcard.analysis.pausable import Pausable
from cutcard.analysis.ranks import CARD_OF, RANK_NAMES, Floats
from cutcard.analysis.sampled_shoes import CARDS_A_ROUND, Shoes
from cutcard.analysis.value_fit import ValueFit
from cutcard.engine.actions import Action
from cutcard.strategy.bounds import LARGEST_COUNT, LEVELS
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import cell_move
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.indices import INSURANCE, Index, indexed_move

Gains = dict[Index, tuple[float, ...]]  # by level, for a bet of 1 there


class Departure(NamedTuple):
    """A move that differs from the chart's, in one case, on one side of an index."""

    case: int
    is_above: bool
    better_by: Floats  # [term of the fit]
    more_cards: float  # that the round then takes


class Scorer:
    def __init__(self, key: IndexKey, chart: Chart, cases: Cases, fit: ValueFit) -> None:
        self._counting, self._chart, self._cases, self._fit = key.counting, chart, cases, fit
        self._coefficients = cache(fit.coefficients)
        self._cards_used = cache(partial(CardsUsed, model_for(key.rules), chart))

    def gains(self, indices: Sequence[Index], shoes: Shoes) -> Pausable[Gains]:
        departures = [[*self._departures(index)] for index in indices]
        gained, rounds_lost = np.zeros((2, len(indices), LEVELS))
        rounds, won = np.zeros((2, LEVELS))
        for some in shoes.in_parts():
            terms, levels = (
                self._fit.terms(some.unseen),
                cache(partial(some.levels, self._counting)),
            )
            rounds += np.bincount(levels(), some.weights, LEVELS)
            won += np.bincount(
                levels(), some.weights * (terms @ self._fit.round_coefficients), LEVELS
            )
            for place, (index, own) in enumerate(zip(indices, departures, strict=True)):
                chances = self._cases.chances([each.case for each in own], some.unseen)
                for often, departure in zip(chances, own, strict=True):
                    at_the_move = levels(*self._cases.all[departure.case].seen)
                    is_above = at_the_move >= index.threshold + LARGEST_COUNT
                    often *= some.weights * (is_above == departure.is_above)
                    lost = departure.more_cards / CARDS_A_ROUND
                    rounds_lost[place] += lost * np.bincount(at_the_move, often, LEVELS)
                better = (
                    np.reshape([each.better_by for each in own], (-1, terms.shape[1])) @ terms.T
                )
                gained[place] += np.bincount(levels(), (chances * better).sum(axis=0), LEVELS)
                yield None
        # A round lost at one count is made up for by an average one, from another shoe.
        gained += np.outer(rounds_lost.sum(axis=1), won) - rounds_lost * won / rounds.clip(1e-300)
        return {
            index: (*map(_short, by_level),)
            for index, by_level in zip(indices, gained, strict=True)
        }

    def _departures(self, index: Index) -> Iterator[Departure]:
        for number, case in enumerate(self._cases.all):
            if RANK_NAMES[case.upcard] != index.upcard or not (legal := _legal(index, case)):
                continue
            upcard, used = CARD_OF[case.upcard], self._cards_used(case.upcard)
            usual = cell_move(self._chart.rows, case.hand, upcard, legal)
            for is_above, count in ((True, index.threshold), (False, index.threshold - 1)):
                move = indexed_move(self._chart, [index], count, case.hand, upcard, legal).move
                if move is not usual:
                    fitted = self._coefficients(number).T
                    better_by = fitted[_column(move)] - fitted[_column(usual)]
                    more_cards = used.after(move, case.number) - used.after(usual, case.number)
                    yield Departure(number, is_above, better_by, more_cards)


def _legal(index: Index, case: Case) -> tuple[Action, ...]:
    """The case's legal moves, or none if the index cannot bear on it."""
    if index.row == INSURANCE:
        return () if case.frequency else (Action.INSURE, Action.DECLINE)
    applies = len(case.legal) > 1 and (case.row == index.row or case.hand.is_pair)
    return case.legal if applies else ()


def _column(move: Action) -> int:
    return HIT_THEN_CHART if move is Action.HIT else VALUED.index(move)


def _short(gain: float) -> float:
    """Three figures, as they are kept in a save."""
    return float(f"{gain:.3g}") if abs(gain) > 1e-11 else 0.0
