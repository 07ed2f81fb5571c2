"""What a table's rows say: an entry for each hand and upcard, still in the file's own words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cutcard.engine.errors import quoted
from cutcard.importing.cells import Line, is_blank
from cutcard.importing.columns import (
    cells_by_role,
    chosen_columns,
    conditions_of,
    kinds_of,
    remarks_of,
)
from cutcard.importing.conditions import Conditions, GameFacts, only_conditions
from cutcard.importing.headings import Role
from cutcard.importing.labels import (
    Matchup,
    Section,
    is_bare_total,
    is_insurance,
    matchup_in,
    rows_named,
    upcards_named,
)
from cutcard.importing.layout import Row
from cutcard.importing.moves import FAILING_SURRENDER
from cutcard.importing.titles import Part
from cutcard.strategy.indices import INSURANCE

_AN_ACE = re.compile(r"(?i)\b(an|the|with|holding|one) ace\b|^aces?$|\bace (and|with|plus)\b")


class Entry(NamedTuple):
    part: Part
    line: Line
    label: str
    rows: tuple[str, ...]  # of the chart, or INSURANCE
    upcards: tuple[str, ...]
    cells: dict[Role, str]
    section: Section | None
    conditions: Conditions  # from its own row
    remarks: tuple[str, ...]

    @property
    def is_bare(self) -> bool:
        """Whether its hand is a number, with nothing to say that it is hard."""
        return self.section in (None, Section.SURRENDER) and is_bare_total(self.label)

    @property
    def rank(self) -> int:
        """An entry for this very game outranks one for any game."""
        return len(self.conditions | self.part.conditions)


def entries_of(parts: list[Part], game: GameFacts) -> list[Entry]:
    by_part = [[*_unnamed_entries(part, game)] for part in parts]
    entries = [entry for some in by_part for entry in some]
    soft, pairs = (_bare_numbers(entries, section) for section in (Section.SOFT, Section.PAIRS))
    for some in by_part:
        _check_bare_totals(some, has_soft_totals=any(number > 11 for number in soft))
    # Pairs may go by their card or by their total, and only a total can be 12 to 20.
    by_total = any(12 <= number <= 20 for number in pairs)
    if not any(entry.label == "33" for entry in entries):  # or 22 is a pair too
        entries = [entry for entry in entries if not _is_a_bust(entry)]
    named = (_named(entry, by_total) for entry in entries)
    return [entry for entry in named if entry.rows]


def _bare_numbers(entries: list[Entry], section: Section) -> set[int]:
    labels = {entry.label for entry in entries if entry.section is section}
    return {int(n) for label in labels if is_bare_total(label) for n in re.findall(r"\d+", label)}


def _unnamed_entries(part: Part, game: GameFacts) -> Iterator[Entry]:
    """A part's entries with no chart rows yet, as what a number means depends on the others."""
    table, header = part.table, part.table.header
    columns, kinds = chosen_columns(header, game), kinds_of(table)
    for row in part.rows:
        _check_is_whole(part, row)
        remarks = [FAILING_SURRENDER.sub("", each) for each in remarks_of(table, row)]
        conditions = conditions_of(table, row).union(*map(only_conditions, remarks))
        others = tuple(remark for remark in remarks if not only_conditions(remark))
        section = kinds.get(row.number) or part.section
        for hand, upcard, cells in _places(part, row, cells_by_role(row.line, columns), section):
            upcards = _upcards(row.line, hand, upcard)
            yield Entry(part, row.line, hand, (), upcards, cells, section, conditions, others)


def _check_is_whole(part: Part, row: Row) -> None:
    header, line = part.table.header, row.line
    needed = [each for each in header.columns if each.role not in (Role.REMARK, Role.UNKNOWN)]
    if any(column.at in line.hidden for column in needed):
        raise line.refusal(
            "it has a cell that is hidden or struck out. Show it if it counts, or else delete it."
        )
    if not part.table.sheet.keeps_empty_cells and len(line.cells) <= needed[-1].at:
        raise line.refusal("it has too few cells to tell their columns. Write - in an empty one.")


