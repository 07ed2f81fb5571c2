"""A trip's result in words that anyone can read, and as rows of text."""

from collections.abc import Iterator
from math import hypot
from typing import Any

from cutcard.engine.errors import listed
from cutcard.planning.summary import Row, dollar_words
from cutcard.strategy.betting_systems import parse_betting_system
from cutcard.text.numbers import IN_WORDS

Result = dict[str, Any]

# In the order of the kernel's endings.
ENDING_KEYS = ("chance_broke", "chance_of_goal", "chance_of_stop_loss", "chance_of_time_up")
_RESULTS = ("worst 1 in 20", "worst 1 in 4", "middle result", "best 1 in 4", "best 1 in 20")
_LENGTHS = (
    "shortest 1 in 20", "shortest 1 in 4", "middle length", "longest 1 in 4", "longest 1 in 20",
)  # fmt: skip


def summary_of(result: Result) -> str:
    money, least, bet = map(dollar_words, (result["bankroll"], result["limits"][0], result["bet"]))
    where = f"{money} at a {least} table"
    if result["ramp"]:
        bets = " to ".join(dict.fromkeys(map(dollar_words, result["bets"])))
        where += f", betting {bets} by your plan,"
    elif result["flat"]:
        where += f", bet by {_system(result)}{f' from {bet}' * (bet != least)},"
    elif bet != least:
        where += f", at {'up to ' * (result['bet'] > result['bankroll'])}{bet} a hand,"
    if result["has_plan"] and not result["ramp"]:
        where = f"{where.removesuffix(',')}, played by your plan,"
    mean = result["mean_result"]
    average = f"{_rounded(abs(mean))} {'down' if mean < 0 else 'up'}"
    return (
        f"{where} {_how_it_ends(result)}. "
        f"You leave ahead {_how_often(result['chance_ahead'])}, and on average {average}."
    )


def _how_it_ends(result: Result) -> str:
    length, broke = _length(result), result["chance_broke"]
    if not (result["goal"] or result["stop_loss"]):
        is_short = result["rounds"] < (3 * result["rounds_per_hour"] if "hour" in length else 3)
        whole = f"the full {length.removeprefix('one ')}" if is_short else f"all {length}"
        return f"lasts {whole}, {_how_often(1 - broke)}"
    ends = []
    if result["goal"]:
        goal = f"grows to {dollar_words(result['goal'])} within {length}"
        ends.append(f"{goal} {_how_often(result['chance_of_goal'])}")
    if result["stop_loss"] and (result["chance_of_stop_loss"] or not broke):
        falls = f"hits a {dollar_words(result['stop_loss'])} stop-loss"
        falls += f" within {length}" * (not ends)
        ends.append(f"{falls} {_how_often(result['chance_of_stop_loss'])}")
    if broke or not result["stop_loss"]:
        how = " on a last bet that goes past it" if result["stop_loss"] else ""
        ends.append(f"runs out{how if ends else f' within {length}'} {_how_often(broke)}")
    return listed(ends, "and")


def system_verdict(result: Result) -> str:
    """Nothing without a system."""
    if not (flat := result["flat"]):
        return ""
    both, share = (result, flat), "result_per_dollar_bet"
    own_share, flat_share = (_on_a_hundred(each[share]) for each in both)
    own_total, flat_total = (_rounded(each["mean_total_bet"]) for each in both)
    return (
        f"Betting flat, you leave ahead {_how_often(flat['chance_ahead'])}. A system changes how "
        "often you win and how much, but it is no way to beat the house. "
        f"Of each $100 bet, flat betting {flat_share} and {_system(result)} {own_share}"
        f"{_why_the_shares_differ(result, flat)}. "
        f"In all, you bet {own_total} in place of {flat_total}."
    )


