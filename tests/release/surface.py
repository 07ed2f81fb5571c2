"""What programs can be written against: names, signatures, options and JSON keys."""

import enum
import inspect
import json
import re
from pathlib import Path

import typer.main

import cutcard
from cutcard.cli.main import app
from cutcard.engine.steps import EventKind
from cutcard.learning.drills.catalog import DRILLS
from cutcard.learning.report.export import COLUMNS
from tests.support import run

JSON_COMMANDS = [
    "replay --cards K,K,9,8 --side-bets pairs:5",
    "hand T,6 --up A",
    "edge --details --side-bets pairs",
    "chart",
    f"chart --strategy {Path(__file__).with_name('own-chart.csv')}",
    "indices --top 3",
    "simulate --rounds 1M --seed 1 --rules 1D,PEN75 --bankroll 1M --ramp 0:1,2:8 --indices fab4",
    "trip --trips 100 --seed 1 --system paroli",
    "compare --rules CSM --rounds 1M",
    "course",
    "history --player Ann",
    "history --round 1",
    "rules",
    "rules H17",
]
KEYED_BY_DATA = {
    "accuracy",
    "dealer",
    "effects_of_removal",
    "rows",
    "rule_effects",
    "tokens",
    "words",
}
MANUAL = Path(__file__).parents[2] / "docs/python.md"
BUILT_BY_USERS = (cutcard.Bet, cutcard.Card, cutcard.Rules)


def python_surface():
    for name in cutcard.__all__:
        value = getattr(cutcard, name)
        yield name
        if inspect.isfunction(value) or value in BUILT_BY_USERS:
            yield from signature(name, value)
        elif issubclass(value, enum.Enum):
            yield from (f"{name}.{member.name}={member}" for member in value)
    yield from (f"event kind {kind}" for kind in EventKind)
    yield from documented_members()


def documented_members():
    """Each one that the manual's table names, read from a real value."""
    step = cutcard.deal(
        "classic", cutcard.shuffle("classic", top="K 9 6 7"), 100, side_bets={"pairs": 5}
    )
    view, analysis = cutcard.view(step.round), cutcard.analyze()
    examples = {
        "`Step`": step,
        "`Event`": step.events[0],
        "`Round`": step.round,
        "`Shoe`": step.round.shoe,
        "`View`": view,
        "A view's shoe": view.shoe,
        "A count": view.count(),
        "A turn": view.turn,
        "A seat": view.seats[0],
        "`Bet`": view.seats[0].bet,
        "A wager": view.seats[0].wagers[0],
        "A hand": view.hand,
        "A hand's value": view.hand.value,
        "`Card`": view.hand.cards[0],
        "`Rules`": view.rules,
        "`Analysis`": analysis,
        "An index": analysis.indices(top=1)[0],
        "`Chart`": analysis.chart,
        "`Simulation`": cutcard.simulate(rounds=1),
        "`Trip`": cutcard.trip(trips=1),
    }
    for kind, example in examples.items():
        [row] = re.findall(rf"^\| {kind} \|([^|]*)\|", MANUAL.read_text("utf-8"), re.MULTILINE)
        for member in re.findall(r"`(\w+)", row):
            name, value = f"{kind.strip('`')}.{member}", getattr(example, member)
            yield name
            if inspect.ismethod(value):
                yield from signature(name, value)
            if isinstance(example, tuple) and member in example._fields:
                yield f"{name} is item {example._fields.index(member)} of {len(example)}"


def signature(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = "*" if parameter.kind is parameter.KEYWORD_ONLY else place
        default = "" if parameter.default is parameter.empty else f"={parameter.default}"
        yield f"{name}({position}:{parameter.name}{default})"


def options():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"cutcard {name}"
        for each in command.params:
            flags = [flag for flag in (*each.opts, *each.secondary_opts) if flag.startswith("-")]
            yield from (f"cutcard {name} {flag}" for flag in flags)
            if isinstance(choices := each.type_descriptor.annotation, enum.EnumType):
                yield from (f"cutcard {name} {flags[0]} {choice}" for choice in choices)
    yield from (f"cutcard drill {name}" for name in DRILLS)
    yield from (f"history --csv {place}:{name}" for place, name in enumerate(COLUMNS))


def json_keys():
    for command in JSON_COMMANDS:
        name, *arguments = command.split(maxsplit=2 if "--strategy" in command else -1)
        yield from keys(f"{name} --json ", json.loads(run(name, *arguments, "--json").stdout))


def keys(prefix, value):
    if isinstance(value, list):
        for item in value:
            yield from keys(prefix, item)
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield f"{prefix}.{key}"
        if f"{prefix}.{key}" == "edge --json .side_bets":
            continue
        if key not in KEYED_BY_DATA or "cards" in inner:
            yield from keys(f"{prefix}.{key}", inner)


def surface():
    return sorted({*python_surface(), *options(), *json_keys()})
