"""What a simulation found."""

from collections.abc import Callable
from html import escape
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from cutcard.analysis.ranks import Ints
from cutcard.engine.count import HI_LO
from cutcard.engine.rules import Rules
from cutcard.engine.text.money import DOLLAR
from cutcard.simulation.levels import COUNTS, ramp_of, units_by_level
from cutcard.simulation.risk import Returns
from cutcard.simulation.statistics import Moments
from cutcard.simulation.summary import count_rows, figure_rows
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, made_for
from cutcard.strategy.plan import Plan
from cutcard.strategy.stakes import USUAL_BANKROLL, WIDEST_SPREAD

USUAL_SPREAD = 12
_CHIP_UNITS = (1, 2, 3, 5, 10, 15, 20, 25, 50, 75, 100, 150, 200, 300, 500, 1000)  # dollars


class Origins(NamedTuple):
    """Where a plan's chart and indices came from, for the results to say."""

    chart: str = "basic"
    indices: str = "none"
    notes: tuple[str, ...] = ()


class Simulation:
    """Figures are in units for each round, sat out or not, unless they say dollars."""

    def __init__(self, plan: Plan, origins: Origins, seed: int, tally: Ints) -> None:
        self._plan, self._origins = plan, origins
        self._unit, self._bankroll = plan.cents_a_unit / DOLLAR, plan.bankroll or USUAL_BANKROLL
        self._units = units_by_level(plan)
        self._hands = np.array([plan.hands_at(count) for count in COUNTS.tolist()], float)
        self._moments, self._dealt = Moments.in_the_game(tally), Moments.dealt(tally, self._hands)
        self._returns = self._moments.returns(self._units)
        self.rules, self.seed, self.rounds = plan.rules or Rules(), seed, int(tally.sum())
        self.ev, self.sd = self._returns
        self.standard_error = self.sd / sqrt(self.rounds)
        self.average_bet = float(self._moments.rounds @ (self._units * self._hands) / self.rounds)
        self.n0, self.score = self._returns.n0, self._returns.score

    def to_dict(self) -> dict[str, Any]:
        plan, flat = self._plan, self._dealt.returns()
        hourly = plan.rounds_per_hour * self._unit
        return {
            "rules": str(self.rules),
            "seats": plan.seats,
            "count": plan.counting.system.name,
            "balanced": not plan.counting.system.imbalance,
            "ramp": str(plan.ramp or "0:1"),
            "limits": plan.limits and [cents / DOLLAR for cents in plan.limits],
            "enter_at": plan.enter_at,
            "leave_at": plan.leave_at,
            "walk": plan.walk,
            "strategy": self._origins.chart,
            "indices": self._origins.indices,
            "true_count": plan.counting.rounding.value,
            "deck_estimate": plan.counting.deck_estimate.value,
            "unit": self._unit,
            "bankroll": self._bankroll,
            "rounds_per_hour": plan.rounds_per_hour,
            "trip_hours": float(plan.trip_hours),
            "risk": plan.risk,
            "rounds": self.rounds,
            "seed": self.seed,
            "ev": self.ev,
            "standard_error": self.standard_error,
            "sd": self.sd,
            "average_bet": self.average_bet,
            "flat_ev": flat.mean,
            "flat_standard_error": flat.sd / sqrt(self._dealt.rounds.sum()),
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
        plan, figures = self._plan, {}
        bankroll, trip = self._bankroll / self._unit, plan.trip_hours * plan.rounds_per_hour
        formulas: dict[str, Callable[[Returns], float | None]] = {
            "score": lambda returns: returns.score,
            "n0": lambda returns: returns.n0,
            "risk_of_ruin": lambda returns: returns.lifetime_ruin(bankroll),
            "trip_risk_of_ruin": lambda returns: returns.trip_ruin(bankroll, trip),
            "bankroll_needed": lambda returns: returns.times(self._unit).bankroll_for(plan.risk),
        }
        for name, formula in formulas.items():
            figures[name] = formula(self._returns)
            figures[f"{name}_standard_error"] = self._returns.error_of(formula, self.rounds)
        return figures

    def _by_count(self) -> list[dict[str, float]]:
        """The first and last rows include the rare counts beyond them."""
        rows, units = [], self._units
        for level, part in self._dealt.pooled():
            (edge, sd), rounds = part.returns(), float(part.rounds.sum())
            rows.append(
                {
                    "count": int(COUNTS[level]),
                    "frequency": rounds / float(self._dealt.rounds.sum()),
                    "ev": edge,
                    "standard_error": sd / sqrt(rounds),
                    "sd": sd,
                    "bet": float(units[level]),
                    "hands": int(self._hands[level]),
                }
            )
        return rows

    def _best_ramp(self) -> dict[str, Any] | None:
        plan, units = self._plan, self._units
        own_spread = min(round(units.max() / units[units > 0].min()), WIDEST_SPREAD)
        size = plan.spread or (own_spread if own_spread > 1 else USUAL_SPREAD)
        if (best := self._moments.best_units(size, sits_out=not units.all())) is None:
            return None
        returns = self._moments.returns(best)
        # The largest usual unit that keeps within the chosen risk.
        affordable = self._bankroll / (returns.bankroll_for(plan.risk) or 1)
        unit = max((chip for chip in _CHIP_UNITS if chip <= affordable), default=_CHIP_UNITS[0])
        return {
            "spread": size,
            "ramp": str(ramp_of(best, self._hands)),
            "unit": unit,
            "score": returns.score,
            "dollars_per_hour": returns.mean * unit * plan.rounds_per_hour,
            "risk_of_ruin": returns.lifetime_ruin(self._bankroll / unit),
        }

    def _notes(self) -> list[str]:
        plan, notes = self._plan, [*self._origins.notes, *self._plan.notes]
        published = plan.indices and set(plan.indices) <= {*ILLUSTRIOUS_18, *FAB_4}
        system = plan.counting.system
        is_hi_lo = system.tags == HI_LO.tags and not system.red_seven
        if published and not (is_hi_lo and made_for(self.rules)):
            notes.append("These indices were made for Hi-Lo with 4 to 8 decks, S17 and a peek.")
        if system.imbalance:
            start = system.start(self.rules.decks)
            notes.append(f"This count is unbalanced: it starts at {start:g}, and is never divided.")
        if self._dealt.rounds[[0, -1]].sum() > 0.01 * self.rounds:
            notes.append(f"The count often passes ±{LARGEST_COUNT}, and is then taken as that.")
        if abs(self.ev) < 4 * self.standard_error or not self.standard_error:
            notes.append("These are too few rounds to tell the win from zero.")
        return notes
