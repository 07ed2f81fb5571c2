"""How a process holds the save: against a second game, and against being ended in a write."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cutcard.engine.errors import CutcardError
from cutcard.store.faults import explained

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM")]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout  # a browser has none, and its own locks

    # The system releases this lock when its process ends, however it ends.
    lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
    with explained(path):
        try:
            lock.acquire()
        except Timeout:
            raise CutcardError(
                f"Another Cutcard game is using the save {path}.\n"
                "Quit that game first, or set CUTCARD_HOME to another folder."
            ) from None
    try:
        yield
    finally:
        lock.release()


class DatabaseLock:
    """One thread at a time has the database, and may take it again while it has it."""

    def __init__(self) -> None:
        self._lock, self._depth = threading.RLock(), 0
        self._ending: int | None = None

    def __enter__(self) -> None:
        self._lock.acquire()
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if self._ending and not self._depth:
            signal.signal(self._ending, signal.SIG_DFL)
            signal.raise_signal(self._ending)
        self._lock.release()

    @contextmanager
    def finishing_writes(self) -> Iterator[None]:
        """A closed window or a shutdown still ends the process, but only once the lock is free."""
        endings = _ENDINGS if threading.current_thread() is threading.main_thread() else []
        fatal = [ending for ending in endings if signal.getsignal(ending) is signal.SIG_DFL]
        for ending in fatal:
            signal.signal(ending, self._end_once_released)
        try:
            yield
        finally:
            for ending in fatal:
                signal.signal(ending, signal.SIG_DFL)

    def _end_once_released(self, ending: int, _: object) -> None:
        with self:
            self._ending = ending
