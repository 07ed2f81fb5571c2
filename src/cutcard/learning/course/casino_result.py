"""A casino test's result: whether it counts towards the pass, what to work on, and its words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cutcard.engine.money import DOLLAR, money
from cutcard.learning.course.casino_figures import (
    BETS,
    CAUSES,
    COUNT,
    MOVES,
    PAYOUTS,
    ROUNDS_A_WRONG_PAYOUT,
    LongRun,
    follows_from_the_count,
    long_run,
)
from cutcard.learning.course.casino_test import FEWEST_HANDS
from cutcard.store.casino_log import BetMade, CasinoLog, Drifts
from cutcard.store.scores import Item
from cutcard.table.preferences import TimeLimits
from cutcard.text.numbers import signed

TESTS_POOLED = 5
MOST_TOLD = 4  # of each kind of mistake
MOST_HANDS_SINGLED_OUT = 3  # with more than so many missed, it is the whole chart that needs work
COST_ALLOWED = 0.1  # of the plan's win
NO_PROMISE = (
    "That is an average over thousands of hours, and no promise of a profit. A missed payout is "
    f"reckoned as half a bet in every {ROUNDS_A_WRONG_PAYOUT} rounds."
)
_LABELS = {MOVES: "Moves", BETS: "Bets", COUNT: "A lost count", PAYOUTS: "Missed payouts"}
_DRILLS = {MOVES: "mixed", BETS: "bets", COUNT: "countdown", PAYOUTS: "payouts"}
_CLOCKS = {TimeLimits.DOUBLE: "The clock was slowed.", TimeLimits.NONE: "The clock was stopped."}


class WeakPoint(NamedTuple):
    drill: str
    item: Item | None = None  # the one hand, if it is a move


def why_not_clean(log: CasinoLog) -> str:
    """Nothing if the test counts towards the pass."""
    too_costly = "your mistakes cost over a tenth of your plan's win"
    if log.odds.win <= 0:
        too_costly = "a plan that does not win can afford no mistake"
    faults = {
        "the count was wrong at the end of a shoe": _lost_the_count(log),
        "you left a shoe that your plan stays in": log.shoes_left_wrongly,
        "your plan plays too few hands to judge": log.hands < FEWEST_HANDS,
        too_costly: sum(map(long_run([log]).cost_of, CAUSES)) > _cost_allowed(log),
    }
    return ", and ".join(words for words, applies in faults.items() if applies)


def _cost_allowed(log: CasinoLog) -> float:
    return COST_ALLOWED * max(log.odds.win, 0)


def weak_point(log: CasinoLog) -> WeakPoint | None:
    """What would win back the most. A test that counts towards the pass has none."""
    if not why_not_clean(log):
        return None
    figures = long_run([log])
    cause = max(CAUSES, key=figures.cost_of)
    if figures.cost_of(cause) <= _cost_allowed(log):  # so it failed for another cause
        cause = COUNT if _lost_the_count(log) else BETS if log.shoes_left_wrongly else cause
    by_item = Counter[Item]()
    for loss in figures.losses:
        if loss.cause == cause == MOVES and loss.move and loss.move.item:
            by_item[loss.move.drill, loss.move.item] += round(1e6 * loss.cents)
    worst = max(by_item, key=by_item.__getitem__, default=None)
    if len(by_item) <= MOST_HANDS_SINGLED_OUT or worst is None:
        return WeakPoint(_DRILLS[cause], worst)
    return WeakPoint("indices" if worst[0] == "indices" else "mixed")


def headline(log: CasinoLog) -> str:
    figures = long_run([log])
    own, planned = (_wins(log, cents) for cents in (figures.win, figures.planned))
    return f"Your plan {planned} an hour. Played as you just played, it {own}."


def result_of(logs: Sequence[CasinoLog]) -> dict[str, Any]:
    """Of the first of these, which is the latest."""
    log, figures = logs[0], long_run(logs[:1])
    lines = [f"So few shoes prove little: in the long run, that is {_range(log, figures)}."]
    if logs[1:]:
        pooled = long_run(logs)
        tests = f"Over your last {len(logs)} tests"
        lines.append(f"{tests} it {_wins(log, pooled.win)} an hour, and is {_range(log, pooled)}.")
    fault = why_not_clean(log)
    clock = _CLOCKS.get(log.time_limits), "It was paused." * log.was_paused
    verdict = f"This test {f'does not count: {fault}' if fault else 'counts towards the pass'}."
    return {
        "headline": headline(log),
        "parts": [(_LABELS[each], _signed(log, -figures.lost_to(each), 2)) for each in CAUSES],
        "lines": [*lines, " ".join(filter(None, [verdict, *clock]))],
        "mistakes": [
            line for kind in _mistakes(log) for line in [*dict.fromkeys(kind)][:MOST_TOLD]
        ],
        "note": NO_PROMISE,
    }


def _lost_the_count(log: CasinoLog) -> bool:
    return any(each.ends_a_shoe and each.given != each.running for each in log.counts)


def _mistakes(log: CasinoLog) -> Iterator[Iterable[str]]:
    """Each kind's, the worst first."""

    def cause(round: int, drifts: Drifts) -> str:
        return " That follows from your count." * follows_from_the_count(log, round, drifts)

    moves = sorted(log.moves, key=lambda move: -move.cost)
    yield (move.words + cause(move.round, move.drifts) for move in moves)
    yield (
        f"{'At the end of' if each.ends_a_shoe else 'During'} shoe {log.bets[each.round].shoe + 1} "
        f"you gave {signed(each.given)}, and the count was {signed(each.running)}."
        for each in sorted(log.counts, key=lambda each: not each.ends_a_shoe)
        if each.given != each.running
    )
    yield (
        f"At {signed(bet.count)} you bet {money(bet.staked)}, and your plan {money(bet.planned)}."
        + cause(round, bet.drifts)
        for round, bet in sorted(enumerate(log.bets), key=lambda own: -_wrong_by(own[1]))
        if bet.staked != bet.planned and not bet.is_excused
    )
    yield log.payouts_missed
    if log.false_calls:
        yield [f"You called {log.false_calls} of the payouts that were right."]


def _wrong_by(bet: BetMade) -> int:
    return abs(bet.planned - bet.staked)


def _wins(log: CasinoLog, cents_a_round: float) -> str:
    amount = _signed(log, cents_a_round)
    return f"{'loses' if amount[0] == '−' else 'wins'} {amount.lstrip('+−')}"


def _range(log: CasinoLog, figures: LongRun) -> str:
    return f"likely between {_signed(log, figures.low)} and {_signed(log, figures.high)}"


def _signed(log: CasinoLog, cents_a_round: float, places: int = 0) -> str:
    """Dollars an hour, with cents if the plan's win is small."""
    places = 2 if abs(log.odds.an_hour(log.odds.win)) < 5 * DOLLAR else places
    dollars = round(log.odds.an_hour(cents_a_round) / DOLLAR, places)
    return f"{'−' if dollars < 0 else '+'}${abs(dollars):,.{places}f}" if dollars else "$0"
