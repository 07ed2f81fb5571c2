"""What an index adds to the chart's win, on every hand that it applies to."""

from collections.abc import Iterator, Mapping
from functools import cache, partial

import numpy as np

from cutcard.analysis.cards_used import CardsUsed
from cutcard.analysis.case_averages import Averages
from cutcard.analysis.cases import HIT_THEN_COUNT, VALUED, Case, Cases
from cutcard.analysis.model import model_for
from cutcard.analysis.ranks import CARD_OF, RANK_NAMES, Floats
from cutcard.analysis.sampled_shoes import CARDS_A_ROUND
from cutcard.engine.actions import Action
from cutcard.strategy.bounds import LARGEST_COUNT, LEVELS
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import PAIR_ROWS, cell_move, total_row
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.indices import INSURANCE, Index, indexed_move


class Scorer:
    def __init__(
        self, key: IndexKey, chart: Chart, cases: Cases, averages: Mapping[int, Averages]
    ) -> None:
        self._chart, self._cases, self._averages = chart, cases, averages
        self._cards_used = cache(partial(CardsUsed, model_for(key.rules), chart))

    def gains(self, index: Index, rounds: Floats, won: Floats) -> tuple[float, ...]:
        """By the level before the deal, for a bet of 1 there. So are `rounds` and `won`."""
        gained, rounds_lost = np.zeros((2, LEVELS))
        for number, is_above, move, usual in self._departures(index):
            case, (before, at_the_move, often, values) = (
                self._cases.all[number],
                self._averages[number],
            )
            often = often * ((at_the_move >= index.threshold + LARGEST_COUNT) == is_above)
            better_by = values[:, _column(move)] - values[:, _column(usual)]
            gained += np.bincount(before, often * better_by, LEVELS)
            used = self._cards_used(case.upcard)
            more_cards = used.after(move, case.number) - used.after(usual, case.number)
            rounds_lost += more_cards / CARDS_A_ROUND * np.bincount(at_the_move, often, LEVELS)
        # A round lost at one count is made up for by an average one, from another shoe.
        gained += rounds_lost.sum() * won - rounds_lost * won / rounds.clip(1e-300)
        return (*map(_short, gained.tolist()),)

    def _departures(self, index: Index) -> Iterator[tuple[int, bool, Action, Action]]:
        """Each case and side of the index where its move is not the chart's, with both moves."""
        against = self._cases.against[RANK_NAMES.index(index.upcard)]
        for number, case in enumerate(self._cases.all[against], against.start):
            if not (legal := _legal(index, case)):
                continue
            upcard = CARD_OF[case.upcard]
            usual = cell_move(self._chart.rows, case.hand, upcard, legal)
            for is_above, count in ((True, index.threshold), (False, index.threshold - 1)):
                move = indexed_move(self._chart, [index], count, case.hand, upcard, legal).move
                if move is not usual:
                    yield number, is_above, move, usual


def _legal(index: Index, case: Case) -> tuple[Action, ...]:
    """The case's legal moves, or none if the index cannot bear on it."""
    if index.row == INSURANCE:
        return (Action.INSURE, Action.DECLINE) if case.is_opening else ()
    rows = (case.row, total_row(case.row)) if case.row in PAIR_ROWS else (case.row,)
    return case.legal if len(case.legal) > 1 and index.row in rows else ()


def _column(move: Action) -> int:
    return HIT_THEN_COUNT if move is Action.HIT else VALUED.index(move)


def _short(gain: float) -> float:
    """Three figures, as they are kept in a save."""
    return float(f"{gain:.3g}") if abs(gain) > 1e-11 else 0.0
