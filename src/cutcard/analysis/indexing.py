"""Every index of a game and a count, and what each is worth."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np

from cutcard.analysis.cases import VALUED, Case, Cases
from cutcard.analysis.model import model_for
from cutcard.analysis.ranks import ACES, CARD_OF, RANK_NAMES, Floats, Ints, full_shoe
from cutcard.analysis.sampled_shoes import Shoes, halves_by_rank, sample_shoes
from cutcard.analysis.stepping import Steps
from cutcard.analysis.value_fit import SHOES_VALUED, ValueFit
from cutcard.engine.actions import Action
from cutcard.engine.cards import DECK
from cutcard.engine.count import HI_LO
from cutcard.strategy.bounds import LARGEST_COUNT, LEVELS
from cutcard.strategy.chart import PAIR_ROWS, ROWS, Chart, chart_move
from cutcard.strategy.index_table import IndexTable, Subject
from cutcard.strategy.indices import INSURANCE, Index, indexed_move
from cutcard.strategy.ramp import ONE_TO_TWELVE
from cutcard.strategy.true_count import HALVES

RAREST = 1 / 2000  # of a row's hands: a count that comes up less often gets no index
SHOES_FOR_GAINS, SHOES_AT_ONCE = 30_000, 10_000
VALUING_SHARE = 0.9  # of the time


def index_table(subject: Subject, chart: Chart) -> Steps[IndexTable]:
    """It yields the share done."""
    rules, counting = subject
    model = model_for(rules)
    if rules.penetration is None or not any(counting.system.tags):
        return IndexTable({}, (1.0,) * LEVELS)
    halves = halves_by_rank(counting.system)
    shoes, cases = sample_shoes(rules, counting.system), Cases(model, chart, halves)
    fit = ValueFit(cases, full_shoe(rules.decks), halves)
    for share in fit.value(shoes.unseen[: 5 * SHOES_VALUED : 5]):
        yield VALUING_SHARE * (share or 0)

    worth, often = yield from _worth_by_level(subject, shoes, cases, fit)
    cells: dict[tuple[str, int], list[int]] = defaultdict(list)
    for number, case in enumerate(cases.all[: cases.openings]):
        if case.row in ROWS and len(case.legal) > 1:
            cells[case.row, case.upcard].append(number)
        if case.upcard == ACES and rules.insurance:
            cells[INSURANCE, ACES].append(number)
    scorer, gains = Scorer(subject, chart, shoes.part(slice(SHOES_FOR_GAINS)), cases, fit), {}
    for (row, upcard), members in cells.items():
        legal = (Action.INSURE, Action.DECLINE) if row == INSURANCE else cases.all[members[0]].legal
        by_move = dict(zip(VALUED, worth[members].sum(axis=0).T, strict=True))
        for index in _crossings(
            row, upcard, {m: by_move[m] for m in legal}, often[members].sum(axis=0)
        ):
            gains[index] = scorer.gains(index)
            yield (1 + VALUING_SHARE) / 2
    return IndexTable(gains, _usual_bets(subject, shoes))


def _worth_by_level(
    subject: Subject, shoes: Shoes, cases: Cases, fit: ValueFit
) -> Steps[tuple[Floats, Floats]]:
    """[opening, level, move] and [opening, level]: value times frequency, and frequency."""
    openings = cases.all[: cases.openings]
    sums = np.zeros((len(openings), LEVELS, fit.terms(shoes.unseen[:1]).shape[1]))
    for first in range(0, len(shoes.weights), SHOES_AT_ONCE):
        some = shoes.part(slice(first, first + SHOES_AT_ONCE))
        terms = fit.terms(some.unseen) * some.weights[:, None]
        for halves in sorted({case.halves for case in openings}):
            numbers = [number for number, case in enumerate(openings) if case.halves == halves]
            weights = cases.opening_chances(numbers, some.unseen)
            levels = some.levels(subject.counting, 3, halves)
            for level in np.flatnonzero(np.bincount(levels)):
                at = np.flatnonzero(levels == level)
                sums[numbers, level] += weights[:, at] @ terms[at]
                yield VALUING_SHARE
    worth = np.zeros((len(openings), LEVELS, len(VALUED)))
    for number in range(len(openings)):
        worth[number] = sums[number] @ fit.coefficients(number)
        yield VALUING_SHARE
    often = sums[:, :, 0]  # the first term is 1
    if subject.counting.system.imbalance:
        worth = _smoothed(worth, often)
    return worth, often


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


def _crossings(
    row: str, upcard: int, worth: dict[Action, Floats], often: Floats
) -> Iterator[Index]:
    """Surrender is settled first, so it has one crossing of its own, with the best other move."""
    common = np.flatnonzero(often >= RAREST * often.sum()).tolist()
    levels = [level for level in range(common[0], common[-1] + 1) if often[level]]
    playing = [move for move in worth if move is not Action.SURRENDER]

    def best(level: int) -> Action:
        return max(playing, key=lambda move: worth[move][level])

    def crossing(lower: Floats, upper: Floats) -> int | None:
        """The level from which the upper is better, whatever noise there is near it."""
        from_here_up = np.cumsum((upper - lower)[levels][::-1])[::-1]
        at = int(from_here_up.argmax())
        return levels[at] if at and from_here_up[at] > 0 else None

    def index(level: int, above: Action, below: Action) -> Index:
        return Index(row, RANK_NAMES[upcard], level - LARGEST_COUNT, above, below)

    for below, above in pairwise(dict.fromkeys(map(best, levels))):
        is_the_totals = row in PAIR_ROWS and Action.SPLIT not in (below, above)
        if not is_the_totals and (level := crossing(worth[below], worth[above])):
            yield index(level, above, below)
    if (surrender := worth.get(Action.SURRENDER)) is not None:
        playing_on = np.max([worth[move] for move in playing], axis=0)
        if level := crossing(playing_on, surrender):
            yield index(level, Action.SURRENDER, best(level - 1))
        elif level := crossing(surrender, playing_on):
            yield index(level, best(level), Action.SURRENDER)


class Scorer:
    def __init__(
        self, subject: Subject, chart: Chart, shoes: Shoes, cases: Cases, fit: ValueFit
    ) -> None:
        self._chart, self._shoes, self._cases = chart, shoes, cases
        self._weights, self._terms = shoes.weights / shoes.weights.sum(), fit.terms(shoes.unseen)
        self._coefficients = cache(fit.coefficients)
        self._levels = cache(lambda *more: shoes.levels(subject.counting, *more).astype(np.int8))

    def gains(self, index: Index) -> tuple[float, ...]:
        """What it alone adds to the chart's win on a bet of 1, by the level before the deal."""
        gained = np.zeros(len(self._weights))
        for number, case in enumerate(self._cases.all):
            if RANK_NAMES[case.upcard] != index.upcard:
                continue
            for is_above, move, usual in self._changes(index, case):
                levels: Ints = self._levels(round(case.cards.sum()), case.halves)
                at = np.flatnonzero((levels >= index.threshold + LARGEST_COUNT) == is_above)
                fitted = self._coefficients(number)
                better = self._terms[at] @ (
                    fitted[:, VALUED.index(move)] - fitted[:, VALUED.index(usual)]
                )
                gained[at] += better * self._cases.chances(number, self._shoes.unseen[at])
        by_level = np.bincount(self._levels(), gained * self._weights, LEVELS)
        return tuple(float(f"{gain:.3g}") if abs(gain) > 1e-11 else 0.0 for gain in by_level)

    def _changes(self, index: Index, case: Case) -> Iterator[tuple[bool, Action, Action]]:
        """For each side of the index on which it changes the move: the new one, and the chart's."""
        legal, upcard = case.legal, CARD_OF[case.upcard]
        if index.row == INSURANCE:
            legal = (Action.INSURE, Action.DECLINE) if len(case.hand.cards) == 2 else ()
        elif case.row != index.row and not case.hand.is_pair:
            return
        if len(legal) < 2:
            return
        usual = chart_move(self._chart, case.hand, upcard, legal)
        for is_above, count in ((True, index.threshold), (False, index.threshold - 1)):
            move = indexed_move(self._chart, [index], count, case.hand, upcard, legal).move
            if move is not usual:
                yield is_above, move, usual


def _usual_bets(subject: Subject, shoes: Shoes) -> tuple[float, ...]:
    """1 to 12: at each level, what Hi-Lo would bet on such shoes."""
    hi_lo = shoes.unseen @ -halves_by_rank(HI_LO) / HALVES * len(DECK) / shoes.unseen.sum(axis=1)
    levels = shoes.levels(subject.counting)
    often = np.maximum(np.bincount(levels, shoes.weights, LEVELS), 1e-300)
    counts = np.floor(np.bincount(levels, shoes.weights * hi_lo, LEVELS) / often)
    return tuple(ONE_TO_TWELVE.step_at(int(count)).size for count in counts)
