"""A held or doubled key acts once. A terminal reports no release, so only timing tells."""

from collections.abc import Callable
from time import monotonic

from textual.timer import Timer

FIRST_REPEAT_WITHIN = 0.8  # seconds after the press
LATER_REPEATS_WITHIN = 0.1  # of each other; nobody presses a key that fast
DOUBLE_PRESS_WITHIN = 0.25
AFTER_A_DIALOG = 0.32


class HeldKeyFilter:
    def __init__(
        self,
        deliver: Callable[[str], None],
        set_timer: Callable[[float, Callable[[], None]], Timer],
    ) -> None:
        self._deliver, self._set_timer = deliver, set_timer
        self._key, self._pressed_at, self._least_gap = "", 0.0, DOUBLE_PRESS_WITHIN
        self._waiting: Timer | None = None

    def pressed_elsewhere(self, key: str) -> None:
        """A key that closes a dialog must not go on to act at the table behind it."""
        self._key, self._pressed_at, self._least_gap = key, monotonic(), AFTER_A_DIALOG

    def press(self, key: str) -> None:
        again, gap = key == self._key and key not in "+-=_<>", monotonic() - self._pressed_at
        least_gap, self._least_gap = self._least_gap, DOUBLE_PRESS_WITHIN
        if self._waiting and again:
            self._cancel()
        elif self._waiting:
            self._release()
        self._key, self._pressed_at = key, monotonic()
        if not again or gap > FIRST_REPEAT_WITHIN:
            self._deliver(key)
        elif gap > least_gap:
            # A second press, or a first repeat. More of them would follow at once.
            self._waiting = self._set_timer(LATER_REPEATS_WITHIN, self._release)

    def _cancel(self) -> None:
        if self._waiting:
            self._waiting.stop()
        self._waiting = None

    def _release(self) -> None:
        self._cancel()
        self._deliver(self._key)
