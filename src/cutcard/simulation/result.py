"""What a simulation found."""

from collections.abc import Callable
from html import escape
from math import sqrt
from typing import Any

from cutcard.analysis.ranks import Ints
from cutcard.engine.count import HI_LO
from cutcard.simulation.levels import COUNTS, units_by_level
from cutcard.simulation.risk import Returns
from cutcard.simulation.setup import Setup
from cutcard.simulation.stakes import WIDEST_SPREAD, Stakes
from cutcard.simulation.statistics import Moments
from cutcard.simulation.summary import count_rows, figure_rows
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, made_for
from cutcard.strategy.ramp import Ramp

USUAL_SPREAD = 12
_CHIP_UNITS = (1, 2, 3, 5, 10, 15, 20, 25, 50, 75, 100, 150, 200, 300, 500, 1000)  # dollars


class Simulation:
    """Figures are in units for each round dealt, sat out or not, unless they say dollars."""

    def __init__(self, setup: Setup, ramp: Ramp, stakes: Stakes, seed: int, tally: Ints) -> None:
        self._setup, self._ramp, self._stakes = setup, ramp, stakes
        self._moments, self._units = Moments.of(tally), units_by_level(ramp)
        self._returns = self._moments.returns(self._units)
        self.rules, self.seed, self.rounds = setup.rules, seed, int(tally.sum())
        self.ev, self.sd = self._returns
        self.standard_error = self.sd / sqrt(self.rounds)
        self.average_bet = float(self._moments.rounds @ self._units / self.rounds)
        self.n0, self.score = self._returns.n0, self._returns.score

    def to_dict(self) -> dict[str, Any]:
        setup, stakes, flat = self._setup, self._stakes, self._moments.returns()
        hourly = stakes.rounds_per_hour * stakes.unit
        return {
            "rules": str(self.rules),
            "seats": setup.seats,
            "count": setup.counting.system.name,
            "balanced": not setup.counting.system.imbalance,
            "ramp": str(self._ramp),
            "strategy": setup.chart_name,
            "indices": setup.indices_name,
            "true_count": setup.counting.rounding.value,
            "deck_estimate": setup.counting.deck_estimate.value,
            "unit": stakes.unit,
            "bankroll": stakes.bankroll,
            "rounds_per_hour": stakes.rounds_per_hour,
            "trip_hours": stakes.trip_hours,
            "risk": stakes.risk,
            "rounds": self.rounds,
            "seed": self.seed,
            "ev": self.ev,
            "standard_error": self.standard_error,
            "sd": self.sd,
            "average_bet": self.average_bet,
            "flat_ev": flat.mean,
            "flat_standard_error": flat.sd / sqrt(self.rounds),
            "dollars_per_hour": self.ev * hourly,
            "dollars_per_hour_standard_error": self.standard_error * hourly,
            **self._implied_figures(),
            "by_count": self._by_count(),
            "best_ramp": self._best_ramp(),
            "notes": self._notes(),
        }

    def __repr__(self) -> str:
        return f"<Simulation of {self.rounds:,} rounds: {self.ev:+.5f} ± {self.standard_error:.5f}>"

    def _repr_html_(self) -> str:
        result = self.to_dict()
        lines = (
            ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
            for rows in (figure_rows(result), count_rows(result))
        )
        return "".join(f"<table><tr>{'</tr><tr>'.join(table)}</tr></table>" for table in lines)

    def _implied_figures(self) -> dict[str, float | None]:
        """What follows from the mean and SD, each with its standard error."""
        stakes, figures = self._stakes, {}
        bankroll, trip = stakes.bankroll / stakes.unit, stakes.trip_hours * stakes.rounds_per_hour
        formulas: dict[str, Callable[[Returns], float | None]] = {
            "score": lambda returns: returns.score,
            "n0": lambda returns: returns.n0,
            "risk_of_ruin": lambda returns: returns.lifetime_ruin(bankroll),
            "trip_risk_of_ruin": lambda returns: returns.trip_ruin(bankroll, trip),
            "bankroll_needed": lambda returns: returns.times(stakes.unit).bankroll_for(stakes.risk),
        }
        for name, formula in formulas.items():
            figures[name] = formula(self._returns)
            figures[f"{name}_standard_error"] = self._returns.error_of(formula, self.rounds)
        return figures

    def _by_count(self) -> list[dict[str, float]]:
        """The first and last rows include the rare counts beyond them."""
        rows, units = [], self._units
        for level, part in self._moments.pooled():
            (edge, sd), rounds = part.returns(), float(part.rounds.sum())
            rows.append(
                {
                    "count": int(COUNTS[level]),
                    "frequency": rounds / self.rounds,
                    "ev": edge,
                    "standard_error": sd / sqrt(rounds),
                    "sd": sd,
                    "bet": float(units[level]),
                }
            )
        return rows

    def _best_ramp(self) -> dict[str, Any] | None:
        stakes, units = self._stakes, self._units
        own_spread = min(round(units.max() / units[units > 0].min()), WIDEST_SPREAD)
        size = stakes.spread or (own_spread if own_spread > 1 else USUAL_SPREAD)
        if not (ramp := self._moments.best_ramp(size, sits_out=not units.all())):
            return None
        returns = self._moments.returns(units_by_level(ramp))
        # The largest usual unit that keeps within the chosen risk.
        affordable = stakes.bankroll / (returns.bankroll_for(stakes.risk) or 1)
        unit = max((chip for chip in _CHIP_UNITS if chip <= affordable), default=_CHIP_UNITS[0])
        return {
            "spread": size,
            "ramp": str(ramp),
            "unit": unit,
            "score": returns.score,
            "dollars_per_hour": returns.mean * unit * stakes.rounds_per_hour,
            "risk_of_ruin": returns.lifetime_ruin(stakes.bankroll / unit),
        }

    def _notes(self) -> list[str]:
        setup, notes = self._setup, [*self._setup.notes, *self._ramp.notes]
        published = setup.indices and set(setup.indices) <= {*ILLUSTRIOUS_18, *FAB_4}
        system = setup.counting.system
        is_hi_lo = system.tags == HI_LO.tags and not system.red_seven
        if published and not (is_hi_lo and made_for(setup.rules)):
            notes.append("These indices were made for Hi-Lo with 4 to 8 decks, S17 and a peek.")
        if system.imbalance:
            start = system.start(setup.rules.decks)
            notes.append(f"This count is unbalanced: it starts at {start:g}, and is never divided.")
        if self._moments.rounds[[0, -1]].sum() > 0.01 * self.rounds:
            notes.append(f"The count often passes ±{LARGEST_COUNT}, and is then taken as that.")
        if abs(self.ev) < 4 * self.standard_error or not self.standard_error:
            notes.append("These are too few rounds to tell the win from zero.")
        return notes
