"""What a simulation found."""

from collections.abc import Callable
from functools import cached_property
from html import escape
from math import sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from cutcard.engine.money import DOLLAR
from cutcard.libraries import check_installed
from cutcard.planning.fan import bankroll_fan
from cutcard.planning.sizing import BATCHES_TO_BE_SURE, AdvisedBets, advise_bets
from cutcard.planning.summary import count_rows, figure_rows
from cutcard.simulation.levels import COUNTS, hands_by_level, ramp_of, units_by_level
from cutcard.simulation.risk import Returns
from cutcard.simulation.statistics import Moments
from cutcard.simulation.tally import Tally
from cutcard.strategy.bounds import LARGEST_COUNT
from cutcard.strategy.indices import Index
from cutcard.strategy.plan import PlanInForce
from cutcard.strategy.plan_values import USUAL_BANKROLL

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Origins(NamedTuple):
    """Where a plan's chart and indices came from, for the results to say."""

    chart: str = "basic"
    indices: str = "none"
    notes: tuple[str, ...] = ()


class Simulation:
    """Figures are in units for each round, sat out or not, unless they say dollars."""

    def __init__(
        self,
        plan: PlanInForce,
        origins: Origins,
        seed: int,
        tally: Tally,
        precision: float | None = None,
    ) -> None:
        self._plan, self._origins, self._precision = plan, origins, precision
        self._unit, self._bankroll = plan.cents_a_unit / DOLLAR, plan.bankroll or USUAL_BANKROLL
        self._units, self._hands = units_by_level(plan), hands_by_level(plan)
        self._moments, self._dealt = Moments.in_the_game(tally), Moments.dealt(tally, self._hands)
        self.tally, self._measured = tally, self._moments.measure(self._units)
        self.rules, self.seed = plan.rules, seed
        self.rounds = round(self._moments.all_rounds)
        self.ev, self.sd = returns = self._measured.returns
        self.standard_error = self._measured.error
        self.average_bet = float(self._moments.rounds @ (self._units * self._hands) / self.rounds)
        self.n0, self.score = returns.n0, returns.score
        self.is_precise = bool(precision and 0 < self.standard_error <= precision * abs(self.ev))

    def to_dict(self) -> dict[str, Any]:
        plan, flat = self._plan, self._dealt.measure()
        hourly = plan.rounds_per_hour * self._unit
        share_dealt = self._dealt.all_rounds / self._moments.all_rounds  # the rest are walked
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
            "index_plays": [_index_fields(index) for index in plan.indices],
            "true_count": plan.counting.rounding.value,
            "deck_estimate": plan.counting.deck_estimate.value,
            "unit": self._unit,
            "bankroll": self._bankroll,
            "rounds_per_hour": plan.rounds_per_hour,
            "trip_hours": float(plan.trip_hours),
            "risk": plan.risk_allowed,
            "kelly": plan.kelly,
            "precision": self._precision,
            "rounds": self.rounds,
            "seed": self.seed,
            "ev": self.ev,
            "standard_error": self.standard_error,
            "sd": self.sd,
            "average_bet": self.average_bet,
            "flat_ev": flat.returns.mean * share_dealt,
            "flat_standard_error": flat.error * share_dealt,
            "dollars_per_hour": self.ev * hourly,
            "dollars_per_hour_standard_error": self.standard_error * hourly,
            "dollars_per_hour_sd": self.sd * self._unit * sqrt(plan.rounds_per_hour),
            "share_played": float(self._moments.rounds[self._units > 0].sum() / self.rounds),
            "outcomes": self.tally.outcomes(self._units > 0),
            **self._implied_figures(),
            "by_count": self._by_count(),
            "best_ramp": self._best_ramp(),
            "notes": self._notes(),
        }

    def plot(self) -> "Figure":
        """The edge by count, and a fan of bankrolls, as a Matplotlib figure."""
        check_installed("matplotlib", "A plot")
        from cutcard.planning.plot import simulation_figure

        result = self.to_dict()
        return simulation_figure(result, *bankroll_fan(result))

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
        plan, risk, figures = self._plan, self._plan.risk_allowed, {}
        bankroll, trip = self._bankroll / self._unit, plan.trip_hours * plan.rounds_per_hour
        formulas: dict[str, Callable[[Returns], float | None]] = {
            "score": lambda returns: returns.score,
            "n0": lambda returns: returns.n0,
            "risk_of_ruin": lambda returns: returns.lifetime_ruin(bankroll),
            "trip_risk_of_ruin": lambda returns: returns.trip_ruin(bankroll, trip),
            "chance_ahead": lambda returns: returns.chance_ahead(bankroll, trip),
            "bankroll_needed": lambda returns: returns.times(self._unit).bankroll_for(risk),
        }
        for name, formula in formulas.items():
            figures[name] = formula(self._measured.returns)
            figures[f"{name}_standard_error"] = self._measured.error_of(formula)
        return figures

    def _by_count(self) -> list[dict[str, float]]:
        """The first and last rows include the rare counts beyond them."""
        rows = []
        for level, levels in self._dealt.pools().items():
            measured = (part := self._dealt.part(levels)).measure()
            rows.append(
                {
                    "count": int(COUNTS[level]),
                    "frequency": part.all_rounds / self._dealt.all_rounds,
                    "ev": measured.returns.mean,
                    "standard_error": measured.error,
                    "sd": measured.returns.sd,
                    "bet": float(self._units[level]),
                    "hands": int(self._hands[level]),
                }
            )
        return rows

    @cached_property
    def _advice(self) -> AdvisedBets | str:
        return advise_bets(self._plan, self._moments)

    def _best_ramp(self) -> dict[str, Any] | None:
        if isinstance(self._advice, str):
            return None
        (spread, dollars, measured, _), pace = self._advice, self._plan.rounds_per_hour
        unit = float(dollars[dollars > 0].min())
        return {
            "spread": spread,
            "ramp": str(ramp_of(dollars / unit, self._hands)),
            "unit": int(unit) if unit.is_integer() else unit,
            "bets": [
                {"count": count, "hands": hands, "dollars": round(size, 2)}
                for count, size, hands in ramp_of(dollars, self._hands).steps
            ],
            "is_as_entered": self._advice.are_as_entered,
            "score": measured.returns.score,
            "score_standard_error": measured.error_of(lambda returns: returns.score),
            "dollars_per_hour": measured.returns.mean * pace,
            "dollars_per_hour_standard_error": measured.error * pace,
            "risk_of_ruin": measured.returns.lifetime_ruin(self._bankroll),
        }

    def _notes(self) -> list[str]:
        plan, notes = self._plan, [*self._origins.notes, *self._plan.notes_and_caveat]
        if (system := plan.counting.system).imbalance:
            start = system.start(self.rules)
            notes.append(f"This count is unbalanced: it starts at {start:g}, and is never divided.")
        if self._dealt.rounds[[0, -1]].sum() > 0.01 * self.rounds:
            notes.append(f"The count often passes ±{LARGEST_COUNT}, and is then taken as that.")
        is_brief = len(self._moments.sums) < BATCHES_TO_BE_SURE or not self.standard_error
        if is_brief or abs(self.ev) < 4 * self.standard_error:
            notes.append("These are too few rounds to tell the win from zero.")
        if self._precision and not self.is_precise:
            notes.append(
                f"The win is not yet known to {100 * self._precision:g}%. Play more rounds."
            )
        return [*notes, self._advice] if isinstance(self._advice, str) else notes


def _index_fields(index: Index) -> dict[str, str | float]:
    return {
        "hand": index.row,
        "upcard": index.upcard,
        "index": index.threshold,
        "action_at_or_above": index.at_or_above.value,
        "action_below": index.below.value,
    }
