"""What programs can be written against: names, signatures, options and JSON keys."""

import dataclasses
import enum
import inspect
import json

import typer.main

import cutcard
from cutcard.cli.main import app
from tests.support import run

JSON_COMMANDS = [
    "replay --cards K,K,9,8",
    "hand T,6 --up A",
    "edge --details",
    "chart",
    "simulate --rounds 4M --seed 1 --rules 1D --ramp 0:1,2:8",
    "history --player Ann",
    "history --round 1",
    "rules",
    "rules H17",
]
KEYED_BY_DATA = {"accuracy", "dealer", "effects_of_removal", "rows", "tokens", "words"}
DOCUMENTED = {
    "Analysis": "basic_ev chart dealer effects_of_removal ev hand insurance is_exact offer",
    "Card": "glyph name points rank suit",
    "Chart": "cell move to_csv",
    "Rules": "parse",
    "Simulation": "to_dict",
    "View": "count hand to_dict",
}


def python_surface():
    for name in cutcard.__all__:
        value = getattr(cutcard, name)
        yield name
        if inspect.isfunction(value):
            yield from signature(name, value)
        elif issubclass(value, enum.Enum):
            yield from (f"{name}.{member.name}={member}" for member in value)
        elif dataclasses.is_dataclass(value):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(value))
        for member in (*getattr(value, "_fields", ()), *DOCUMENTED.get(name, "").split()):
            yield f"{name}.{member}"
            if inspect.isroutine(method := getattr(value, member)) and inspect.isfunction(method):
                yield from signature(f"{name}.{member}", method)


def signature(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = "*" if parameter.kind is parameter.KEYWORD_ONLY else place
        yield f"{name}({position}:{parameter.name})"


def options():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"cutcard {name}"
        flags = (flag for each in command.params for flag in (*each.opts, *each.secondary_opts))
        yield from (f"cutcard {name} {flag}" for flag in flags if flag.startswith("-"))


def json_keys():
    for command in JSON_COMMANDS:
        yield from keys(
            f"{command.split()[0]} --json ", json.loads(run(*command.split(), "--json").stdout)
        )


def keys(prefix, value):
    if isinstance(value, list):
        for item in value:
            yield from keys(prefix, item)
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield f"{prefix}.{key}"
        if key not in KEYED_BY_DATA or "cards" in inner:
            yield from keys(f"{prefix}.{key}", inner)


def surface():
    return sorted({*python_surface(), *options(), *json_keys()})
