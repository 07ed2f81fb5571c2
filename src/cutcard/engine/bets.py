"""What may be bet."""

from numbers import Integral

from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import DOLLAR, money

DEFAULT_BET = 25 * DOLLAR
LARGEST_BET = 1_000_000 * DOLLAR


def check_bet(cents: object) -> int:
    """The bet as a plain int, from any kind of integer. A bad one is refused."""
    if type(cents) is not int and (isinstance(cents, bool) or not isinstance(cents, Integral)):
        raise CutcardError(f"A bet is a whole number of cents, not {quoted(cents)}.")
    if int(cents) < 1:
        raise CutcardError("A bet must be at least $0.01.")
    if int(cents) > LARGEST_BET:
        raise CutcardError(f"A bet can be at most {money(LARGEST_BET)}.")
    return int(cents)


def check_side_stake(title: str, cents: object, main_bet: int) -> int:
    if (stake := check_bet(cents)) > main_bet:
        raise CutcardError(
            f"A side bet cannot be over the main bet: {money(stake)} on {title} is more than "
            f"{money(main_bet)}."
        )
    return stake
