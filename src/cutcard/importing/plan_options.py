"""A plan from the options of `simulate`, wherever they were given: a command, a file or a form."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from functools import partial
from os import PathLike
from typing import Any, NamedTuple, TypeVar

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.round import MOST_SEATS
from cutcard.engine.rules import Rules
from cutcard.importing.stored import published, stored_chart, stored_indices
from cutcard.strategy import plan_values
from cutcard.strategy.bounds import parse_count
from cutcard.strategy.chart import Chart
from cutcard.strategy.indices import Index
from cutcard.strategy.limits import parse_limits
from cutcard.strategy.plan import ALL_INDICES, Plan
from cutcard.strategy.ramp import parse_ramp
from cutcard.strategy.true_count import DeckEstimate, Rounding
from cutcard.text.numbers import parse_bet, parse_rounds_per_hour, parse_whole
from cutcard.text.rule_names import as_rules
from cutcard.text.tags import read_system

LONGEST_WALK = 1000  # rounds
_COMPUTED = re.compile(r"all|top[\s_-]*(\d*)")  # indices

Method = TypeVar("Method", bound=StrEnum)
ChartFor = Callable[[Rules], Chart]


def _method(choices: type[Method], typed: object) -> Method:
    try:
        return choices(
            re.sub(r"[ -]decks?$", "", str(typed).strip().lower().replace("full", "whole"))
        )
    except ValueError:
        raise CutcardError(f"{quoted(typed)} is not {listed(choices)}.") from None


def _count(typed: object) -> int:
    return parse_count(str(typed))


_READERS: dict[str, Callable[[Any], object]] = {
    "limits": parse_limits,
    "ramp": parse_ramp,
    "unit": parse_bet,
    "enter_at": _count,
    "leave_at": _count,
    "walk": lambda typed: parse_whole(typed, "the walk's rounds", 0, LONGEST_WALK),
    "bankroll": plan_values.parse_bankroll,
    "seats": lambda typed: parse_whole(typed, "the seats", 1, MOST_SEATS),
    "rounds_per_hour": parse_rounds_per_hour,
    "trip_hours": plan_values.parse_trip_hours,
    "risk": plan_values.parse_risk,
    "kelly": plan_values.parse_kelly,
    "spread": plan_values.parse_spread,
}
_OF_THE_COUNT: dict[str, tuple[str, Callable[[Any], object]]] = {
    "count": ("system", read_system),
    "true_count": ("rounding", partial(_method, Rounding)),
    "deck_estimate": ("deck_estimate", partial(_method, DeckEstimate)),
}
KEYS = ("rules", *_READERS, *_OF_THE_COUNT, "indices", "indices_for", "strategy")
USUAL = Plan()


class PlanReading(NamedTuple):
    plan: Plan
    notes: list[str]


def plan_from(
    options: Mapping[str, Any],
    chart_for: ChartFor,
    start: Plan = USUAL,
    sources: Mapping[str, str] | None = None,
    rules: Rules | None = None,
    is_checked: bool = True,
) -> PlanReading:
    """`start` with these options, of which None is the usual value.

    An error begins with its key's source, if it has one. `rules` hold if the plan has none.
    A stored plan is not checked against them again, as they may since have changed, and its chart
    and indices must be as `plan_text` writes them.
    """
    plan, notes = start, list[str]()

    @contextmanager
    def naming(key: str) -> Iterator[None]:
        try:
            yield
        except CutcardError as error:
            if not (sources and key in sources):
                raise
            raise CutcardError(f"{sources[key]}, key {key}: {error}") from None

    for key in (key for key in KEYS if key in options):
        with naming(key):
            plan = _with(plan, key, options[key])
    in_force = (plan.rules if "rules" in options else None) or rules or Rules()
    if is_checked and options.keys() & {"leave_at", "count", "rules"}:
        with naming("leave_at"):
            plan.check_leaving(in_force)
    if is_checked:
        with naming("seats"):
            plan.check_seats()
    # Last, as these may have to run the analyzer.
    computed = partial(chart_for, in_force)
    with naming("strategy"):
        if "strategy" in options and not plan.chart and not _is_basic(options["strategy"]):
            chart, notes = _chart(options["strategy"], in_force, computed, is_checked)
            plan = replace(plan, chart=chart)
    with naming("indices"):
        if "indices" in options and not plan.top:
            indices, read = _indices(options["indices"], plan, in_force, computed, is_checked)
            plan, notes = replace(plan, indices=indices), [*notes, *read]
    return PlanReading(plan.with_rules(plan.rules) if plan.indices_for else plan, notes)


def _chart(
    typed: object, rules: Rules, computed: Callable[[], Chart], is_checked: bool
) -> tuple[Chart, list[str]]:
    if not is_checked:
        return stored_chart(typed), []
    from cutcard.importing.own_chart import read_chart  # which the site fetches for a file

    return read_chart(typed, rules, computed)


def _indices(
    typed: object, plan: Plan, rules: Rules, computed: Callable[[], Chart], is_checked: bool
) -> tuple[tuple[Index, ...], list[str]]:
    if (named := published("none" if typed is None else typed)) is not None:
        return named, []
    if not is_checked:
        return stored_indices(typed), []
    from cutcard.importing.own_indices import read_indices  # which the site fetches for a file

    return read_indices(
        typed, lambda: plan.chart or computed(), rules=rules, system=plan.counting.system
    )


def overridden(
    options: Mapping[str, Any], given: Mapping[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """A file's options, less what those given beside it make wrong; and any notes on that."""
    kept = {key: typed for key, typed in options.items() if key != "kelly" or "risk" not in given}

    def changes(key: str, read: Callable[[Any], object], usual: str) -> bool:
        try:
            return key in given and read(given[key]) != read(options.get(key, usual))
        except CutcardError:  # which is raised later, with its key
            return False

    if "indices" in given or changes("count", read_system, "hi-lo"):
        kept.pop("indices_for", None)
    if "indices" in given or not isinstance(own := options.get("indices"), list):
        return kept, []
    if changes("count", read_system, "hi-lo"):
        note = f"The plan's indices are for another count, so the best {len(own)} are computed."
        return kept | {"indices": f"top{len(own)}" if own else None}, [note]
    if own and changes("rules", as_rules, "classic"):
        note = "The plan's listed indices are used as they are, under other rules."
        kept.setdefault("indices_for", options.get("rules", "classic"))
        return kept, [f"{note} Add --indices top{len(own)} to compute this game's."]
    return kept, []


