"""A counter's plan. It answers three questions: what is my count, what do I bet, what do I play."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from math import exp
from typing import Any, NamedTuple, Self

from cutcard.engine.actions import Action
from cutcard.engine.bets import DEFAULT_BET, LARGEST_BET
from cutcard.engine.cards import Card
from cutcard.engine.count import HI_LO, CountSystem, count
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.money import DOLLAR, money
from cutcard.engine.round import MOST_SEATS
from cutcard.engine.rules import Rules
from cutcard.strategy.bounds import within_bounds
from cutcard.strategy.chart import Chart
from cutcard.strategy.index_table import IndexTable, RankedIndex
from cutcard.strategy.indices import (
    FAB_4,
    ILLUSTRIOUS_18,
    MADE_FOR_OTHER_RULES,
    Index,
    Ruling,
    allowed_by,
    indexed_move,
    made_for,
    published_name,
)
from cutcard.strategy.limits import Limits
from cutcard.strategy.ramp import Ramp
from cutcard.strategy.true_count import Counting
from cutcard.text.numbers import signed
from cutcard.text.rule_names import short_name

ALL_INDICES, USUAL_INDICES = 1000, 20
USUAL_WALK = 6  # rounds
USUAL_PACE = 100  # rounds an hour
USUAL_RISK = 0.05


class PlannedBet(NamedTuple):
    hands: int  # none, to sit the round out
    cents: int  # on each

    @property
    def stake(self) -> int:
        return self.hands * self.cents

    def __str__(self) -> str:
        if self.hands > 1:
            return f"{self.hands} hands of {money(self.cents)}"
        return money(self.cents) if self.hands else "no bet"


NO_BET_PLANNED = PlannedBet(0, 0)


@dataclass(frozen=True, kw_only=True)
class PlanTerms:
    """What a plan has both as it was asked for and once it is in force."""

    limits: Limits | None = None
    counting: Counting = Counting()  # noqa: RUF009
    chart: Chart | None = None  # in place of the computed one
    indices: tuple[Index, ...] = ()
    ramp: Ramp | None = None
    unit: int = DEFAULT_BET  # cents, for a ramp in units
    enter_at: int | None = None
    leave_at: int | None = None
    walk: int = USUAL_WALK
    # The rest is for the simulator.
    bankroll: float | None = None  # dollars
    seats: int = 1
    rounds_per_hour: int = USUAL_PACE
    trip_hours: float = 20
    risk: float = USUAL_RISK
    kelly: float | None = None  # the fraction, which wins over `risk`
    spread: int | None = None

    @property
    def risk_allowed(self) -> float:
        return exp(-2 / self.kelly) if self.kelly else self.risk

    def count_of(self, seen: Sequence[Card], rules: Rules) -> int:
        running, _, unseen = count(seen, rules, self.counting.system)
        return within_bounds(self.counting.true_count(running, unseen, rules))

    def ruling(self, count: int, hand: Hand, upcard: Card, legal: Collection[Action]) -> Ruling:
        assert self.chart, "a plan is given a chart before it is played"
        return indexed_move(self.chart, self.indices, count, hand, upcard, legal)

    @property
    def cents_a_unit(self) -> int:
        """For a ramp in dollars, its smallest bet."""
        if not (self.ramp and self.ramp.is_in_dollars):
            return self.unit
        return round(DOLLAR * min(step.size for step in self.ramp.steps if step.size))

    def units_at(self, count: int) -> float:
        """The units to bet on each hand, within the limits."""
        size, unit = self.ramp.step_at(count).size if self.ramp else 1.0, self.cents_a_unit
        units = round(size * DOLLAR) / unit if self.ramp and self.ramp.is_in_dollars else size
        return self.limits.nearest(units * unit) / unit if self.limits and units else units

    def hands_at(self, count: int) -> int:
        return self.ramp.step_at(count).hands if self.ramp else 1

    def bet_at(self, count: int) -> PlannedBet:
        """The bet at this count, for a player who has entered the game."""
        if not (units := self.units_at(count)):
            return NO_BET_PLANNED
        return PlannedBet(
            self.hands_at(count), min(max(round(units * self.cents_a_unit), 1), LARGEST_BET)
        )

    @property
    def bets(self) -> list[PlannedBet]:
        """One for each step of the ramp, if there is one."""
        return [self.bet_at(step.least) for step in self.ramp.steps] if self.ramp else []

    @property
    def bet_sizes(self) -> list[int]:
        """In cents on each hand, for each step that does not sit out."""
        return [bet.cents for bet in self.bets if bet.hands]

    def has_entered(self, counts: Iterable[int]) -> bool:
        """Given the count before each bet since the shuffle, this one included."""
        return self.enter_at is None or any(count >= self.enter_at for count in counts)

    def leaves_at(self, count: int) -> bool:
        return self.leave_at is not None and count <= self.leave_at

    def ranked(self, table: IndexTable) -> list[RankedIndex]:
        if not self.ramp:
            return table.ranked()
        return table.ranked(lambda count: self.units_at(count) * self.hands_at(count))

    def check_leaving(self, rules: Rules) -> None:
        if self.leaves_at(fresh := self.count_of((), rules)):
            raise CutcardError(
                f"A fresh shoe's count is {signed(fresh)}, so you would leave every shoe at once. "
                "Leave at a lower count."
            )

    def check_seats(self) -> None:
        hands = max(step.hands for step in self.ramp.steps) if self.ramp else 1
        if self.seats + hands - 1 > MOST_SEATS:
            raise CutcardError(
                f"{self.seats} players leave no room for your {hands} hands: "
                f"a table has {MOST_SEATS} seats."
            )

    @property
    def notes(self) -> list[str]:
        notes = self.ramp.notes if self.ramp else []
        if self.bets != replace(self, limits=None).bets:
            notes.append(f"Bets outside the limits of {self.limits} are made at the nearest limit.")
        if self.kelly and self.risk != USUAL_RISK:
            notes.append(f"The Kelly fraction sets the risk, so {100 * self.risk:g}% is not used.")
        return notes


@dataclass(frozen=True)
class Plan(PlanTerms):
    """A plan as it was asked for. It may name its indices only by number, as in top20."""

    rules: Rules | None = None
    top: int | None = None  # asks for this many computed indices, and then it lists none
    indices_for: Rules | None = None  # the game that its listed indices are for, if not its own

    @property
    def made_for(self) -> Rules | None:
        return self.indices_for or self.rules

    def with_rules(self, rules: Rules | None) -> Self:
        """Listed indices stay those of the game that they were made for."""
        are_own = self.indices and not published_name(self.indices, self.made_for or Rules())
        other = self.made_for if are_own and self.made_for != rules else None
        return replace(self, rules=rules, indices_for=other)

    def with_system(self, system: CountSystem) -> Self:
        """Indices that were listed for another count give way to as many computed ones."""
        if system == self.counting.system:
            return self
        counting, top = replace(self.counting, system=system), self.top or len(self.indices) or None
        return replace(self, counting=counting, indices=(), indices_for=None, top=top)

    def to_teach(self, rules: Rules) -> Self:
        """The plan with indices to learn. If it names none, it gets the usual ones."""
        if self.indices or self.top:
            return self
        if self.counting.system == HI_LO and made_for(rules) and rules.penetration:
            return replace(self, indices=allowed_by(rules, ILLUSTRIOUS_18 + FAB_4))
        return replace(self, top=USUAL_INDICES)

    def in_force(
        self, rules: Rules, indices: tuple[Index, ...], made_for: Rules | None
    ) -> "PlanInForce":
        played = replace(self, indices=indices, chart=self.chart and self.chart.under(rules))
        return PlanInForce(rules, made_for, **_terms_of(played))


@dataclass(frozen=True)
class PlanInForce(PlanTerms):
    """A plan as it is played in one game, with its indices listed."""

    rules: Rules
    made_for: Rules | None = None  # the rules that its indices were made for, if that is known

    def pinned(self) -> Plan:
        """A plan that asks for just this, and so needs nothing worked out."""
        return Plan(self.made_for, **_terms_of(self)).with_rules(self.rules)

    @property
    def notes_and_caveat(self) -> list[str]:
        return [*self.notes, *filter(None, [self.index_caveat])]

    @property
    def index_caveat(self) -> str:
        """Anything that keeps its indices from being right for this game."""
        rules, other = self.rules, self.made_for
        if published_name(self.indices, rules):
            return "" if self.counting.system == HI_LO and made_for(rules) else MADE_FOR_OTHER_RULES
        if self.indices and other and replace(other, penetration=rules.penetration) != rules:
            return f"These indices were made for {short_name(other)}, not for this game."
        return ""


def _terms_of(plan: PlanTerms) -> dict[str, Any]:
    return {field.name: getattr(plan, field.name) for field in fields(PlanTerms)}
