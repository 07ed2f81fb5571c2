"""How much slow work guests may have the host's computer do, from the table's start to its end."""

from cutcard.engine.count import SYSTEMS
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.strategy.true_count import Counting
from cutcard.table.preferences import HOST

MOST_FOR_A_GUEST, MOST_FOR_ALL_GUESTS = 3, 10
NAMED_COUNTS = {Counting(system) for system in SYSTEMS}  # which are few, and so are free

# A screen, and the count whose indices or the game whose chart it has asked for.
Spent = frozenset[tuple[str, Counting | Rules]]


def spend(spent: Spent, screen: str, work: Counting | Rules) -> Spent:
    if screen == HOST or work in NAMED_COUNTS or any(work == each for _, each in spent):
        return spent
    own = sum(each == screen for each, _ in spent)
    if own >= MOST_FOR_A_GUEST or len(spent) >= MOST_FOR_ALL_GUESTS:
        raise CutcardError(
            f"This table works out {MOST_FOR_A_GUEST} counts or games of a guest's own, and "
            f"{MOST_FOR_ALL_GUESTS} for all guests. Choose a named count with the usual "
            "rounding and deck estimate, or load a plan that was saved with its indices."
        )
    return spent | {(screen, work)}
