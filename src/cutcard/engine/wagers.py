"""What a seat stakes beside its hands: insurance, and side bets."""

from dataclasses import dataclass

from cutcard.engine.side_bets.offers import SideBet

INSURANCE, INSURANCE_PAYS = "insurance", 2


@dataclass(frozen=True)
class Wager:
    name: str
    bet: int
    pays: tuple[int, ...] = (INSURANCE_PAYS,)
    hit: str | None = None  # the line that it won on, or that waits for the dealer
    net: int | None = None  # once settled

    @property
    def terms(self) -> SideBet:
        return SideBet(self.name, self.pays)

    @property
    def outlay(self) -> int:
        """What it has so far taken from the bankroll."""
        return self.bet if self.net is None else -self.net