def _why_the_shares_differ(own: Result, flat: Result) -> str:
    share = "result_per_dollar_bet"
    gain = own[share] - flat[share]
    if abs(gain) < abs(flat[share]) / 5:
        return ": about the same"
    if abs(gain) < 3 * hypot(*(each[f"{share}_standard_error"] for each in (own, flat))):
        return ", but that gap may be only chance"
    if gain < 0 and own["chance_broke"]:
        return ", as a big bet can leave too little to double or split"
    return ", as a lost hand says a very little about the cards that are left"


def ending_labels(result: Result) -> dict[int, str]:
    """By the kernel's number, those that this trip can have."""
    labels = ["Broke", "Goal reached", "Stop-loss reached", "Time is up"]
    can_happen = [True, result["goal"], result["stop_loss"], True]
    return {ending: labels[ending] for ending in (3, 1, 2, 0) if can_happen[ending]}


def figure_rows(result: Result) -> list[Row]:
    """A label and a figure. With a system, flat betting's is beside it, under a row of titles."""
    columns = [_figures(each, result) for each in (result, result["flat"]) if each]
    rows: list[Row] = [(label, *(each[label] for each in columns)) for label in columns[0]]
    return [("", _system(result), "Flat betting")] * (len(columns) - 1) + rows


def _figures(figures: Result, result: Result) -> dict[str, str]:
    places = 1 + (result["trips"] > 250_000)  # so that an error is not rounded away

    def chance(key: str) -> str:
        return f"{figures[key]:.{places}%} ± {figures[f'{key}_standard_error']:.{places}%}"

    def amount(of: Result, key: str, times: float = 1, digits: int = 0, sign: bool = True) -> str:
        value, error = (times * of[each] for each in (key, f"{key}_standard_error"))
        before = "−" if value < 0 else "+" * (sign and value > 0)
        return f"{before}${abs(value):,.{digits}f} ± ${error:,.{digits}f}"

    def rounds(of: Result, key: str, digits: int = 0) -> str:
        return f"{of[key]:,.{digits}f} ± {of[f'{key}_standard_error']:,.{digits}f}"

    cents = 2 * (result["bankroll"] % 1 > 0 or result["bet"] < 10)

    def spread(labels: tuple[str, ...]) -> Iterator[tuple[str, Result]]:
        return zip((f"  {label}" for label in labels), figures["percentiles"], strict=True)

    return {
        **{label: chance(ENDING_KEYS[ending]) for ending, label in ending_labels(result).items()},
        "Ahead at the end": chance("chance_ahead"),
        "Average result": amount(figures, "mean_result", digits=2),
        **{label: amount(each, "result", 1, cents) for label, each in spread(_RESULTS)},
        "Average rounds played": rounds(figures, "mean_rounds", 1),
        **{label: rounds(each, "rounds") for label, each in spread(_LENGTHS)},
        "Average total bet": amount(figures, "mean_total_bet", sign=False),
        "Result on each $100 bet": amount(figures, "result_per_dollar_bet", 100, places + 2),
    }


def _system(result: Result) -> str:
    return parse_betting_system(result["system"]).title


def _length(result: Result) -> str:
    rounds, pace = result["rounds"], result["rounds_per_hour"]
    hours = round(2 * rounds / pace) / 2
    if hours < 1 or round(hours * pace) != rounds:
        return f"{rounds:,} rounds" if rounds > 1 else "one round"
    in_words = IN_WORDS[int(hours)] if hours in range(2, 11) else f"{hours:,g}"
    return "one hour" if hours == 1 else f"{in_words} hours"


def _how_often(chance: float) -> str:
    times = round(100 * chance)
    if times in (0, 100):
        return "more than 99 times in 100" if times else "less than once in 100"
    return f"{times} times in 100" if times > 1 else "once in 100"


def _rounded(amount: float) -> str:
    return dollar_words(round(amount, 0 if amount >= 10 else 2))


def _on_a_hundred(share: float) -> str:
    return f"{'loses' if share < 0 else 'wins'} ${100 * abs(share):.2f}"
