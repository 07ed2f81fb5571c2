"""How a process holds the save: against a second game, and against being ended in a write."""

import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from cutcard.engine.errors import CutcardError
from cutcard.store.faults import explained

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM")]


@contextmanager
def locked(path: Path) -> Iterator[None]:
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


@contextmanager
def finishing_writes(turn: AbstractContextManager[object]) -> Iterator[None]:
    """A closed window or a shutdown still ends the process, but never during a commit."""

    def end(ending: int, _: object) -> None:
        with turn:
            signal.signal(ending, signal.SIG_DFL)
            signal.raise_signal(ending)

    endings = _ENDINGS if threading.current_thread() is threading.main_thread() else []
    fatal = [ending for ending in endings if signal.getsignal(ending) is signal.SIG_DFL]
    for ending in fatal:
        signal.signal(ending, end)
    try:
        yield
    finally:
        for ending in fatal:
            signal.signal(ending, signal.SIG_DFL)
