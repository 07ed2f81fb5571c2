"""An index as a cell has it: `3+`, `≤ -1`, or with its move, as in `Stand at +4`."""

import re
from functools import lru_cache
from typing import NamedTuple

from cutcard.engine.errors import CutcardError
from cutcard.importing.cells import LONGEST_LABEL
from cutcard.importing.moves import moves_in
from cutcard.strategy.bounds import parse_bound

_SIDES = {
    "≥": r"≥|>=|=>|\bgt?e\b|\bor (above|higher|more|over|greater)|\bat least|\bor equal",
    "≤": r"≤|<=|=<|\blt?e\b|\bor (below|lower|less|under)|\bat most",
    ">": r">|\b(gt|above|over|greater than)\b",
    "<": r"<|\b(lt|below|under|less than)\b",
}


class CountCell(NamedTuple):
    threshold: int  # the lowest count of the upper side
    is_upwards: bool | None  # whether it is for that side, if it says
    move: str = ""


@lru_cache(maxsize=1024)
def count_in(cell: str) -> CountCell | None:
    if len(cell) > LONGEST_LABEL or not re.search(r"\d", cell):
        return None
    text = re.sub(r"[()@:]", " ", cell).strip()
    for count, move in _ways_to_cut(text):
        if not move or moves_in(move) is not None:
            try:
                return CountCell(*parse_bound(count.strip()), move)
            except CutcardError:
                continue
    return None


def _ways_to_cut(text: str) -> list[tuple[str, str]]:
    """Into a count and a move, with the move on either side. H17 is neither."""
    cuts = [cut.start() for cut in re.finditer(r" |(?<=[a-zA-Z])[<>≤≥+-]", text)]
    after = [(text[:cut], text[cut:].strip()) for cut in cuts]
    return [(text, ""), *((text[cut:], text[:cut].strip()) for cut in cuts), *after]


def side_in(text: str) -> str:
    """The sign for the comparison that a heading or a cell names, if it names one."""
    words = re.sub(r"[_-]", " ", text.lower())
    words = re.sub(r"(less than|below) or equal", "≤", words)
    return next((sign for sign, wording in _SIDES.items() if re.search(wording, words)), "")