def _places(
    part: Part, row: Row, cells: dict[Role, str], section: Section | None
) -> Iterator[tuple[str, str, dict[Role, str]]]:
    """Each hand and upcard that the row speaks of, with what it says."""
    header, line = part.table.header, row.line
    if header.is_grid:
        label = line.cell(header.label.at)
        for column in part.table.grid_columns:
            hand, upcard = (column.heading, label) if header.is_turned else (label, column.heading)
            yield hand, "A" if is_insurance(hand) else upcard, {Role.GRID: line.cell(column.at)}
        return
    hand = cells[Role.HAND]
    if section is Section.PAIRS and not is_blank(cells.get(Role.PAIR, "")):
        hand = cells[Role.PAIR]
    is_for_any_hand = is_blank(hand) or hand.lower() in ("any", "all", "any hand")
    if is_for_any_hand and any("insur" in cell.lower() for cell in cells.values()):
        hand = INSURANCE
    hand, upcard, move = matchup_in(hand) or Matchup(hand)
    own_upcard = cells.get(Role.UPCARD, "")
    if upcard and own_upcard and upcards_named(upcard) != upcards_named(own_upcard):
        raise line.refusal("it names two different upcards. Keep one.")
    if move and cells.setdefault(Role.MOVE, move) != move:
        raise line.refusal("it names a move beside the hand, and another in its column. Keep one.")
    yield hand, upcard or own_upcard, cells


def _upcards(line: Line, hand: str, upcard: str) -> tuple[str, ...]:
    if is_insurance(hand) and (is_blank(upcard) or upcard.lower() == "any"):
        return ("A",)
    if not (upcards := upcards_named(upcard)):
        raise line.bad_cell(Role.UPCARD, upcard, "2 to 10, or A")
    return upcards


def _check_bare_totals(entries: list[Entry], has_soft_totals: bool) -> None:
    """Refuses a title that would be stretched over numbers that may be hard totals."""
    # Aces have no number, so they show nothing of how the other hands are written.
    first = next((each.label for each in entries if rows_named(each.label) != ("PA",)), "")
    names_cards = bool(rows_named(first)) and not is_bare_total(first)
    for entry in (each for each in entries if is_bare_total(each.label)):
        if other := _other_meaning(entry, names_cards, has_soft_totals):
            raise entry.line.refusal(
                f"{quoted(entry.label)} may be {other} or hard. Put Hard, Soft or Pairs over it."
            )


def _other_meaning(entry: Entry, names_cards: bool, has_soft_totals: bool) -> str | None:
    header, section = entry.part.table.header, entry.section
    if section is None:
        is_under_an_ace = any(_AN_ACE.search(title.text) for title in entry.part.titles)
        return "the card beside an ace" if is_under_an_ace else entry.part.may_continue
    is_by_title = not (header.is_grid or header.of(Role.KIND))
    if section in (Section.SOFT, Section.PAIRS) and names_cards and is_by_title:
        return section
    is_small = entry.label.isdigit() and int(entry.label) < 12 and not _is_filler(entry)
    is_odd = section is Section.SOFT and is_small and has_soft_totals
    return "the card beside an ace" if is_odd else None


def _is_filler(entry: Entry) -> bool:
    return is_blank(entry.cells.get(Role.GRID, "?"))


def _named(entry: Entry, pairs_are_totals: bool) -> Entry:
    label, section = entry.label, entry.section
    if is_insurance(label):
        return entry._replace(rows=(INSURANCE,))
    if section is Section.PAIRS and pairs_are_totals:
        section = Section.PAIR_TOTALS
    rows = rows_named(label, section)
    if not rows and not (label.isdigit() and _is_filler(entry)):
        raise entry.line.bad_cell(Role.HAND, label, _ways_to_write(label, section))
    return entry._replace(rows=rows)


def _is_a_bust(entry: Entry) -> bool:
    """Programs' charts often run on past 21."""
    if entry.section is Section.PAIRS or not re.fullmatch("2[2-9]|3[0-2]", entry.label):
        return False
    cells = [entry.line.cell(column.at) for column in entry.part.table.grid_columns]
    return all(
        cell.lower() in ("s", "stand", "-") for cell in cells or [entry.cells.get(Role.MOVE, "")]
    )


def _ways_to_write(label: str, section: Section | None) -> str:
    if re.match(r"\d{4}-\d\d-\d\d|\d\d?-[A-Z][a-z]{2}$", label):
        return "a range as 5 to 8, which a spreadsheet does not turn into a date"
    if section in (Section.PAIRS, Section.PAIR_TOTALS):
        return "a pair's cards, such as 8,8"
    if section is Section.SOFT:
        return "a soft hand such as A7 or 18, or put Hard over hard ones"
    return "16, 5-8, A7, soft 18, 8,8 and the like"
