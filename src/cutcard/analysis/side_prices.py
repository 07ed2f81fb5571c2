"""What a side bet is worth from one shoe, and that in words."""

from typing import NamedTuple

from cutcard.engine.side_bets.offers import SideBet


class SidePrice(NamedTuple):
    terms: SideBet
    chances: dict[str, float]  # by line

    @property
    def ev(self) -> float:
        """For each unit staked."""
        pays = self.terms.paytable
        return sum(chance * (pays[line] + 1) for line, chance in self.chances.items()) - 1

    @property
    def words(self) -> str:
        verb = "wins" if self.ev > 0 else "costs"
        return f"{self.terms.game.title} {verb} {abs(self.ev):.2%}"

    def rows(self) -> list[tuple[str, str, str]]:
        """Each line, what it pays, and how often it comes."""
        return [
            (line.capitalize(), f"{pays:,} to 1", _how_often(self.chances[line]))
            for line, pays in self.terms.paytable.items()
        ]

    def lines(self) -> list[str]:
        rows = (f"  {line:38}{pays:>11}{often:>19}" for line, pays, often in self.rows())
        return [f"{self.words} of its stake, on average.", *rows]


def _how_often(chance: float) -> str:
    if chance < 1e-15:
        return "never"
    return f"1 in {1 / chance:,.{1 if chance > 0.01 else 0}f}"
