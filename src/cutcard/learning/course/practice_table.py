"""The practice table: setting one up, and what each kind of practice shows and says."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Any

from cutcard.engine.errors import CutcardError
from cutcard.engine.round import MOST_SEATS
from cutcard.engine.shoe import shuffle
from cutcard.learning.course import casino_test, first_hands
from cutcard.learning.course.casino_result import headline
from cutcard.learning.course.learner import Learner
from cutcard.learning.course.practice_deals import DEALS, items_dealt
from cutcard.learning.course.steps import CASINO_TEST, FIRST_HANDS, GAME, TEST, terms_of
from cutcard.planning.odds import PlanOdds
from cutcard.store.casino_log import CasinoLog
from cutcard.store.practice import Practice
from cutcard.strategy.limits import usual_limits
from cutcard.strategy.plan import PlanInForce
from cutcard.table import seating
from cutcard.table.preferences import CoachMode, Preferences, Standard
from cutcard.table.table import Table

FEWEST_BOTS = 2
BETS_IN_A_BANKROLL = 100  # of the plan's largest
NO_COUNT = "This game is shuffled after every round, so it has no count to test."


def new_deals(
    kind: str, learner: Learner, plan: PlanInForce, hands: tuple[str, ...], rng: Random
) -> Practice:
    """The first hands, or practice deals. Neither has bets to grade."""
    if kind != FIRST_HANDS:
        items_dealt(kind, plan, hands)  # so that one with nothing to deal is refused at once
    plan = replace(plan, ramp=None, limits=None, enter_at=None, leave_at=None)
    table = seating.sit(_empty_table(plan, rng), learner.name)
    return Practice(kind, learner.name, terms_of(GAME, learner), plan, table, hands)


def new_test(learner: Learner, plan: PlanInForce, odds: PlanOdds, rng: Random) -> Practice:
    if plan.rules.penetration is None:
        raise CutcardError(NO_COUNT)
    limits = plan.limits or usual_limits(min(plan.bet_sizes), max(plan.bet_sizes))
    bankroll = BETS_IN_A_BANKROLL * max(bet.stake for bet in plan.bets)
    table = replace(_empty_table(plan, rng), limits=limits, chosen_buy_in=bankroll)
    room = MOST_SEATS - max(bet.hands for bet in plan.bets)
    table = seating.arrange(table, [learner.name], min(max(plan.seats - 1, FEWEST_BOTS), room))
    table = replace(seating.take_place(table, "last"), hides_totals=True)
    log = CasinoLog(odds, learner.time_limits, casino_test.shoes_for(plan))
    return Practice(CASINO_TEST, learner.name, terms_of(TEST, learner), plan, table, log=log)


def paused_for(learner: Learner, practices: Iterable[Practice]) -> dict[str, Practice]:
    """By kind. One for another game or plan waits until that is theirs again."""
    steps = {FIRST_HANDS: GAME, CASINO_TEST: TEST}
    return {
        each.kind: each
        for each in practices
        if each.kind in steps
        and (each.player, each.terms) == (learner.name, terms_of(steps[each.kind], learner))
        and (each.log or each.table.rules == learner.rules)
        and not each.is_over
    }


def _empty_table(plan: PlanInForce, rng: Random) -> Table:
    """Its versions and places are far from any other table's, so no command serves for both."""
    first = rng.randrange(10**9, 2 * 10**9)
    return Table(plan.rules, shuffle(plan.rules, rng), places_given=first, version=first)


def preferences_at(practice: Practice, own: Preferences) -> Preferences:
    standard = Standard.INDICES if practice.plan.indices else Standard.BASIC
    own = replace(own, standard=standard, count_checks=False, show_count=False)
    if practice.kind == CASINO_TEST:
        step = practice.plan.cents_a_unit
        return replace(own, coach=CoachMode.OFF, show_totals=False, bet_step=step)
    if practice.kind == FIRST_HANDS:
        return replace(own, coach=CoachMode.WARN, show_totals=True)
    return replace(own, coach=CoachMode.REVIEW, show_count=bool(practice.plan.indices))


def banner_of(practice: Practice) -> dict[str, Any]:
    """What a table shows while it is this one. Any `words` take the place of its usual prompt."""
    table, log = practice.table, practice.log
    if log:
        title = f"Test: shoe {min(log.shoes_played + 1, log.shoes)} of {log.shoes}"
        words = headline(log) if practice.is_over else ""
    elif practice.kind == FIRST_HANDS:
        hands = len(first_hands.first_hands(table.rules))
        title = f"Hand {max(table.rounds_played + bool(table.play), 1)} of {hands}"
        words = first_hands.guide_words(practice)
    else:
        title, words = DEALS[practice.kind], ""
    return {
        "title": title,
        "words": words,
        "step": TEST.name if log else "",
        "is_test": log is not None,
        "is_over": practice.is_over,
        "has_counters_moves": _has_counters_moves(practice.plan) and not practice.is_over,
        "can_call": bool(log and log.owed is not None and not table.play),
        "way_out": ("See the result" if log else "Go on with the course") if practice.is_over
        else "Pause" if log else "Leave",
    }  # fmt: skip


def _has_counters_moves(plan: PlanInForce) -> bool:
    """Whether it ever sits out, leaves or plays more hands."""
    comes_and_goes = (plan.enter_at, plan.leave_at) != (None, None)
    return comes_and_goes or any(bet.hands != 1 for bet in plan.bets)
