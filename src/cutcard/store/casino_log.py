"""All that a casino test notes, from which its result is worked out. Money is in cents."""

from dataclasses import dataclass

from cutcard.planning.odds import PlanOdds
from cutcard.table.preferences import TimeLimits

# The least and the most that the running count could be out, for a choice to follow from it.
Drifts = tuple[float, float] | None


@dataclass(frozen=True)
class BetMade:
    """One for each round."""

    shoe: int
    count: int
    planned: int  # on all the hands, as is the next
    staked: int
    is_excused: bool  # it is the plan's, with the decks left judged a little differently
    drifts: Drifts


@dataclass(frozen=True)
class MoveMissed:
    round: int
    drill: str  # and the item there that it is
    item: str
    words: str
    cost: float  # as a share of the round's stake
    drifts: Drifts


@dataclass(frozen=True)
class CountGiven:
    round: int  # that it came after
    given: float
    running: float
    ends_a_shoe: bool


@dataclass(frozen=True)
class CasinoLog:
    odds: PlanOdds
    time_limits: TimeLimits  # the most relaxed that it has been played under
    shoes: int  # that it has, unless they hold too few hands
    bets: tuple[BetMade, ...] = ()
    moves: tuple[MoveMissed, ...] = ()
    counts: tuple[CountGiven, ...] = ()
    payouts_missed: tuple[str, ...] = ()  # in words; the latest may yet be called
    right_calls: int = 0
    false_calls: int = 0
    shoes_left_wrongly: int = 0
    was_paused: bool = False
    # What the round on the felt has left open.
    count_asked: float | None = None  # the right answer
    is_shoe_over: bool = False
    owed: int | None = None  # by the dealer; None once the payout has been called

    @property
    def shoes_played(self) -> int:
        return sum(each.ends_a_shoe for each in self.counts)

    @property
    def wrong_payouts(self) -> int:
        return len(self.payouts_missed) + self.right_calls

    @property
    def hands(self) -> int:
        """The rounds that the learner bet on, or should have."""
        return sum(bool(bet.staked or bet.planned) for bet in self.bets)
