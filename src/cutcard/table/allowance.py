"""How much slow work guests may have the host's computer do, from the table's start to its end."""

from collections import defaultdict

from cutcard.engine.count import SYSTEMS
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.strategy.plan import Plan
from cutcard.strategy.true_count import Counting
from cutcard.table.preferences import HOST

MOST_FOR_A_GUEST, MOST_FOR_ALL_GUESTS = 3, 10
_NAMED_COUNTS = {Counting(system) for system in SYSTEMS}  # which are few, and so are not counted


class Allowance:
    def __init__(self) -> None:
        self._ordered: dict[str, set[Counting | Rules]] = defaultdict(set)

    def check_plan(self, screen: str, plan: Plan, rules: Rules) -> None:
        """A plan that lists no indices may have them worked out, for Help or a drill."""
        if plan.to_teach(rules).top and plan.counting not in _NAMED_COUNTS:
            self.spend(screen, plan.counting)

    def spend(self, screen: str, work: Counting | Rules) -> None:
        """On the indices of a count, or on the chart of another game."""
        by_all = {each for ordered in self._ordered.values() for each in ordered}
        if screen == HOST or work in by_all:
            return
        if len(self._ordered[screen]) >= MOST_FOR_A_GUEST or len(by_all) >= MOST_FOR_ALL_GUESTS:
            raise CutcardError(
                f"This table works out {MOST_FOR_A_GUEST} counts or games of a guest's own, and "
                f"{MOST_FOR_ALL_GUESTS} for all guests. Choose a named count with the usual "
                "rounding and deck estimate, or load a plan that was saved with its indices."
            )
        self._ordered[screen].add(work)
