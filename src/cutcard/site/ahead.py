"""The presets' charts. They are worked out when the site is built, and shipped beside this file."""

import json
import pkgutil
from collections.abc import Iterable

from cutcard.engine.rules import Rules
from cutcard.engine.text.notation import PRESETS
from cutcard.strategy.chart import Chart
from cutcard.training.analyst import ON_THE_SPOT
from cutcard.training.jobs import Basics

FILE = "ahead.json"


def worked_out(games: Iterable[str] = (*PRESETS, "LS")) -> bytes:
    """The index drill asks some of its questions under LS."""
    found = {str(rules): ON_THE_SPOT.basics(rules) for rules in map(Rules.parse, games)}
    return json.dumps({text: (each.chart.rows, *each[1:]) for text, each in found.items()}).encode()


def built_ahead() -> dict[Rules, Basics]:
    try:
        found = json.loads(pkgutil.get_data(__name__, FILE) or b"{}")
    except OSError:  # outside a built site
        return {}
    return {
        Rules.parse(text): Basics(Chart({row: (*cells,) for row, cells in rows.items()}), *others)
        for text, (rows, *others) in found.items()
    }
