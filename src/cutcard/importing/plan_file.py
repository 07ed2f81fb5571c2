"""A plan as TOML. One that is written here lists its indices and any chart, so it stands alone."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from cutcard.engine.count import SYSTEMS
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.money import DOLLAR
from cutcard.importing.plan_options import KEYS, USUAL, names_a_file, overridden
from cutcard.importing.sources import File, decoded, read_bytes
from cutcard.strategy.plan import ALL_INDICES, Plan
from cutcard.strategy.plan_values import parse_precision, parse_rounds, parse_threads
from cutcard.text.numbers import parse_seed

# These are about one run of the simulator. A table passes them over.
RUN_KEYS: dict[str, Callable[[Any], object]] = {
    "rounds": parse_rounds,
    "precision": parse_precision,
    "seed": parse_seed,
    "threads": parse_threads,
}
_WRITTEN_AS_THEY_ARE = (
    "enter_at leave_at walk bankroll seats rounds_per_hour trip_hours risk kelly spread"
)
# What word processors and web pages put in place of the characters that were typed.
_AS_TYPED = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u2060\ufeff\x1a")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("\u2018’", "'")
    | {"−": "-"}
)
MOST_DOTS = 200  # in a line: tomllib's time goes as the square of a dotted key's length
_TAKE_A_LIST, _TAKE_A_TABLE = ("count", "indices", "limits", "ramp"), ("ramp", "strategy")


def read_plan_file(file: File) -> dict[str, Any]:
    """Its options. A file that it names is looked for beside it."""
    path = Path(file).expanduser()
    options = read_plan_bytes(str(file), read_bytes(path), may_name_files=True)
    for key in (key for key, typed in options.items() if names_a_file(key, typed)):
        options[key] = str(path.parent / Path(options[key]).expanduser())
    return options


def read_plan_bytes(name: str, content: bytes, *, may_name_files: bool = False) -> dict[str, Any]:
    text = decoded(name, content)
    return read_plan_text(name, text, may_name_files=may_name_files, parse_float=_as_typed)


def _as_typed(number: str) -> float | str:
    """10.000 may be ten thousand, which only the reader of its key can judge."""
    return number if re.fullmatch(r"\d+\.\d{3}", number) else float(number)


def read_plan_text(
    name: str, text: str, *, may_name_files: bool = False, parse_float: Callable[[str], Any] = float
) -> dict[str, Any]:
    text = "\n".join(text.translate(_AS_TYPED).splitlines())
    if any(line.count(".") > MOST_DOTS for line in text.split("\n")):
        raise CutcardError(f"{name} has a line with over {MOST_DOTS} dots, so it is no plan.")
    try:
        found = tomllib.loads(text, parse_float=parse_float)
    except (ValueError, RecursionError) as error:
        raise CutcardError(_not_toml(name, text, error)) from None
    if [*map(_plain, found)] == ["plan"] and isinstance(under := next(iter(found.values())), dict):
        found = under
    options: dict[str, Any] = {}
    for typed_key, value in found.items():
        try:
            if (key := _plain(typed_key)) in options:
                raise CutcardError("It is given twice. Keep one.")
            options[key] = _checked(key, value, may_name_files)
        except CutcardError as error:
            shown = typed_key if re.fullmatch(r"[\w-]{1,30}", typed_key) else quoted(typed_key)
            raise CutcardError(f"{name}, key {shown}: {error}") from None
    if not options:
        raise CutcardError(f'{name} has no plan in it. A line of one is: count = "zen"')
    return options


def _plain(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip(" -").lower())


def _not_toml(name: str, text: str, error: Exception) -> str:
    at = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
    key = re.match(r"\s*([\w-]{1,30})\s*[=:]", line)
    where = f"{name}, key {key[1]}" if key else name
    example = 'Write each line like ramp = "0:1,2:4", with text in quotes.'
    return f"{where}: this is not TOML: {error}.\n{example}"


def _checked(key: str, value: Any, may_name_files: bool) -> Any:
    if key not in (*KEYS, *RUN_KEYS):
        close = get_close_matches(key[:30], [*KEYS, *RUN_KEYS], n=1, cutoff=0.8)
        advice = f"Did you mean {close[0]}?" if close else f"A plan has {listed(KEYS, 'and')}."
        raise CutcardError(f"There is no such key. {advice}")
    is_plain = isinstance(value, str | int | float) and not isinstance(value, bool)
    is_a_list = isinstance(value, list) and key in _TAKE_A_LIST
    if not (is_plain or is_a_list or (isinstance(value, dict) and key in _TAKE_A_TABLE)):
        raise CutcardError(f"It takes text or a number, not {quoted(value)}.")
    if _is_blank(key, value):
        raise CutcardError("It is blank. Give it a value, or delete its line for the usual one.")
    if key in RUN_KEYS:
        RUN_KEYS[key](value)
    if names_a_file(key, value) and not may_name_files:
        raise CutcardError(
            f"{quoted(value)} is not known, and a page cannot open another file. "
            "`cutcard simulate --save-plan` writes a plan with everything in it."
        )
    return ",".join(map(str, value)) if key == "ramp" and is_a_list else value


def _is_blank(key: str, value: object) -> bool:
    if key == "indices" and value == []:  # which plainly lists none
        return False
    return not re.search(r"[^\W_]", str(value))


def options_of(plan: Plan) -> dict[str, Any]:
    """Every key, with None for one that has nothing to say."""
    system, top = plan.counting.system, plan.top
    listed_indices = [",".join(map(str, index)) for index in plan.indices]
    return {
        "rules": plan.rules and str(plan.rules),
        "limits": plan.limits and str(plan.limits),
        "count": system.name if system in SYSTEMS else ",".join(f"{tag:g}" for tag in system.tags),
        "true_count": plan.counting.rounding.value,
        "deck_estimate": plan.counting.deck_estimate.value,
        "ramp": plan.ramp and str(plan.ramp).replace(",", ", "),
        "unit": plan.unit / DOLLAR,
        **{key: getattr(plan, key) for key in _WRITTEN_AS_THEY_ARE.split()},
        "indices": "all" if top == ALL_INDICES else f"top{top}" if top else listed_indices or None,
        "indices_for": plan.indices_for and str(plan.indices_for),
        "strategy": plan.chart and {row: list(cells) for row, cells in plan.chart.rows.items()},
    }


def plan_text(plan: Plan) -> str:
    usual = options_of(USUAL) | {"count": None}
    said = {key: value for key, value in options_of(plan).items() if value != usual[key]}
    return "".join(_entry(key, value) for key, value in said.items())


def _entry(key: str, value: Any) -> str:
    if isinstance(value, Mapping):
        rows = "".join(
            f"{row if row.isalnum() else json.dumps(row)} = {json.dumps(cells)}\n"
            for row, cells in value.items()
        )
        return f"\n[{key}]  # against 2 to 9, T and A\n{rows}"
    if isinstance(value, list):
        lines = "".join(f'  "{line}",\n' for line in value)
        return f"{key} = [  # hand, upcard, index, move at or above it, move below\n{lines}]\n"
    is_whole = isinstance(value, float) and value.is_integer()
    return f"{key} = {json.dumps(int(value) if is_whole else value)}\n"


def with_plan_file(
    file: File, given: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, str], list[str]]:
    """Its options under those given; the source of each that came from it; and any notes."""
    options, notes = overridden(read_plan_file(file), given)
    return {**options, **given}, dict.fromkeys(options.keys() - given.keys(), str(file)), notes
