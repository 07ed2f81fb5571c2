"""The presets' charts and Hi-Lo indices, which are worked out when the site is built."""

import json
import pkgutil
import sys
from pathlib import Path

from cutcard.analysis.pausable import Pausable, finished
from cutcard.engine.rules import Rules
from cutcard.learning.basics import BasicStrategy
from cutcard.learning.jobs import basic_strategy
from cutcard.strategy.chart import Chart
from cutcard.strategy.index_table import IndexKey
from cutcard.strategy.true_count import Counting
from cutcard.text.notation import PRESETS

CHARTS_FILE = "charts.json"  # beside this one
INDICES_FILE = "cutcard-indices.json"  # among the coach's modules, which are last on the path


def charts_file() -> bytes:
    found = {str(rules): finished(basic_strategy(rules)) for rules in map(Rules.parse, PRESETS)}
    return json.dumps({text: (each.chart.rows, *each[1:]) for text, each in found.items()}).encode()


def indices_file() -> bytes:
    keys = (IndexKey(Rules.parse(preset), Counting()) for preset in PRESETS)
    return json.dumps({key.name: finished(indices(key)) for key in keys}).encode()


def charts() -> dict[Rules, BasicStrategy]:
    try:
        found = json.loads(pkgutil.get_data(__name__, CHARTS_FILE) or b"{}")
    except OSError:  # outside a built site
        return {}
    return {
        Rules.parse(text): BasicStrategy(Chart({row: (*own,) for row, own in rows.items()}), *rest)
        for text, (rows, *rest) in found.items()
    }


def indices(key: IndexKey) -> Pausable[str]:
    """A job for the coach's worker."""
    from cutcard.analysis.analysis import computed_chart
    from cutcard.analysis.indexing import index_table

    path = Path(sys.path[-1], INDICES_FILE)
    shipped: dict[str, str] = json.loads(path.read_bytes()) if path.exists() else {}
    if key.name in shipped:
        return shipped[key.name]
    return (yield from index_table(key, computed_chart(key.rules))).to_json(key)
