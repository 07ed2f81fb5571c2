"""What each column of a table holds, by its heading and its first cells."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from cutcard.importing.cells import LONGEST_LABEL, is_blank, is_measurement
from cutcard.importing.conditions import (
    ALWAYS,
    Conditions,
    only_conditions,
    split_conditions,
)
from cutcard.importing.index_text import count_in, side_in
from cutcard.importing.labels import is_insurance, section_named
from cutcard.importing.moves import moves_in, moves_mentioned


class Role(StrEnum):
    HAND = "hand"
    KIND = "kind"  # hard, soft or pair
    PAIR = "pair"
    UPCARD = "upcard"
    INDEX = "index"
    SIDE = "direction"
    ABOVE = "action_at_or_above"
    BELOW = "action_below"
    BASIC = "basic"
    MOVE = "move"
    GRID = "cell"  # under one of a grid's upcards
    CONDITION = "condition"  # the rules or the count that a row is for
    REMARK = "remark"
    UNKNOWN = "unknown"


class TableColumn(NamedTuple):
    at: int
    heading: str
    role: Role
    conditions: Conditions = ALWAYS  # as in "H17 index"


INDEX_COLUMNS = (Role.HAND, Role.UPCARD, Role.INDEX, Role.ABOVE, Role.BELOW)
MOVE_ROLES = (Role.ABOVE, Role.BELOW, Role.BASIC, Role.MOVE)
TRUTH = {
    **dict.fromkeys(("true", "yes", "y", "1"), True),
    **dict.fromkeys(("false", "no", "n", "0"), False),
}
NUMBER_OF_CARDS = re.compile(
    r"(?i)\b([2-9]|two|three|four|five|multi(ple)?|more)\+?[ -]?(or more )?cards?\b|composition"
)

# The first that a heading's letters match.
_HEADINGS = {
    Role.REMARK: (
        r"^(no|nr|num|number|n|id|row|rank|ranking|order|priority|importance|name|title|key|legend"
        r"|ev|edge|value|worth|share|sofar|why|tips?|hints?|details?|date|author|ref|page|link|url)$"
        r"|note|comment|remark|memo|descri|expla|reason|rationale|source|gain|frequen|label$|mnemon"
    ),
    Role.CONDITION: r"decks?$|^shoe|rule|^game|system|^variant",
    Role.ABOVE: r"above|higher|^over$|(action|move|play|if).*(≥|>)",
    Role.BELOW: r"below|lower|^under$|(action|move|play|if).*(≤|<)",
    Role.BASIC: r"basic|^bs|^base|normal|default|usual|standard|^else|otherwise|insteadof|^from$",
    Role.SIDE: r"^(direction|dir|side|compar\w+|operator|op|sign|when|if|condition)$",
    Role.KIND: (
        r"^(hand|player)?(type|kind|group|category|section|set)$|^(is)?(hard|soft|pair)$"
        r"|^is(hard|soft|pair)|usableace"
    ),
    Role.PAIR: r"^pair(rank|card|value)$",
    Role.INDEX: r"index|indices|count|^[tr]c|tc$|threshold|trigger",
    Role.MOVE: (
        r"deviat|action|move|decision|^(best|correct|new|optimal)play$|^(do|then|strategy)$"
        r"|^(switch|change)?to$|^recommend"
    ),
    Role.UPCARD: r"^(?!.*(hand|player).*v).*(dealer|upcard)|^(up|vs?|versus|against)$",
    Role.HAND: r"hand|player|total|^(play|situation|scenario|spot|you|score|cell|matchup|pairs)$",
}


def column_of(at: int, heading: str, cells: list[str]) -> TableColumn:
    cells = [cell for cell in cells if not is_blank(cell)]
    role = _role_over(heading, cells)
    takes_conditions = role in (Role.INDEX, *MOVE_ROLES)
    return TableColumn(
        at, heading, role, split_conditions(heading)[0] if takes_conditions else ALWAYS
    )


@lru_cache(maxsize=1024)
def role_named(heading: str) -> Role:
    if len(heading) > LONGEST_LABEL or NUMBER_OF_CARDS.search(heading):
        return Role.UNKNOWN
    if heading == "#":
        return Role.REMARK
    if only_conditions(heading):
        return Role.CONDITION
    letters = re.sub(r"[^a-z≥≤<>]", "", split_conditions(heading)[1])
    found = (role for role, words in _HEADINGS.items() if re.search(words, letters))
    is_about_the_dealer = re.fullmatch(r"(?i)(dealer )?(on )?soft[ _]?17", heading)
    return Role.CONDITION if is_about_the_dealer else next(found, Role.UNKNOWN)


def _role_over(heading: str, cells: list[str]) -> Role:
    """Some headings are used for more than one thing, so the cells decide."""

    def most(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    role, are_answers = role_named(heading), all(cell.lower() in TRUTH for cell in cells)
    if role is Role.REMARK or (role is Role.UNKNOWN and most(is_measurement)):
        return role
    if role is not Role.HAND and most(only_conditions):
        return Role.CONDITION
    if role is Role.CONDITION and only_conditions(heading):
        return _role_under_a_rule(cells)
    if role is Role.KIND and section_named(heading) and not are_answers:
        return Role.HAND
    if role in (Role.HAND, Role.INDEX) and most(_is_a_play):
        return Role.MOVE
    names_a_move = role is Role.UNKNOWN and moves_mentioned(heading)
    if (role in (Role.SIDE, Role.ABOVE, Role.BELOW, Role.MOVE) or names_a_move) and most(count_in):
        return Role.INDEX
    if role is Role.UNKNOWN and most(lambda cell: len(cell) < 15 and side_in(cell)):
        return Role.SIDE
    if role is Role.UNKNOWN and most(lambda cell: cell.lower() in ("hard", "soft", "pair")):
        return Role.KIND
    return role


def _role_under_a_rule(cells: list[str]) -> Role:
    """Under H17 there may be a yes or a no, or that game's own indices or moves."""
    if all(cell.lower() in TRUTH for cell in cells):
        return Role.UNKNOWN if any(map(str.isdigit, cells)) else Role.CONDITION  # 1 may be either
    if any(map(count_in, cells)):
        return Role.INDEX
    return Role.UNKNOWN if any(cell.lower() == "x" for cell in cells) else Role.MOVE


def _is_a_play(cell: str) -> bool:
    return bool(moves_in(cell)) and not is_insurance(cell)  # which may stand for a hand