def _with(plan: Plan, key: str, typed: Any) -> Plan:
    if key == "indices":
        return replace(plan, indices=(), indices_for=None, top=top_named(typed))
    if key == "indices_for":
        return replace(plan, indices_for=None if typed is None else as_rules(typed))
    if key == "rules":
        return plan.with_rules(None if typed is None else as_rules(typed))
    if key == "strategy":
        return replace(plan, chart=typed if isinstance(typed, Chart) else None)
    if key in _READERS:
        value: Any = getattr(USUAL, key) if typed is None else _READERS[key](typed)
        return replace(plan, **{key: value})
    field, read = _OF_THE_COUNT[key]
    value = getattr(USUAL.counting, field) if typed is None else read(typed)
    if key == "count":
        return plan.with_system(value)
    return replace(plan, counting=replace(plan.counting, **{field: value}))


def top_named(indices: object) -> int | None:
    """How many of the computed indices `top20` or `all` asks for."""
    named = _COMPUTED.fullmatch(indices.strip().lower()) if isinstance(indices, str) else None
    if named is None or named[1] is None:
        return named and ALL_INDICES
    return parse_top(named[1])


def parse_top(typed: Any) -> int:
    return parse_whole(typed, "the number of indices", 1, ALL_INDICES)


def _is_basic(strategy: object) -> bool:
    return strategy is None or (isinstance(strategy, str) and strategy == "basic")


def names_a_file(key: str, typed: object) -> bool:
    if not isinstance(typed, str | PathLike) or key not in ("indices", "strategy"):
        return False
    if key == "strategy":
        return not _is_basic(typed)
    return published(typed) is None and not _COMPUTED.fullmatch(str(typed).strip().lower())


def may_need_the_chart(options: Mapping[str, Any]) -> bool:
    """Whether the computed chart may have to fill in a chart or indices that a person listed."""
    try:
        if isinstance(options.get("strategy"), Mapping):
            stored_chart(options["strategy"])
        if isinstance(options.get("indices"), list):
            stored_indices(options["indices"])
    except CutcardError:
        return True
    return False
