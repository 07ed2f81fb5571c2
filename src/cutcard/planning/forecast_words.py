"""A simulation's result as the Plan page shows it."""

from typing import Any

from cutcard.engine.rules import Rules
from cutcard.planning.fan import bankroll_fan
from cutcard.planning.summary import advised_outcome, advised_ramp, dollar_words, with_error
from cutcard.text.rule_names import short_name

STEPS_APART = 4  # in the fan, between the points that are sent


def describe_outlook(
    result: dict[str, Any], indices: int, is_settled: bool, is_provisional: bool
) -> dict[str, Any]:
    status = f"From {result['rounds']:,} rounds{'' if is_settled else ' so far'}."
    if is_provisional:
        stand_ins = "the old ones" if indices else "none"
        status = f"Provisional: new indices are being worked out, and this is with {stand_ins}."
    return {
        "status": status,
        "again": "now" if not is_settled else "later" if is_provisional else None,
        "is_provisional": is_provisional,
        "title": _title(result, indices),
        "figures": _figures(result),
        "edges": [[row["count"], row["ev"], row["standard_error"]] for row in result["by_count"]],
        "count_words": "true count" if result["balanced"] else "running count",
        "fan": _fan(result),
        "advice": _advice(result),
        "notes": result["notes"],
    }


def _title(result: dict[str, Any], indices: int) -> str:
    game = short_name(Rules.parse(result["rules"]))
    bets = [row["bet"] * result["unit"] for row in result["by_count"] if row["bet"]]
    ends = dict.fromkeys(dollar_words(end(bets, default=0)) for end in (min, max))
    hands = max(row["hands"] for row in result["by_count"])
    stakes = " to ".join(ends) + (f", on up to {hands} hands" if hands > 1 else "")
    return f"{game}; {result['count']}, {indices or 'no'} indices; {stakes}"


def _figures(result: dict[str, Any]) -> list[tuple[str, str]]:
    def share(name: str) -> str:
        return with_error(result, name, "{:.2%}") if result["score"] else f"{result[name]:.1%}"

    win, error = result["dollars_per_hour"], result["dollars_per_hour_standard_error"]
    return [
        ("Win an hour", f"{'-' if win < 0 else '+'}${abs(win):,.2f} ± ${error:,.2f}"),
        ("Risk of ruin", share("risk_of_ruin")),
        ("SCORE", with_error(result, "score", "{:.2f}") if result["score"] else "None"),
        ("Swing an hour", dollar_words(round(result["dollars_per_hour_sd"]))),
        ("Rounds played", f"{result['share_played']:.0%}"),
        (f"Ahead after {result['trip_hours']:g} hours", f"{result['chance_ahead']:.1%}"),
        ("Bankroll", dollar_words(result["bankroll"])),
    ]


def _fan(result: dict[str, Any]) -> dict[str, Any]:
    hours, percentiles, _ = bankroll_fan(result)
    return {"hours": hours[-1], "percentiles": percentiles[:, ::STEPS_APART].round().tolist()}


def _advice(result: dict[str, Any]) -> dict[str, Any] | None:
    if not (best := result["best_ramp"]):
        return None
    return {
        "ramp": advised_ramp(best).replace(",", ", "),
        "outcome": f"Within a spread of 1 to {best['spread']}, that wins {advised_outcome(best)}.",
        "is_taken": best["is_as_entered"],
    }
