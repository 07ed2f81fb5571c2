"""Computed indices are kept on disk, as they take seconds."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cutcard.analysis.indexing import index_table
from cutcard.analysis.stepping import Steps, finished
from cutcard.strategy.chart import Chart
from cutcard.strategy.index_table import IndexTable, Subject

_known: dict[Subject, IndexTable] = {}


def indices_for(
    subject: Subject, chart: Chart, progress: Callable[[float], object] | None = None
) -> IndexTable:
    return finished(indices_in_steps(subject, chart), progress)


def indices_in_steps(subject: Subject, chart: Chart) -> Steps[IndexTable]:
    """`chart` is the computed one for those rules."""
    path = _folder() / f"{sha256(subject.name.encode()).hexdigest()[:20]}.json"
    with suppress(OSError):
        if subject not in _known and (kept := IndexTable.from_json(path.read_text("latin-1"))):
            _known[subject] = kept
    if subject not in _known:
        _known[subject] = yield from index_table(subject, chart)
        with suppress(OSError):  # they are then worked out again next time
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(_known[subject].to_json(), "ascii")
    return _known[subject]


def _folder() -> Path:
    from platformdirs import user_cache_path

    home = os.environ.get("CUTCARD_HOME")
    return (Path(home).expanduser() if home else user_cache_path("cutcard", False)) / "indices"
