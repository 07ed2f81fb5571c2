"""The thread that gets the analyzer ready and grades past rounds, so that no deal waits for it."""

import subprocess
import sys
import threading
from contextlib import suppress
from typing import Self

from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.store.save import SavedGame

START_AFTER, QUIET_FOR = 1.5, 0.25  # seconds
_FILL_CACHE = "from cutcard import analyze; analyze().basic_ev"


class _NotCachedError(Exception):
    pass


class Background:
    def __init__(self, game: SavedGame) -> None:
        self._game = game
        self._ready: set[Rules] = set()
        self._wanted, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._wanted.set()
        self._thread.join()

    def hurry(self) -> None:
        self._wanted.set()

    def is_ready(self) -> bool:
        if self._game.table.rules in self._ready or not self._thread.is_alive():
            return True
        self.hurry()
        return False

    def wait(self) -> None:
        while not self.is_ready():
            self._closed.wait(0.02)

    def _run(self) -> None:
        self._wanted.wait(START_AFTER)
        if self._closed.is_set() or not self._load_kernels():
            return
        from cutcard.analysis.analysis import off_the_top
        from cutcard.training.grading import grade_next

        quiet_version = None
        while not self._closed.is_set():
            table = self._game.table
            if table.rules not in self._ready:
                with suppress(CutcardError):  # a rule that it refuses: each asker is told so
                    _ = off_the_top(table.rules).basic_ev
                self._ready = {table.rules}
            # A full disk leaves the round pending, and the table says so at the next move.
            with suppress(CutcardError):
                if table.version == quiet_version and grade_next(self._game.save):
                    continue
            quiet_version = table.version
            self._wanted.clear()
            self._wanted.wait(0 if self._closed.is_set() else QUIET_FOR)

    def _load_kernels(self) -> bool:
        """Compiling holds Python's lock for seconds, so another process does it."""
        from cutcard.analysis.analysis import analyze
        from cutcard.analysis.compiling import on_compile

        def refuse() -> None:
            if threading.current_thread() is self._thread:
                raise _NotCachedError

        with suppress(_NotCachedError), on_compile(refuse):
            analyze().hand("2 2", "2")
            return True
        silent = subprocess.DEVNULL
        command = [sys.executable, "-c", _FILL_CACHE]
        with subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent) as compiler:
            while compiler.poll() is None:
                if self._closed.wait(0.1):
                    compiler.terminate()
        return not self._closed.is_set()
