"""The presets' charts and Hi-Lo indices, which are worked out when the site is built."""

import json
import pkgutil
from pathlib import Path
from site import getsitepackages

from cutcard.analysis.pausable import Pausable, finished
from cutcard.engine.rules import Rules
from cutcard.learning.analyst import ON_THE_SPOT
from cutcard.learning.jobs import Basics
from cutcard.strategy.chart import Chart
from cutcard.strategy.index_table import IndexKey, IndexTable
from cutcard.strategy.true_count import Counting
from cutcard.text.notation import PRESETS

FILE = "ahead.json"  # beside this one
INDICES_FILE = "cutcard-indices.json"  # beside NumPy, as only the coach's worker needs it


def worked_out() -> bytes:
    found = {str(rules): ON_THE_SPOT.basics(rules) for rules in map(Rules.parse, PRESETS)}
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


def worked_out_indices() -> bytes:
    subjects = (IndexKey(Rules.parse(preset), Counting()) for preset in PRESETS)
    tables = {s: finished(indices(s, ON_THE_SPOT.basics(s.rules).chart)) for s in subjects}
    return json.dumps({s.name: table.to_json(s) for s, table in tables.items()}).encode()


def indices(subject: IndexKey, chart: Chart) -> Pausable[IndexTable]:
    """A job for the coach's worker."""
    from cutcard.analysis.indexing import index_table

    path = Path(getsitepackages()[0], INDICES_FILE)
    shipped = json.loads(path.read_bytes()) if path.exists() else {}
    if table := IndexTable.from_json(subject, shipped.get(subject.name, "")):
        return table
    return (yield from index_table(subject, chart))
