"""How some trips ended."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from cutcard.engine.money import DOLLAR, dollars
from cutcard.libraries import check_installed
from cutcard.planning.trip_picture import TripPicture, trip_picture
from cutcard.planning.trip_words import ENDING_KEYS, figure_rows, summary_of, system_verdict
from cutcard.simulation.trip_kernel import BANKROLL, ROUNDS
from cutcard.simulation.trip_tally import AHEAD, BET, LENGTH, RESULT, TripTally
from cutcard.strategy.trip_terms import TripTerms

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PERCENTS = (5, 25, 50, 75, 95)
TRIPS_TO_BE_SURE = 100
TOO_FEW = "These are too few trips for their errors to be trusted."


class Trip:
    def __init__(self, terms: TripTerms, seed: int, tallies: Sequence[TripTally]) -> None:
        """There is a tally for each of the terms' ways to bet."""
        self._terms, (self._tally, *self._flat) = terms, tallies
        self.rules, self.seed, self.trips = terms.plan.rules, seed, self._tally.trips

    def to_dict(self) -> dict[str, Any]:
        terms, plan = self._terms, self._terms.plan
        result = {
            "rules": str(self.rules),
            "bankroll": dollars(terms.bankroll),
            "bet": dollars(terms.bet),
            "limits": [*map(dollars, terms.limits)],
            "rounds": terms.rounds,
            "rounds_per_hour": plan.rounds_per_hour,
            "goal": terms.goal and dollars(terms.goal),
            "stop_loss": terms.stop_loss and dollars(terms.stop_loss),
            "system": terms.system.name,
            "has_plan": terms.has_plan,
            "ramp": plan.ramp and str(plan.ramp),
            "bets": plan.ramp and [dollars(end(plan.bet_sizes)) for end in (min, max)],
            "trips": self.trips,
            "seed": self.seed,
            **self._figures(self._tally),
            "flat": next(map(self._figures, self._flat), None),
            "notes": [*terms.notes, *[TOO_FEW] * (self.trips < TRIPS_TO_BE_SURE)],
        }
        return result | {"summary": summary_of(result), "verdict": system_verdict(result)}

    def plot(self) -> "Figure":
        """Some trips' paths, and how trips end, as a Matplotlib figure."""
        check_installed("matplotlib", "A plot")
        from cutcard.planning.trip_plot import trip_figure

        return trip_figure(self.to_dict(), self.picture())

    def picture(self) -> TripPicture:
        return trip_picture(self._terms, self._tally)

    def __repr__(self) -> str:
        return f"<Trip: {self.to_dict()['summary']}>"

    def _repr_html_(self) -> str:
        result = self.to_dict()
        rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in figure_rows(result))
        words = escape(f"{result['summary']} {result['verdict']}")
        return f"<p>{words}</p><table><tr>{'</tr><tr>'.join(rows)}</tr></table>"

    def _figures(self, tally: TripTally) -> dict[str, Any]:
        estimates = {key: tally.mean(ending) for ending, key in enumerate(ENDING_KEYS)} | {
            "chance_ahead": tally.mean(AHEAD),
            "mean_result": tally.mean(RESULT),
            "mean_rounds": tally.mean(LENGTH),
            "mean_total_bet": tally.mean(BET),
            "result_per_dollar_bet": tally.mean(RESULT, over=BET),
        }
        figures: dict[str, Any] = {}
        for key, estimate in estimates.items():
            figures[key], figures[f"{key}_standard_error"] = estimate
        return figures | {"percentiles": [self._percentile(tally, each) for each in PERCENTS]}

    def _percentile(self, tally: TripTally, percent: int) -> dict[str, float]:
        money, rounds = (tally.percentile(column, percent) for column in (BANKROLL, ROUNDS))
        return {
            "percent": percent,
            "result": (money.value - self._terms.bankroll) / DOLLAR,
            "result_standard_error": money.standard_error / DOLLAR,
            "rounds": rounds.value,
            "rounds_standard_error": rounds.standard_error,
        }
