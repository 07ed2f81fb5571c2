"""What a plan bets at this table, and how a player's bet compares."""

from collections.abc import Collection
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from cutcard.engine.round import MOST_SEATS
from cutcard.strategy.plan import NO_BET_PLANNED, Plan, PlannedBet, PlanTerms
from cutcard.table.betting import opening_bets
from cutcard.table.players import Kind
from cutcard.table.table import Table


class BetAdvice(NamedTuple):
    true_count: int
    bet: PlannedBet  # as far as the bankroll and the free seats allow
    in_full: PlannedBet
    is_watching: bool = False  # until the count to enter at
    leaves: bool = False  # for a fresh shoe
    can_build: bool = True  # which a count cannot if every round is shuffled

    def accepts(self, bets: tuple[int, ...]) -> bool:
        return not self.leaves and bets == (self.bet.cents,) * self.bet.hands

    @property
    def accepts_leaving(self) -> bool:
        return not self.bet.hands


class PlannedRound(NamedTuple):
    """A player's plan as a round was dealt. With a ramp in it, their bet is graded."""

    player: str
    plan: Plan
    advice: BetAdvice | None
    bets: tuple[int, ...]


def advise_bet(table: Table, plan: PlanTerms, name: str) -> BetAdvice | None:
    if plan.ramp is None:
        return None
    plan, seen, player = replace(plan, limits=table.limits), table.shoe.seen, table.players[name]
    count = plan.count_of(seen, table.rules)
    # A change of count or of decks may have left a plan that would leave every shoe.
    if plan.leaves_at(count) and not plan.leaves_at(plan.count_of((), table.rules)):
        # Only the host can change the shoe, so a guest sits the rest of it out.
        return BetAdvice(count, NO_BET_PLANNED, NO_BET_PLANNED, leaves=player.kind is Kind.LOCAL)
    earlier = (plan.count_of(seen[:start], table.rules) for start in table.round_starts if seen)
    if not plan.has_entered(chain([count], earlier)):
        return BetAdvice(count, NO_BET_PLANNED, NO_BET_PLANNED, is_watching=True)
    in_full = plan.bet_at(count)
    seats = sum(place.player == name for place in table.places)
    if player.kind is Kind.LOCAL:
        seats += MOST_SEATS - len(table.places)
    if not (hands := min(in_full.hands, seats, player.bankroll // table.least_bet)):
        return BetAdvice(count, NO_BET_PLANNED, in_full)
    bet = PlannedBet(hands, min(in_full.cents, player.bankroll // hands))
    return BetAdvice(count, bet, in_full, can_build=table.rules.penetration is not None)


def bets_of(table: Table, name: str, passing: Collection[str]) -> tuple[int, ...]:
    """What a player would put up at a deal now. `passing` screens sit the round out."""
    bets = opening_bets(table)
    own = (bets[place.number] for place in table.places if place.player == name)
    return () if table.players[name].screen in passing else tuple(filter(None, own))
