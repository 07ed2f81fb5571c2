"""Computed indices are kept on disk, as they take seconds."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cutcard.analysis.indexing import index_table
from cutcard.analysis.pausable import Pausable, finished
from cutcard.folders import cache_folder
from cutcard.strategy.chart import Chart
from cutcard.strategy.index_table import TABLES_KEPT, IndexKey, IndexTable

_known: dict[IndexKey, IndexTable] = {}


def indices_for(
    key: IndexKey, chart: Chart, progress: Callable[[float], object] | None = None
) -> IndexTable:
    return finished(indices_in_steps(key, chart), progress)


def indices_in_steps(key: IndexKey, chart: Chart) -> Pausable[IndexTable]:
    """`chart` is the computed one for those rules."""
    path = _folder() / f"{sha256(key.name.encode()).hexdigest()[:20]}.json"
    table = _known.get(key) or _read(path, key)
    if table is None:
        table = yield from index_table(key, chart)
        with suppress(OSError):  # they are then worked out again next time
            _write(path, table.to_json(key))
    _known[key] = table
    for oldest in list(_known)[:-TABLES_KEPT]:
        _known.pop(oldest, None)
    return table


def _read(path: Path, key: IndexKey) -> IndexTable | None:
    try:
        return IndexTable.from_json(key, path.read_text("latin-1"))
    except OSError:
        return None


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "ascii")
    own_files = path.parent.glob("[0-9a-f]" * len(path.stem) + ".json")
    for oldest in sorted(own_files, key=lambda each: each.stat().st_mtime)[:-TABLES_KEPT]:
        oldest.unlink()


def _folder() -> Path:
    return cache_folder() / "indices"
