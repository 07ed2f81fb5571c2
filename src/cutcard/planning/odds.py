"""What a plan wins, and where among the counts it wins it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CountOdds:
    count: int
    share: float  # of all rounds
    edge: float
    stake: int  # the plan's, in cents


@dataclass(frozen=True)
class PlanOdds:
    win: float  # in cents a round, as is its standard error
    error: float
    rounds_per_hour: int
    counts: tuple[CountOdds, ...]  # rising; each end stands for the rarer counts beyond it

    def an_hour(self, cents_a_round: float) -> float:
        return cents_a_round * self.rounds_per_hour

    def wins_with(self, spread: float) -> bool:
        """Whether any bets within that spread do."""
        return sum(each.share * each.edge * spread ** (each.edge > 0) for each in self.counts) > 0
