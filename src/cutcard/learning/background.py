"""The thread that gets the analyzer ready, works out indices and grades past rounds."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from cutcard.analysis.pausable import Pausable
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.kernels.background import start_compiler
from cutcard.learning.analyst import Analyst
from cutcard.learning.report.pending import grade_next
from cutcard.libraries import is_installed
from cutcard.planning.workbench import Workbench
from cutcard.store.save import SavedGame
from cutcard.strategy.index_table import IndexKey, IndexTable
from cutcard.strategy.plan import Plan

START_AFTER, QUIET_FOR = 1.5, 0.25  # seconds


class Background(Analyst):
    def __init__(self, game: SavedGame) -> None:
        self._game = game
        self._ready: set[Rules] = set()
        self._indexing: dict[IndexKey, Pausable[IndexTable]] = {}  # at most one
        self._unsupported = False  # the table's rules, by the analyzer
        self._wanted, self._closed = threading.Event(), threading.Event()
        self._workbench = Workbench()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._wanted.set()
        self._workbench.close()
        self._thread.join()

    def outlook(self, plan: Plan) -> dict[str, Any]:
        self.wait()  # or the analyzer would be compiled on this thread
        return self._workbench.outlook(plan)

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

    def wait_for_indices(self) -> None:
        while (
            self._game.planner.indices_awaited and self._thread.is_alive() and not self._unsupported
        ):
            self.hurry()
            self._closed.wait(0.02)

    def _run(self) -> None:
        self._wanted.wait(START_AFTER)
        if self._closed.is_set():
            return
        from cutcard.analysis.backend import using_numpy_kernels

        # The coach answers with the plain kernels until the compiled ones have been loaded.
        with using_numpy_kernels():
            self._get_ready()
            if not (is_installed("numba") and self._load_kernels()):
                self._grade_while_idle()
        self._grade_while_idle()

    def _get_ready(self) -> None:
        if (rules := self._game.table.rules) not in self._ready:
            try:
                self.basics(rules)
                self._unsupported = False
            except CutcardError:  # each asker is told so
                self._unsupported = True
            self._ready = {rules}

    def _load_kernels(self) -> bool:
        from cutcard.analysis.preload import load_from_cache

        if load_from_cache():
            return True
        with start_compiler("analyze().basic_ev") as compiler:
            self._grade_while_idle(until=lambda: compiler.poll() is not None)
            compiler.terminate()
        return not self._closed.is_set() and load_from_cache()

    def _work_on_indices(self) -> bool:
        """Take one step, if any are awaited."""
        from cutcard.analysis.index_cache import indices_in_steps

        if (subject := self._game.planner.indices_awaited) is None:
            return False
        if subject not in self._indexing:
            self.index_progress = 0
            self._indexing = {subject: indices_in_steps(subject, self.basics(subject.rules).chart)}
        try:
            self.index_progress = next(self._indexing[subject]) or self.index_progress
        except StopIteration as end:
            self._indexing, self.index_progress = {}, 0
            self._game.planner.shelf.add(subject, end.value)
        return True

    def _grade_while_idle(self, until: Callable[[], bool] = lambda: False) -> None:
        quiet_version = None
        while not (self._closed.is_set() or until()):
            self._get_ready()
            version = self._game.table.version
            # A full disk leaves the round pending, and the table says so at the next move.
            with suppress(CutcardError):
                if self._work_on_indices() or (
                    version == quiet_version and grade_next(self._game.save)
                ):
                    continue
            quiet_version = version
            self._wanted.clear()
            self._wanted.wait(0 if self._closed.is_set() else QUIET_FOR)
