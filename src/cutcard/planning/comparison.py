"""Games and counts in one table, best first. `cutcard compare` and the Plan page share it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from math import ceil, inf
from typing import Any

from cutcard.analysis.analysis import off_the_top
from cutcard.analysis.correlations import betting_correlation, insurance_correlation
from cutcard.analysis.ranks import Floats
from cutcard.engine.bets import LARGEST_BET
from cutcard.engine.money import DOLLAR, money
from cutcard.engine.rules import Rules
from cutcard.planning.sizing import (
    NO_RAMP_WINS,
    NOT_ADVISED,
    TOO_SHORT,
    USUAL_SPREAD,
    AdvisedBets,
    nearest_bets,
)
from cutcard.planning.summary import Row, dollar_words
from cutcard.simulation.levels import hands_by_level, ramp_of, units_by_level
from cutcard.simulation.statistics import Moments
from cutcard.simulation.tally import Tally
from cutcard.strategy.limits import Limits
from cutcard.strategy.plan import PlanInForce
from cutcard.strategy.plan_values import USUAL_BANKROLL
from cutcard.text.numbers import signed
from cutcard.text.rule_names import short_name

Entry = dict[str, Any]

WIDER_SPREADS = (4, 8, 12, 16, 20, 30, 50, 100, 200, 500, 1000)
ERRORS_APART = 2  # of each, for two entries to be told apart
ERRORS_TO_WIN = 4  # above zero
TOO_CLOSE = "≈"


def with_advised_bets(plan: PlanInForce, tally: Tally) -> Entry:
    """Where none are advised, it has the bets that come nearest, and a note on why."""
    moments = Moments.in_the_game(tally)
    bets, why_not = nearest_bets(plan, moments)
    note = why_not.removeprefix(NOT_ADVISED).removesuffix(".")
    if not _surely_wins(bets):
        note = note if why_not.startswith(NO_RAMP_WINS) else "no ramp surely wins in these bounds"
        note += f". {_what_would_win(plan, moments, bets.spread)}"
    elif why_not == TOO_SHORT:
        needed = _bankroll_for(bets, plan)
        is_enough = needed <= (plan.bankroll or USUAL_BANKROLL)
        note = f"the win is so small that the risk asked for takes about {dollar_words(needed)}"
        note = "" if is_enough else note
    return _entry(plan, moments, bets.dollars, note and f"{note[0].upper()}{note[1:]}.")


def with_own_bets(plan: PlanInForce, tally: Tally) -> Entry:
    dollars = units_by_level(plan) * plan.cents_a_unit / DOLLAR
    return _entry(plan, Moments.in_the_game(tally), dollars, "")


def ranked(entries: Iterable[Entry]) -> list[Entry]:
    """By SCORE, which is the win at equal risk. Those that lose go by how little."""
    rows = sorted(entries, key=lambda row: (-(row["score"] or 0), -row["dollars_per_hour"]))
    overlaps = [False, *(_overlap(*pair) for pair in pairwise(rows)), False]
    return [row | {"too_close": any(overlaps[at : at + 2])} for at, row in enumerate(rows)]


def table_rows(rows: list[Entry]) -> list[Row]:
    """Under a row of headings. With several counts, it has their correlations."""
    headings = ("Game", "Count", "House edge", "Bets", "Win an hour", "Risk", "SCORE")
    columns = len(headings) + 2 * _has_several_counts(rows)
    cells = (_cells(row, _has_several_limits(rows)) for row in rows)
    return [row[:columns] for row in ((*headings, "BC", "IC"), *cells)]


def key_to(rows: list[Entry]) -> Iterator[str]:
    yield "The best is first. SCORE is the win at equal risk, and ± is one standard error."
    if any(row["note"] and row["score"] for row in rows):
        yield "A bankroll that is too small flattens the bets, which lowers SCORE."
    if any(row["too_close"] for row in rows):
        yield f"{TOO_CLOSE} is too close to call: its error overlaps that of a row beside it."
    if _has_several_counts(rows):
        yield "BC and IC say how well a count follows the edge and insurance, from 0 to 1."


def _has_several_counts(rows: list[Entry]) -> bool:
    return len({row["count"] for row in rows}) > 1


def _has_several_limits(rows: list[Entry]) -> bool:
    return len({str(row["limits"]) for row in rows}) > 1


def bounds_words(plan: PlanInForce, rows: list[Entry]) -> str:
    bets = f"limits of {plan.limits}" if plan.limits else f"bets from {money(plan.unit)}"
    bets = ", ".join(
        ["each table's limits" if _has_several_limits(rows) else bets, *comings_and_goings(plan)]
    )
    return (
        f"With a bankroll of {dollar_words(plan.bankroll or USUAL_BANKROLL)}, {bets}, a spread of "
        f"up to {plan.spread or USUAL_SPREAD}, a risk of {100 * plan.risk_allowed:.3g}% and "
        f"{plan.rounds_per_hour} rounds an hour:"
    )


def comings_and_goings(plan: PlanInForce) -> list[str]:
    counts = (("entering", plan.enter_at), ("leaving", plan.leave_at))
    return [f"{words} at {signed(count)}" for words, count in counts if count is not None]


def _entry(plan: PlanInForce, moments: Moments, dollars: Floats, note: str) -> Entry:
    measured, pace = moments.measure(dollars), plan.rounds_per_hour
    bankroll, system = plan.bankroll or USUAL_BANKROLL, plan.counting.system
    steps = ramp_of(dollars, hands_by_level(plan)).steps
    return {
        "rules": str(plan.rules),
        "limits": plan.limits and [cents / DOLLAR for cents in plan.limits],
        "count": system.name,
        "ev": off_the_top(plan.rules).ev,
        "bets": [
            {"count": at, "hands": hands, "dollars": round(bet, 2)} for at, bet, hands in steps
        ],
        "dollars_per_hour": measured.returns.mean * pace,
        "dollars_per_hour_standard_error": measured.error * pace,
        "risk_of_ruin": measured.returns.lifetime_ruin(bankroll),
        "risk_of_ruin_standard_error": measured.error_of(lambda own: own.lifetime_ruin(bankroll)),
        "score": measured.returns.score,
        "score_standard_error": measured.error_of(lambda returns: returns.score),
        "betting_correlation": betting_correlation(system, plan.rules),
        "insurance_correlation": insurance_correlation(system, plan.rules),
        "rounds": round(moments.all_rounds),
        "note": note,
    }


def _what_would_win(plan: PlanInForce, moments: Moments, spread: int) -> str:
    """The narrowest spread that surely does, at a table with no maximum."""
    limits = plan.limits and Limits(plan.limits.least, LARGEST_BET)
    for wider in (spread, *(each for each in WIDER_SPREADS if each > spread)):
        bets, _ = nearest_bets(replace(plan, spread=wider, limits=limits), moments)
        if _surely_wins(bets):
            placed = bets.dollars[bets.dollars > 0]
            is_allowed = not plan.limits or placed.max() * DOLLAR <= plan.limits.most
            return (
                f"Bets of {dollar_words(placed.min())} to {dollar_words(placed.max())} would, with "
                f"a bankroll of about {dollar_words(_bankroll_for(bets, plan))}"
                f"{' and a higher table maximum' * (not is_allowed)}"
            )
    if plan.rules.penetration is None:
        return "No spread would, as the cards are shuffled for every round"
    return f"No spread up to 1 to {WIDER_SPREADS[-1]:,} was found to"


def _surely_wins(bets: AdvisedBets) -> bool:
    return bets.measured.returns.mean > ERRORS_TO_WIN * bets.measured.error


def _bankroll_for(bets: AdvisedBets, plan: PlanInForce) -> int:
    return ceil((bets.measured.returns.bankroll_for(plan.risk_allowed) or 0) / 1000) * 1000


def _overlap(better: Entry, worse: Entry) -> bool:
    key = "score" if better["score"] and worse["score"] else "dollars_per_hour"
    errors = (each[f"{key}_standard_error"] for each in (better, worse))
    reach = sum(inf if error is None else ERRORS_APART * error for error in errors)
    return bool(better[key] - worse[key] <= reach)


def _cells(row: Entry, names_limits: bool) -> Row:
    def with_error(key: str, format: str) -> str:
        error = row[f"{key}_standard_error"]
        return format.format(abs(row[key])) + (f" ± {format.format(error)}" if error else "")

    bets = [step["dollars"] for step in row["bets"] if step["dollars"]]
    ends = dict.fromkeys(dollar_words(end(bets, default=0)) for end in (min, max))
    win = ("−" if row["dollars_per_hour"] < 0 else "+") + with_error("dollars_per_hour", "${:,.2f}")
    mark = f"{TOO_CLOSE} " * row["too_close"]
    correlations = (row[f"{kind}_correlation"] for kind in ("betting", "insurance"))
    limits = "-".join(map(dollar_words, row["limits"] or ())) if names_limits else ""
    return (
        ", ".join(filter(None, [short_name(Rules.parse(row["rules"])), limits])),
        ", ".join([row["count"], *row.get("details", ())]),
        f"{-row['ev']:.2%}".replace("-", "−"),
        "-".join(ends),
        win if row["score"] else mark + win,
        with_error("risk_of_ruin", "{:.1%}"),
        mark + with_error("score", "{:.1f}") if row["score"] else "–",
        *("–" if each is None else f"{each:.2f}" for each in correlations),
    )
