"""The plan that is being made on the Plan page, and the sound one that it starts as."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cutcard.engine.bets import LARGEST_BET
from cutcard.engine.count import HI_LO
from cutcard.engine.errors import CutcardError
from cutcard.engine.money import DOLLAR
from cutcard.engine.rules import Rules
from cutcard.strategy.bounds import within_bounds
from cutcard.strategy.limits import Limits
from cutcard.strategy.plan import USUAL_INDICES, Plan
from cutcard.strategy.plan_values import USUAL_BANKROLL
from cutcard.strategy.ramp import ONE_TO_TWELVE, Ramp, Rung

UNITS_IN_A_BANKROLL = 1500  # for a risk of ruin near 5%, betting 1 to 12 in a good shoe game
USUAL_UNIT, CHIP = 10 * DOLLAR, 5 * DOLLAR
SHARE_UNSEEN = 0.45  # of the shoe, when a running count is most often high
MOST_PINNED = 6


class Draft(NamedTuple):
    """Its plans have their rules and limits."""

    plan: Plan
    pinned: tuple[Plan, ...] = ()  # to compare it with
    replaced: Plan | None = None  # by loading or starting over, which can be undone

    def edited(self, plan: Plan) -> "Draft":
        return (
            self if plan == self.plan else Draft(_with_bets_following(self.plan, plan), self.pinned)
        )

    def replaced_by(self, plan: Plan) -> "Draft":
        return self if plan == self.plan else Draft(plan, self.pinned, self.plan)

    def with_pin(self, plan: Plan) -> "Draft":
        if plan in self.compared:
            raise CutcardError("That is pinned already. Change the game, the count or the bets.")
        if len(self.pinned) == MOST_PINNED:
            raise CutcardError(f"At most {MOST_PINNED} plans can be pinned. Unpin one.")
        return self._replace(pinned=(*self.pinned, plan))

    def without_pin(self, number: int) -> "Draft":
        return self._replace(pinned=tuple(p for at, p in enumerate(self.pinned) if at != number))

    @property
    def compared(self) -> tuple[Plan, ...]:
        """The pinned plans, with this one's money and time."""
        shared = ("bankroll", "rounds_per_hour", "trip_hours", "risk", "kelly")
        terms = {name: getattr(self.plan, name) for name in shared}
        return tuple(_with_bets_following(each, replace(each, **terms)) for each in self.pinned)


@lru_cache(maxsize=32)
def first_draft(plan: Plan, rules: Rules) -> Plan:
    """A table's plan in this game. One with no ramp is filled out to be worth playing."""
    plan = plan.with_rules(rules)
    if plan.ramp:
        return plan
    unit = plan.limits.least if plan.limits else USUAL_UNIT
    plan = replace(
        plan,
        bankroll=plan.bankroll or UNITS_IN_A_BANKROLL * unit / DOLLAR,
        top=plan.top or (None if plan.indices else USUAL_INDICES),
    )
    return replace(plan, ramp=usual_ramp(plan))


def usual_ramp(plan: Plan) -> Ramp:
    """1 to 12 in dollars, sized to the bankroll, and rising where Hi-Lo's would."""
    unit = max(round((plan.bankroll or USUAL_BANKROLL) * DOLLAR / UNITS_IN_A_BANKROLL), DOLLAR)
    unit -= unit % (CHIP if unit >= 2 * CHIP else DOLLAR)
    limits = plan.limits or Limits(unit, LARGEST_BET)
    unit = int(limits.nearest(min(unit, LARGEST_BET)))
    bets = {
        _count_like(step.least, plan): limits.nearest(step.size * unit)
        for step in ONE_TO_TWELVE.steps[1:]
    }
    steps = [Rung(within_bounds(min(bets) - 1), unit / DOLLAR)]
    for count, cents in sorted(bets.items()):
        if count > steps[-1].least and cents / DOLLAR > steps[-1].size:
            steps.append(Rung(count, cents / DOLLAR))
    return Ramp(tuple(steps), is_in_dollars=True)


def _count_like(hi_lo: int, plan: Plan) -> int:
    """This plan's count, on average, in a shoe whose Hi-Lo true count has risen by so much."""
    system, rules = plan.counting.system, plan.rules or Rules()
    both = sum(system.tag(card) * HI_LO.tag(card) for card in rules.deck)
    count = hi_lo * both / sum(HI_LO.tag(card) ** 2 for card in rules.deck)
    count += system.imbalance - sum(map(system.tag, rules.deck))  # for any tens that are missing
    if system.imbalance:
        count = system.end + (count - system.imbalance) * rules.decks * SHARE_UNSEEN
    return within_bounds(round(count))


def _with_bets_following(old: Plan, new: Plan) -> Plan:
    """The usual bets follow the game, the money and the count, until they are changed."""
    return replace(new, ramp=usual_ramp(new)) if new.ramp == old.ramp == usual_ramp(old) else new
