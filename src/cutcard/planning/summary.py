"""A result as rows of text, for the terminal and for a notebook."""

from collections.abc import Iterator
from typing import Any

from cutcard.engine.money import DOLLAR, money
from cutcard.strategy.ramp import Ramp, Rung
from cutcard.text.numbers import signed

Row = tuple[str, ...]

_OUTCOMES = "{won:.2%} won, {pushed:.2%} pushed, {lost:.2%} lost. {blackjacks:.2%} are blackjacks"


def figure_rows(result: dict[str, Any]) -> list[Row]:
    pace, unit = result["rounds_per_hour"], result["unit"]

    def win(ev: float, error: float, rounds: int) -> str:
        ev, error, digits = ev * rounds, error * rounds, 6 if rounds == 1 else 4
        won, margin = (f"${abs(units) * unit:,.{digits - 2}f}" for units in (ev, error))
        in_dollars = f"{'-' if ev < 0 else '+'}{won} ± {margin}"
        return f"{ev:+.{digits}f} ± {error:.{digits}f} units, {in_dollars}"

    own, flat = ((result[f"{kind}ev"], result[f"{kind}standard_error"]) for kind in ("", "flat_"))
    rows: list[Row] = [
        ("Rules", result["rules"]),
        ("Play", f"{result['count']}, ramp {result['ramp']}, {dollar_words(unit)} a unit"),
        *_conditions(result),
        ("Strategy", "{strategy}; indices: {indices}; seats: {seats}".format_map(result)),
        ("Rounds", f"{result['rounds']:,}, seed {result['seed']}"),
        ("Win a round", win(*own, 1)),
        (f"Win an hour ({pace} rounds)", win(*own, pace)),
        ("  betting flat", win(*flat, pace)),
        ("Swing an hour (SD)", dollar_words(round(result["dollars_per_hour_sd"]))),
        ("Rounds played", f"{result['share_played']:.1%}"),
        ("  how they end", _OUTCOMES.format_map(result["outcomes"])),
        ("Average bet", f"{result['average_bet']:.2f} units"),
        ("SD a round", f"{result['sd']:.3f} units"),
        ("N0, in rounds", with_error(result, "n0", "{:,.0f}")),
        ("SCORE", with_error(result, "score", "{:.1f}")),
        (
            f"Risk of losing {dollar_words(result['bankroll'])}",
            with_error(result, "risk_of_ruin", "{:.2%}"),
        ),
        (
            f"  within {result['trip_hours']:g} hours",
            trip_risk_words(result),
        ),
        (
            f"Ahead after {result['trip_hours']:g} hours",
            with_error(result, "chance_ahead", "{:.2%}"),
        ),
        (
            f"Bankroll for {100 * result['risk']:.3g}% risk",
            with_error(result, "bankroll_needed", "${:,.0f}"),
        ),
    ]
    if (best := result["best_ramp"]) and best["is_as_entered"]:
        rows.append(
            (f"Advised bets, 1 to {best['spread']}", "yours, as none found win clearly more")
        )
    elif best:
        rows.append((f"Advised bets, 1 to {best['spread']}", advised_ramp(best)))
        rows.append(("  which win", advised_outcome(best)))
    return rows + [("Note", note) for note in result["notes"]]


def with_error(figures: dict[str, Any], name: str, format: str) -> str:
    figure, error = figures[name], figures[f"{name}_standard_error"]
    if figure is None:
        return "none, as the game does not win"
    margin = ", very roughly" if error is None else f" ± {format.format(error)}"
    return format.format(figure) + margin


def trip_risk_words(result: dict[str, Any]) -> str:
    is_tiny = result["trip_risk_of_ruin"] < 0.00005
    return "under 0.01%" if is_tiny else with_error(result, "trip_risk_of_ruin", "{:.2%}")


def advised_ramp(best: dict[str, Any]) -> str:
    steps = (Rung(bet["count"], bet["dollars"], bet["hands"]) for bet in best["bets"])
    return str(Ramp(tuple(steps), is_in_dollars=True))


def advised_outcome(best: dict[str, Any]) -> str:
    win, score = (
        with_error(best, "dollars_per_hour", "${:,.2f}"),
        with_error(best, "score", "{:.1f}"),
    )
    return f"{win} an hour at {best['risk_of_ruin']:.2%} risk, SCORE {score}"


def count_rows(result: dict[str, Any]) -> list[Row]:
    rows: list[Row] = [
        ("True count" if result["balanced"] else "Running count", "Rounds", "Edge", "±", "Units")
    ]
    last = len(result["by_count"]) - 1
    for place, row in enumerate(result["by_count"]):
        beyond = {0: "≤ ", last: "≥ "}.get(place, "") if last else ""
        figures = f"{row['frequency']:.2%}", f"{row['ev']:+.3%}", f"{row['standard_error']:.3%}"
        rows.append((f"{beyond}{row['count']:+}".replace("+0", "0"), *figures, _bet(row)))
    return rows


def _conditions(result: dict[str, Any]) -> Iterator[Row]:
    if result["balanced"]:
        yield "True count", "{true_count}, on {deck_estimate} decks".format_map(result)
    if limits := result["limits"]:
        yield "Limits", "-".join(map(dollar_words, limits))
    if result["enter_at"] is not None:
        yield "Enter", f"at {signed(result['enter_at'])}, watching until then"
    if result["leave_at"] is not None:
        yield "Leave", f"at {signed(result['leave_at'])}, with a walk of {result['walk']} rounds"


def _bet(row: dict[str, float]) -> str:
    units = f"{round(row['bet'], 2):g}"
    return f"{row['hands']}x{units}" if row["hands"] > 1 else units


def dollar_words(amount: float) -> str:
    return money(round(amount * DOLLAR))
