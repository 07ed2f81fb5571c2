"""Every index of a game and a count, and what each is worth."""

from collections import defaultdict
from itertools import chain

import numpy as np

from cutcard.analysis.case_averages import ShoeSums
from cutcard.analysis.cases import VALUED, Case, Cases
from cutcard.analysis.crossings import RowValues, crossings
from cutcard.analysis.index_gains import Scorer
from cutcard.analysis.model import model_for
from cutcard.analysis.pausable import Pausable
from cutcard.analysis.ranks import ACES, CARD_OF, RANK_NAMES, Floats, full_shoe
from cutcard.analysis.sampled_shoes import Shoes, halves_by_rank, sample_shoes
from cutcard.analysis.value_fit import SHOES_VALUED, ValueFit
from cutcard.engine.actions import Action
from cutcard.engine.count import HI_LO
from cutcard.strategy.bounds import LARGEST_COUNT, LEVELS
from cutcard.strategy.chart import Chart
from cutcard.strategy.chart_rows import INDEXED_ROWS, PAIR_ROWS, total_row
from cutcard.strategy.index_table import IndexKey, IndexTable
from cutcard.strategy.indices import INSURANCE, Index, is_an_exception
from cutcard.strategy.ramp import ONE_TO_TWELVE
from cutcard.strategy.true_count import HALVES

VALUING_SHARE = 0.7  # of the time

Cell = tuple[str, str]  # a row and an upcard


def index_table(key: IndexKey, chart: Chart) -> Pausable[IndexTable]:
    """It yields the share done."""
    rules, counting = key
    model = model_for(rules)
    if rules.penetration is None or not any(counting.system.tags):
        return IndexTable({}, (1.0,) * LEVELS)
    halves = halves_by_rank(counting.system)
    shoes, cases = sample_shoes(rules, counting.system), Cases(model, chart, halves)
    fit = ValueFit(cases, full_shoe(rules), halves)
    for share in fit.value(shoes.unseen[: 5 * SHOES_VALUED : 5]):
        yield VALUING_SHARE * (share or 0)
    cells = _contested_cells(cases, chart, fit)
    if rules.insurance:
        openings = ((n, case) for n, case in enumerate(cases.all) if case.is_opening)
        cells[INSURANCE, "A"] = [number for number, case in openings if case.upcard == ACES]
    sums = ShoeSums(shoes, counting, fit)
    # An index for a total bears on that total's pairs too.
    pairs = (number for number, case in enumerate(cases.all) if case.row in PAIR_ROWS)
    judged = {number: cases.all[number] for number in chain(pairs, *cells.values())}
    averages, rounds = (yield from sums.averages(judged)), sums.rounds()
    scorer, gains = Scorer(key, chart, cases, averages), {}
    for done, ((row, upcard), members) in enumerate(cells.items()):
        yield VALUING_SHARE + (1 - VALUING_SHARE) * done / len(cells)
        worth, often = map(np.array, zip(*(averages[n].by_level() for n in members), strict=True))
        worth = _smoothed(worth, often) if counting.system.imbalance else worth
        legal = np.array([_moves_judged(row, cases.all[number]) for number in members])
        for level, above, below in crossings(RowValues(worth, often, legal)):
            if row not in PAIR_ROWS or {above, below} & {Action.SPLIT, Action.SURRENDER}:
                index = Index(row, upcard, level - LARGEST_COUNT, above, below)
                own = scorer.gains(index, *rounds)
                # One such as "stand, else hit" would by itself overrule the chart's double.
                if sum(own) > 0 or row == INSURANCE or chart.moves(row, upcard)[0] in index[-2:]:
                    gains[index] = own
    return IndexTable(gains, _usual_bets(key, shoes))


def _contested_cells(cases: Cases, chart: Chart, fit: ValueFit) -> dict[Cell, list[int]]:
    """The cells whose best move changes with the shoe, each with the cases that it covers."""
    cells: dict[Cell, list[int]] = defaultdict(list)
    for number, case in enumerate(cases.all):
        has_a_choice = case.row in INDEXED_ROWS and len(case.legal) > 1
        if has_a_choice and not is_an_exception(chart, case.hand, CARD_OF[case.upcard], case.legal):
            upcard = RANK_NAMES[case.upcard]
            cells[case.row, upcard].append(number)
            if case.row in PAIR_ROWS and Action.SPLIT not in chart.moves(case.row, upcard):
                cells[total_row(case.row), upcard].append(number)
    return {
        cell: members
        for cell, members in cells.items()
        if any(len(fit.best_moves(number)) > 1 for number in members)
    }


def _moves_judged(row: str, case: Case) -> list[bool]:
    if row == INSURANCE:
        return [move in (Action.INSURE, Action.DECLINE) for move in VALUED]
    is_for_a_pair = row in PAIR_ROWS
    return [move in case.legal and (is_for_a_pair or move is not Action.SPLIT) for move in VALUED]


def _smoothed(worth: Floats, often: Floats) -> Floats:
    """A running count has many levels, each with few shoes, and values that run straight."""
    each = worth / np.maximum(often, 1e-300)[:, :, None]
    total, weights = each.copy(), np.ones(often.shape)
    for step in (1, 2):
        has_both = (np.roll(often, step, axis=1) > 0) & (np.roll(often, -step, axis=1) > 0)
        has_both[:, : step + 1] = has_both[:, -step - 1 :] = False  # the ends stand for many counts
        total += (np.roll(each, step, axis=1) + np.roll(each, -step, axis=1)) * has_both[:, :, None]
        weights += 2 * has_both
    smooth: Floats = total * (often / weights)[:, :, None]
    return smooth


def _usual_bets(key: IndexKey, shoes: Shoes) -> tuple[float, ...]:
    """1 to 12: at each level, what Hi-Lo would bet on such shoes, were a fresh one at 0."""
    rules, running = shoes.rules, shoes.unseen @ -halves_by_rank(HI_LO) / HALVES
    hi_lo = running * len(rules.deck) / shoes.unseen.sum(axis=1) - HI_LO.start(rules) / rules.decks
    levels = shoes.levels(key.counting)
    often = np.maximum(np.bincount(levels, shoes.weights, LEVELS), 1e-300)
    counts = np.floor(np.bincount(levels, shoes.weights * hi_lo, LEVELS) / often)
    return tuple(ONE_TO_TWELVE.step_at(int(count)).size for count in counts)
