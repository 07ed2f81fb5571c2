"""What makes a side bet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class SideGame:
    name: str
    about: str
    pays: Mapping[str, int]  # to 1, for each line, the best first
    line: Callable[..., str | None]  # the best one that a seat's first two cards make
    sees_upcard: bool = False  # which `line` then gets as a third card
    # The lines that wait for the dealer, and what each becomes if the dealer has a blackjack.
    against_blackjack: Mapping[str, str] = field(default_factory=dict)
    # The lines that pay what several others add up to.
    sums: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def lines(self) -> tuple[str, ...]:
        return (*self.sums, *self.pays)

    @property
    def title(self) -> str:
        return self.name.capitalize()
