"""The people at the table, and their places."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import DOLLAR
from cutcard.table.preferences import HOST

BUY_IN, LARGEST_BUY_IN = 2000 * DOLLAR, 10_000_000 * DOLLAR
BROKE_BELOW = 5 * DOLLAR  # at a table with no limits
CHIP_MULTIPLES = (1, 2, 4, 8)  # of the smallest, for the keys 1 to 4
CHIP_BETS = tuple(DEFAULT_BET * times for times in CHIP_MULTIPLES)  # with no limits
DEFAULT_NAME = "Player"
LONGEST_NAME = 24

_REORDERS_TEXT = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Kind(StrEnum):
    LOCAL = "local"  # plays on the host's own screen
    GUEST = "guest"
    BOT = "bot"


_SCREENS = {Kind.LOCAL: HOST, Kind.BOT: None}  # a guest has their own


@dataclass(frozen=True)
class Player:
    name: str
    kind: Kind = Kind.LOCAL
    bankroll: int = BUY_IN  # changes only when a round is settled
    bought_in: int = BUY_IN

    @property
    def screen(self) -> str | None:
        """Where this player's moves come from. A bot has none."""
        return _SCREENS.get(self.kind, self.name)


@dataclass(frozen=True)
class Place:
    """A betting circle and who has it. It keeps its number while others come and go."""

    id: int  # never used again, so that a command for one who has left reaches nobody
    number: int
    player: str
    bet: int = DEFAULT_BET
    sitting_out: bool = False  # is dealt no cards, and stands on any that it has
    leaving: bool = False  # once this round is over
    side_stakes: tuple[tuple[str, int], ...] = ()  # cents, by side bet
    stands_in: bool = False  # a bot's, for as long as nobody else plays


def parse_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise CutcardError("A player needs a name.")
    if len(name) > LONGEST_NAME:
        raise CutcardError(f"A name can be at most {LONGEST_NAME} characters long.")
    if "," in name:
        raise CutcardError("A name cannot have a comma, which separates players.")
    for letter in name:
        is_control = unicodedata.category(letter) in ("Cc", "Cs")
        if is_control or unicodedata.bidirectional(letter) in _REORDERS_TEXT:
            raise CutcardError(f"The name {quoted(name)} has a control character. Leave it out.")
    return name
