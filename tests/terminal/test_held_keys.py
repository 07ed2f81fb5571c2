from unittest.mock import Mock

import pytest

from cutcard.terminal.held_keys import HeldKeyFilter


@pytest.mark.parametrize(
    ("presses", "acts"),
    [
        ([("h", 0), ("h", 0.5), ("h", 0.53), ("h", 0.56), ("h", 0.59)], "h"),
        ([("h", 0), ("h", 0.3), ("h", 0.6)], "hhh"),
        ([("h", 0), ("h", 0.3), ("s", 0.32)], "hhs"),
        ([("s", 0), ("s", 0.15), ("s", 0.3)], "s"),
        ([("+", 0), ("+", 0.03)], "++"),
    ],
)
def test_a_held_key_acts_once_and_presses_all_act(presses, acts, monkeypatch):
    delivered, timers, now = [], [], 0

    def set_timer(delay, fire):
        timers.append((now + delay, fire))
        return Mock(stop=timers.clear)

    monkeypatch.setattr("cutcard.terminal.held_keys.monotonic", lambda: now)
    keys = HeldKeyFilter(delivered.append, set_timer)
    for key, now in [*presses, ("", 9)]:
        if timers and timers[0][0] <= now:
            timers[0][1]()
        keys.press(key)
    assert "".join(delivered) == acts
