"""One visit to a table: the money, the time, the bets, and when to leave."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import DOLLAR, money
from cutcard.strategy.betting_systems import FLAT, BettingSystem, parse_betting_system
from cutcard.strategy.limits import Limits, usual_limits
from cutcard.strategy.plan import PlanInForce
from cutcard.strategy.plan_values import USUAL_BANKROLL, parse_trip_hours
from cutcard.text.numbers import Amount, parse_amount, parse_bet, parse_whole

MOST_ROUNDS_A_TRIP, MOST_MONEY = 1_000_000, 10**12 * DOLLAR
USUAL_MONEY, USUAL_BET, USUAL_HOURS = 300 * DOLLAR, 15 * DOLLAR, 4


@dataclass(frozen=True)
class TripTerms:
    """Money is in cents. The plan has the game, the pace, and any count and ramp."""

    plan: PlanInForce
    limits: Limits
    bankroll: int
    bet: int  # a system's unit, or a ramp's lowest bet
    rounds: int
    goal: int | None = None
    stop_loss: int | None = None
    system: BettingSystem = FLAT
    has_plan: bool = False  # of the user's, and not only a game
    notes: tuple[str, ...] = ()

    @property
    def ways_to_bet(self) -> tuple["TripTerms", ...]:
        """These terms, and beside a system the same with flat bets."""
        return (self,) if self.system == FLAT else (self, replace(self, system=FLAT))


def trip_terms(plan: PlanInForce, options: Mapping[str, Any], has_plan: bool) -> TripTerms:
    """From options as typed, of which None is the usual value: for a counter, the plan's."""
    typed = {key: value for key, value in options.items() if value is not None}
    system = parse_betting_system(typed.get("system", FLAT.name))
    if plan.ramp and system != FLAT:
        raise CutcardError(f"A plan has its own bets, so it cannot follow {system.title} too.")
    plan, bet, notes = _with_bet(plan, typed.get("bet"), has_plan)
    limits = plan.limits or usual_limits(bet)
    usual = round((plan.bankroll or USUAL_BANKROLL) * DOLLAR) if has_plan else USUAL_MONEY
    bankroll, goal, stop_loss = (
        _cents(typed[key], key) if key in typed else None
        for key in ("bankroll", "goal", "stop_loss")
    )
    if goal and str(typed["goal"]).strip().startswith("+"):
        goal += bankroll or usual
    plan = replace(plan, limits=limits)
    terms = TripTerms(
        plan, limits, bankroll or usual, bet, _rounds(plan, typed, has_plan), goal, stop_loss,
        system, has_plan, (*notes, *plan.notes_and_caveat),
    )  # fmt: skip
    _check(terms)
    return terms


def _with_bet(
    plan: PlanInForce, typed: Amount | None, has_plan: bool
) -> tuple[PlanInForce, int, list[str]]:
    """A bet is the unit of a ramp that has one."""
    given = None if typed is None else parse_bet(typed)
    if not plan.ramp:
        usual = plan.unit if has_plan else plan.limits.least if plan.limits else USUAL_BET
        bet = given or int(plan.limits.nearest(usual) if plan.limits and has_plan else usual)
        return replace(plan, unit=bet), bet, []
    notes = []
    if given and plan.ramp.is_in_dollars:
        use = "is not used" if plan.limits else "is only the table's minimum"
        notes.append(f"The plan's bets are in dollars, so the bet of {money(given)} {use}.")
    plan = replace(plan, unit=given or plan.unit)
    lowest = min(plan.bet_sizes)
    return plan, lowest if plan.limits else given or lowest, notes


def _rounds(plan: PlanInForce, typed: Mapping[str, Any], has_plan: bool) -> int:
    if "rounds" in typed and "hours" in typed:
        raise CutcardError("A trip's length is in hours or in rounds. Give only one.")
    if "rounds" in typed:
        return parse_whole(typed["rounds"], "a trip's rounds", 1, MOST_ROUNDS_A_TRIP)
    hours = parse_trip_hours(typed.get("hours", plan.trip_hours if has_plan else USUAL_HOURS))
    if not 1 <= (rounds := round(hours * plan.rounds_per_hour)) <= MOST_ROUNDS_A_TRIP:
        raise CutcardError(
            f"{hours:,g} hours are {rounds:,} rounds, and a trip has 1 to {MOST_ROUNDS_A_TRIP:,}."
        )
    return rounds


def _cents(typed: Amount, key: str) -> int:
    what = f"the {key.replace('_', '-')}"
    cents = parse_amount(typed, what) * DOLLAR
    cents = abs(cents) if key == "stop_loss" else cents
    if not 1 <= cents <= MOST_MONEY or cents != int(cents):
        raise CutcardError(
            f"{what.capitalize()} must be whole cents, from $0.01 to {money(MOST_MONEY)}, "
            f"not {quoted(typed)}."
        )
    return int(cents)


def _check(terms: TripTerms) -> None:
    (least, most), bankroll, bet = terms.limits, money(terms.bankroll), money(terms.bet)
    if terms.bet > most:
        raise CutcardError(f"The bet of {bet} is over the table's maximum of {money(most)}.")
    if terms.bet < least:
        raise CutcardError(f"The bet of {bet} is under the table's minimum of {money(least)}.")
    if terms.bankroll < least:
        raise CutcardError(
            f"A bankroll of {bankroll} does not cover the table's minimum bet of {money(least)}."
        )
    if terms.goal and terms.goal <= terms.bankroll:
        raise CutcardError(
            f"The goal of {money(terms.goal)} is not above the bankroll of {bankroll}. "
            f"A goal is what you leave with: {money(terms.bankroll + terms.goal)}, "
            f"to be {money(terms.goal)} up."
        )
    if terms.stop_loss and terms.stop_loss > terms.bankroll:
        raise CutcardError(
            f"The stop-loss of {money(terms.stop_loss)} is more than the bankroll of {bankroll}, "
            "which is all that can be lost."
        )
