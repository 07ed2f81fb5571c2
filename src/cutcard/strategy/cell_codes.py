"""What a chart's cell says: a move, one to fall back on, and any change with the number of cards.

`S5` is "stand, but hit with five cards or more". A change to any move but a hit has its letter, as
in `H4d`, and so do both of two changes, as in `S3h4d`.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, quoted

Moves = tuple[Action, ...]  # in the order to try them
Change = tuple[int, str]  # from so many cards, the letter of the move

CELLS: dict[str, Moves] = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "P": (Action.SPLIT,),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}
CELL_OF = {moves: cell for cell, moves in CELLS.items()}
RESCUE = "R"  # in the rows for a doubled hand
CELL_WORDS = {cell: ", else ".join(moves).capitalize() for cell, moves in CELLS.items()}
CELL_WORDS[RESCUE] = "Rescue"
LATER_MOVES = {"s": CELLS["S"], "h": CELLS["H"], "d": CELLS["Dh"]}
MOST_CARDS_COUNTED = 6
_CODE = re.compile(r"(H|S|D[hs]|P|R[hsp]?)((?:[3-6][shd]?){0,2})")


class Cell(NamedTuple):
    plain: str  # the code without its changes
    changes: tuple[Change, ...] = ()

    def __str__(self) -> str:
        changes = "".join(f"{cards}{letter}" for cards, letter in self.changes)
        return self.plain + (changes.removesuffix("h") if len(self.changes) == 1 else changes)

    def moves(self, cards: int = 2) -> Moves:
        for least, letter in reversed(self.changes):
            if cards >= least:
                return LATER_MOVES[letter]
        return CELLS["Rs" if self.plain == RESCUE else self.plain]

    @property
    def words(self) -> str:
        return ", but ".join([CELL_WORDS[self.plain], *map(_change_words, self.changes)])


def _change_words(change: Change) -> str:
    return f"{LATER_MOVES[change[1]][0]} with {change[0]} cards or more"


@lru_cache(maxsize=1024)
def read_cell(code: str) -> Cell:
    if not is_a_cell(code):
        raise CutcardError(f"{quoted(code)} is not a chart's cell, such as H, Ds or S5.")
    plain, changes = re.split(r"(?=\d)", code, maxsplit=1)[0], re.findall(r"(\d)(\D?)", code)
    return Cell(plain, tuple((int(cards), letter or "h") for cards, letter in changes))


def is_a_cell(code: object) -> bool:
    if not (isinstance(code, str) and _CODE.fullmatch(code)):
        return False
    numbers: Sequence[str] = re.findall(r"\d", code)
    return [*numbers] == sorted({*numbers})
