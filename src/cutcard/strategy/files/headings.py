"""The columns of a list that has a play on each line, whatever their headings call them."""

import re
from enum import StrEnum

from cutcard.engine.actions import Action
from cutcard.engine.errors import listed, quoted
from cutcard.strategy.files.labels import Section, rows_named, section_named
from cutcard.strategy.files.sources import CellGrid, Line
from cutcard.strategy.files.wishes import names_a_move, wish_in
from cutcard.strategy.indices import INSURANCE


class Role(StrEnum):
    HAND = "hand"
    KIND = "kind"
    PAIR = "pair"
    UPCARD = "upcard"
    INDEX = "index"
    SIDE = "direction"
    ABOVE = "action_at_or_above"
    BELOW = "action_below"
    BASIC = "basic"
    MOVE = "move"


INDEX_COLUMNS = (Role.HAND, Role.UPCARD, Role.INDEX, Role.ABOVE, Role.BELOW)
# The first that a heading's letters match.
_HEADINGS = {
    Role.ABOVE: r"above|higher|^over$|(action|move|play|if).*(≥|>)",
    Role.BELOW: r"below|lower|^under$|^else|otherwise|(action|move|play|if).*(≤|<)",
    Role.BASIC: r"basic|^bs|normal|default|usual|standard",
    Role.SIDE: r"^(direction|dir|comparison|compare|operator|op|sign|when|condition)$",
    Role.KIND: r"^(hand|player)?(type|kind|group|category|section)$|^(is)?(hard|soft)$|usableace",
    Role.PAIR: r"^pair(rank|card|value)$",
    Role.INDEX: r"index|indices|count|^tc|threshold|trigger",
    Role.MOVE: r"deviation|action|move|decision|^(best|correct|new)play$|^do$|^strategy$",
    Role.UPCARD: r"^(?!.*(hand|player).*v).*(dealer|upcard)|^(up|vs?|versus|against)$",
    Role.HAND: r"hand|player|^(play|situation|scenario|spot|you|total|score|cell|matchup)$",
}
_AGAINST = re.compile(r"(?i)(.+?)\s*(?:versus|against|vs?\.?)\s*(?:dealer'?s?\s*)?(.+)")


class Columns:
    def __init__(self, header: Line, under: list[Line]) -> None:
        self.header, self.of = header, dict[Role, int]()
        self._twice: list[Role] = []
        self._unread: list[str] = []  # that hold words, which might have mattered
        own_names = [re.sub(r"\W+", "_", heading.lower()) for heading in header.cells]
        is_own_layout = set(own_names) >= set(INDEX_COLUMNS)  # then other columns are remarks
        for column, heading in enumerate(header.cells):
            if is_own_layout and own_names[column] not in INDEX_COLUMNS:
                continue
            cells = [line.cell(column) for line in under if line.cell(column)]
            if not (role := _role_over(heading, cells)) and re.search("[A-Za-z]", "".join(cells)):
                self._unread.append(quoted(heading))
            if role and self.of.setdefault(role, column) != column:
                self._twice.append(role)

    def check(self) -> None:
        for role in self._twice:
            raise self.header.refusal(f"two columns could give the {role}. Keep one.")

    def cell(self, line: Line, role: Role) -> str:
        return line.cell(self.of.get(role))

    @property
    def index_is_on_the_lower_side(self) -> bool:
        """As with "at or below", or "if TC > index"."""
        above, below = (self.cell(self.header, role).lower() for role in (Role.ABOVE, Role.BELOW))
        is_lower = re.search(r"≤|<=|\bor (below|lower)", below) or re.search(r">(?!=)", above)
        if is_lower and re.search(r"≥|>=|\bor (above|higher)", above):
            raise self.header.refusal("two columns give the move at the index itself.")
        return bool(is_lower)

    @property
    def notes(self) -> list[str]:
        return [f"Columns not read: {listed(self._unread, 'and')}."] if self._unread else []

    def is_header(self, line: Line) -> bool:
        return all(_role(line.cell(column)) for column in self.of.values())

    def situation(self, line: Line, section: Section | None) -> tuple[tuple[str, ...], str]:
        """The chart's rows, or INSURANCE, and the upcard as it was written."""
        hand, upcard = self.cell(line, Role.HAND), self.cell(line, Role.UPCARD)
        if not upcard and (both := _AGAINST.fullmatch(hand)):
            hand, upcard = both.groups()
        if re.match(r"(?i)(take )?ins(ur\w*)?\b|even money", hand):
            return (INSURANCE,), upcard if upcard.strip("-") else "A"
        section = self._section(line) or section
        if section is Section.PAIRS and Role.PAIR in self.of:
            hand = self.cell(line, Role.PAIR)
        if not (rows := rows_named(hand, section)):
            raise line.bad_cell(Role.HAND, hand, "16, A7, 8,8 and the like")
        return rows, upcard

    def _section(self, line: Line) -> Section | None:
        kind, heading = self.cell(line, Role.KIND), self.header.cell(self.of.get(Role.KIND))
        truth = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
        if kind.lower() in truth and (named := _kind_named(heading)):
            return Section.SOFT if truth[kind.lower()] == (named is Section.SOFT) else Section.HARD
        if kind and not section_named(kind):
            raise line.bad_cell(heading, kind, "hard, soft or pair")
        return section_named(kind)


def find_columns(grid: CellGrid, needed: set[Role]) -> tuple[Columns, list[Line]] | None:
    """Under the first line that has these headings."""
    for number, line in enumerate(grid.lines):
        columns = Columns(line, grid.lines[number + 1 : number + 6])
        if columns.of.keys() >= needed:
            columns.check()
            under = grid.lines[number + 1 :]
            return columns, [each for each in under if not columns.is_header(each)]
    return None


def is_a_note(line: Line) -> bool:
    """A title or a remark. Anything that starts like a play must be read, or else refused."""
    filled = [cell for cell in line.cells if cell]
    first = re.split(r"(?i)[\s;|\t]|vs?\b|,(?=.{3})", filled[0])
    starts = (first[0], " ".join(first[:2]))
    is_a_play = any(rows_named(start) or start.lower() == INSURANCE for start in starts)
    has_a_count = re.search(r"(?i)(\b(vs?|against)\b|insur).*\d", filled[0])
    if names_a_move(filled[0]) and (is_a_play or has_a_count):
        return False
    return len(filled) == 1 and not (is_a_play and len(first) == 1)


def _kind_named(text: str) -> Section | None:
    return Section.SOFT if "usable" in text.lower() else section_named(text)


def _role_over(heading: str, cells: list[str]) -> Role | None:
    """Some headings are used for more than one thing, so the first cells decide."""
    role = _role(heading)
    moves = [cell for cell in cells if wish_in(cell) not in (None, (Action.INSURE,))]
    if role in (Role.HAND, Role.INDEX) and 2 * len(moves) > len(cells):
        return Role.MOVE
    if role is Role.SIDE and any(re.search(r"\d", cell) for cell in cells):
        return Role.INDEX
    if role is Role.KIND and not any(map(_kind_named, [heading, *cells])):
        return None
    return role


def _role(heading: str) -> Role | None:
    letters = re.sub(r"[^a-z≥≤<>]", "", heading.lower())
    if len(letters) > 30:
        return None
    return next((role for role, words in _HEADINGS.items() if re.search(words, letters)), None)
