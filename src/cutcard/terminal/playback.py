"""Frames shown one after another, at the player's speed."""

from collections import deque
from collections.abc import Callable
from itertools import dropwhile

from textual.timer import Timer

from cutcard.engine.round import Stage
from cutcard.table.frames import Frame


class Playback:
    def __init__(
        self,
        show: Callable[[Frame], None],
        finish: Callable[[], None],
        set_timer: Callable[[float, Callable[[], None]], Timer],
    ) -> None:
        self._show, self._finish, self._set_timer = show, finish, set_timer
        self._frames: deque[Frame] = deque()
        self._timer: Timer | None = None

    @property
    def is_playing(self) -> bool:
        return self._timer is not None

    def play(self, frames: list[Frame], seconds_each: float) -> None:
        # The opening cards appear together, so that play starts at once.
        self._frames.extend(dropwhile(_is_still_dealing, frames))
        self._advance(seconds_each)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None
        self._frames.clear()

    def _advance(self, seconds: float) -> None:
        if len(self._frames) < 2 or not seconds:  # the last frame is the table at rest
            self.stop()
            self._finish()
            return
        self._timer = self._set_timer(seconds, lambda: self._advance(seconds))
        self._show(self._frames.popleft())


def _is_still_dealing(frame: Frame) -> bool:
    round = frame.scene.round
    if round is None:
        return True
    last_hand = round.seats[-1].hands[0]
    needs_hole_card = round.rules.hole_card.is_dealt and not round.has_hole_card
    opening = len(last_hand.cards) < 2 and not last_hand.from_split
    return round.stage is Stage.PLAYER and (opening or needs_hole_card)
