"""What a plan wins, for the Plan page. Each answer plays a few million more rounds, so a run ends
when its page stops asking."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any

from cutcard.analysis.pausable import Pausable
from cutcard.engine.rules import Rules
from cutcard.planning.comparison import (
    Entry,
    comings_and_goings,
    key_to,
    ranked,
    table_rows,
    with_own_bets,
)
from cutcard.planning.fan import bankroll_fan
from cutcard.planning.kept_runs import keep
from cutcard.planning.odds import CountOdds, PlanOdds
from cutcard.planning.result import Origins, Simulation
from cutcard.planning.sizing import TOO_SHORT
from cutcard.planning.summary import (
    advised_outcome,
    advised_ramp,
    dollar_words,
    trip_risk_words,
    with_error,
)
from cutcard.simulation.blocks import play_next_blocks
from cutcard.simulation.levels import COUNTS, hands_by_level, units_by_level
from cutcard.simulation.setup import Setup
from cutcard.simulation.statistics import Moments
from cutcard.simulation.tally import Tally
from cutcard.strategy.plan import PlanInForce
from cutcard.text.rule_names import brief_tokens

SEED, ROUNDS_A_BLOCK, MOST_BLOCKS, PRECISION = 1, 2_000_000, 10, 0.01
STEPS_APART = 4  # in the fan, between the points that are sent
LOSES = "These bets lose in this game, whatever the bankroll."

_runs: dict[Setup, Tally] = {}  # bets do not change the cards, so each answers for any ramp


def plan_figures(
    plan: PlanInForce, is_provisional: bool, pinned: Sequence[PlanInForce]
) -> Pausable[dict[str, Any]]:
    shown = _described(*(yield from _with_more_rounds(plan)), len(plan.indices), is_provisional)
    for each in pinned:
        other = _described(*(yield from _with_more_rounds(each)), len(each.indices), False)
        shown |= {"pinned": other, "again": other["again"] or shown["again"]}
    if pinned:
        shown["comparison"] = _comparison(plan, pinned)
    # With none of NumPy's numbers, as a table may lack it.
    return dict(json.loads(json.dumps(shown)))


def plan_odds(plan: PlanInForce) -> Pausable[PlanOdds]:
    """From the same rounds as the Plan page's figures."""
    while not (yield from _with_more_rounds(plan))[1]:
        yield None
    tally = _runs[Setup.of(plan)]
    played, dealt = Moments.in_the_game(tally), Moments.dealt(tally, hands_by_level(plan))
    measured, rounds = played.measure(units_by_level(plan) * plan.cents_a_unit), played.all_rounds
    counts = (
        CountOdds(
            count := int(COUNTS[level]),
            float(dealt.rounds[pool].sum() / rounds),
            float(dealt.won[pool].sum() / dealt.rounds[pool].sum()),
            plan.bet_at(count).stake,
        )
        for level, pool in dealt.pools().items()
    )
    return PlanOdds(measured.returns.mean, measured.error, plan.rounds_per_hour, (*counts,))


def _comparison(plan: PlanInForce, pinned: Sequence[PlanInForce]) -> dict[str, Any]:
    """The plan has a row of its own, unless it is as one that is pinned."""

    everyones = set.intersection(*({*_details(each)} for each in (plan, *pinned)))

    def entry(each: PlanInForce) -> Entry:
        details = [words for words in _details(each) if words not in everyones]
        return with_own_bets(each, _runs[Setup.of(each)]) | {"details": details}

    own, entries = entry(plan), [*map(entry, pinned)]
    rows = ranked(
        [each | {"pin": at, "is_own": each == own} for at, each in enumerate(entries)]
        + [own | {"pin": None, "is_own": True}] * (own not in entries)
    )
    headings, *cells = table_rows(rows)
    return {
        "headings": headings,
        "rows": [
            (row["pin"], row["is_own"], words) for row, words in zip(rows, cells, strict=True)
        ],
        "key": " ".join(key_to(rows)),
    }


def _details(plan: PlanInForce) -> list[str]:
    """What may tell two plans apart that have one game, count and bets."""
    players = [f"{plan.seats} players"] * (plan.seats > 1)
    return [f"{len(plan.indices) or 'no'} indices", *players, *comings_and_goings(plan)]


def _with_more_rounds(plan: PlanInForce) -> Pausable[tuple[dict[str, Any], bool]]:
    """The result, with more blocks unless it is settled; and whether it then is."""
    setup = Setup.of(plan)
    tally = _runs.get(setup, Tally())
    if not (settled := _settled(plan, tally)):
        for block in (yield from play_next_blocks(setup, SEED, tally.blocks, ROUNDS_A_BLOCK)):
            # It ends at the same block, however many were played side by side.
            if settled := _settled(plan, tally := tally.with_block(block)):
                break
    keep(_runs, setup, tally)
    return settled or Simulation(plan, Origins(), SEED, tally).to_dict(), bool(settled)


def _settled(plan: PlanInForce, tally: Tally) -> dict[str, Any] | None:
    """The result, if more rounds would add little to it."""
    result_of, is_last = partial(Simulation, plan, Origins(), SEED), tally.blocks >= MOST_BLOCKS
    if not (is_last or (tally.blocks and result_of(tally, PRECISION).is_precise)):
        return None
    result = result_of(tally).to_dict()
    return result if is_last or TOO_SHORT not in result["notes"] else None


def _described(
    result: dict[str, Any], is_settled: bool, indices: int, is_provisional: bool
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
        "advice": _advice(result) if is_settled and not is_provisional else None,
        "notes": [LOSES] * (result["dollars_per_hour"] < 0) + result["notes"],
    }


def _title(result: dict[str, Any], indices: int) -> str:
    game = brief_tokens(Rules.parse(result["rules"]))
    return f"{game}; {result['count']}, {indices or 'no'} indices"


def _bets(result: dict[str, Any]) -> str:
    bets = [row["bet"] * result["unit"] for row in result["by_count"] if row["bet"]]
    ends = dict.fromkeys(dollar_words(end(bets, default=0)) for end in (min, max))
    hands = max(row["hands"] for row in result["by_count"])
    return " to ".join(ends) + (f" × {hands}" if hands > 1 else "")


def _figures(result: dict[str, Any]) -> list[tuple[str, str]]:
    def share(name: str) -> str:
        return with_error(result, name, "{:.2%}") if result["score"] else f"{result[name]:.1%}"

    win, error = result["dollars_per_hour"], result["dollars_per_hour_standard_error"]
    return [
        ("Win an hour", f"{'−' if win < 0 else '+'}${abs(win):,.2f} ± ${error:,.2f}"),
        ("Risk of ruin", share("risk_of_ruin")),
        ("Bets", _bets(result)),
        ("SCORE", with_error(result, "score", "{:.2f}") if result["score"] else "–"),
        ("Swing an hour", dollar_words(round(result["dollars_per_hour_sd"]))),
        ("Rounds played", f"{result['share_played']:.0%}"),
        (f"Ruin within {result['trip_hours']:g} hours", trip_risk_words(result)),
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
