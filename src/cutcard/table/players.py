"""The people at the table, and their places."""

import re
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

_NEVER_SHOWN = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad\u3164\uffa0\u115f\u1160\u2800"))
# These join or restyle letters in some scripts, and elsewhere show nothing.
_MAY_NOT_SHOW = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_REORDERS_TEXT = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Kind(StrEnum):
    LOCAL = "local"  # plays on the host's own screen
    GUEST = "guest"
    BOT = "bot"

    @property
    def words(self) -> str:
        return "one of the host's players" if self is Kind.LOCAL else f"a {self}"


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
    name = unicodedata.normalize("NFC", " ".join(typed.translate(_NEVER_SHOWN).split()))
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


def name_key(name: str) -> str:
    """The same for names that would pass for each other."""
    letters = (each for each in name.translate(_NEVER_SHOWN) if unicodedata.category(each) != "Cf")
    plain = unicodedata.normalize("NFKC", _MAY_NOT_SHOW.sub("", "".join(letters)))
    return " ".join(plain.casefold().split())
