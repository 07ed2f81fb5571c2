"""What keeps one visitor from spoiling the table for the rest."""

from dataclasses import dataclass
from time import monotonic


@dataclass(frozen=True)
class Quotas:
    messages_a_second: float = 40  # for each page, in bursts of twice that
    queries_open: int = 3  # for each page
    pages_a_device: int = 8
    guest_pages: int = 64
    unsent_messages: int = 200  # a page this far behind is dropped, and catches up on reconnecting


class RateLimit:
    def __init__(self, a_second: float) -> None:
        self._rate, self._allowance, self._since = a_second, 2 * a_second, monotonic()

    def allows_another(self) -> bool:
        now = monotonic()
        self._allowance = min(self._allowance + (now - self._since) * self._rate, 2 * self._rate)
        self._since, allowed = now, self._allowance >= 1
        if allowed:
            self._allowance -= 1
        return allowed
