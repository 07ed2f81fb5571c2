"""Which titles each row is under, and so what kind of hand it has and which game it is for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cutcard.importing.cells import LONGEST_LABEL
from cutcard.importing.conditions import ALWAYS, Conditions, split_conditions
from cutcard.importing.labels import Section, is_bare_total, matchup_in, section_named
from cutcard.importing.layout import CellTable, Row, Text
from cutcard.importing.moves import moves_mentioned

# A title holds until another of its level or a lower one. Markdown's headings are 1 to 6.
OF_THE_SHEET, OF_A_GAME, OF_A_PART = 0, 7, 8


class Title(NamedTuple):
    level: int
    text: str
    section: Section | None
    conditions: Conditions


@dataclass(eq=False)
class Part:
    """Rows of one table that are under the same titles."""

    table: CellTable
    rows: list[Row]
    titles: tuple[Title, ...]
    may_continue: Section | None  # an earlier part's section, which its title may not have ended

    @cached_property
    def section(self) -> Section | None:
        return next((title.section for title in reversed(self.titles) if title.section), None)

    @cached_property
    def conditions(self) -> Conditions:
        nearest = {each.name: each for title in self.titles for each in title.conditions}
        return frozenset(nearest.values())


def title_of(text: str, level: int | None = None) -> Title:
    section = section_named(text)
    conditions = split_conditions(text)[0] if len(text) <= LONGEST_LABEL else ALWAYS
    if section is Section.SURRENDER and "early" not in text.lower():
        conditions = frozenset(each for each in conditions if each.name != "surrender")
    if level is None:
        names_a_game = conditions and not section and not re.search(r"(?i)\bonly\b", text)
        level = OF_A_GAME if names_a_game else OF_A_PART
    return Title(level, text, section, conditions)


def parts_of(tables: list[CellTable], texts: list[Text]) -> Iterator[Part]:
    """For one sheet's tables."""
    stacks = _stacks(tables)
    for stack in stacks:
        left = min(table.header.span.start for table in stack)
        right = max(table.header.span.stop for table in stack)
        first_row = min(table.rows[0].number for table in tables)
        own = [
            text
            for text in texts
            if text.may_be_a_title
            and (
                (len(stacks) == 1 and text.at < right)
                or left - 1 <= text.at < right
                or (text.number < first_row and _is_over_every_table(text))
            )
        ]
        yield from _parts(stack, own)


def _stacks(tables: list[CellTable]) -> list[list[CellTable]]:
    """Tables under each other share their titles, and tables side by side do not."""
    stacks: list[list[CellTable]] = []
    for table in tables:
        over = [stack for stack in stacks if stack[-1].header.overlaps(table.header)]
        if over:
            over[0].append(table)
        else:
            stacks.append([table])
    return stacks


def _is_over_every_table(text: Text) -> bool:
    is_alone = text.text == " ".join(filter(None, text.line.cells))
    return is_alone and not section_named(text.text)


def _parts(stack: list[CellTable], texts: list[Text]) -> list[Part]:
    titles = [title_of(name, OF_THE_SHEET) for name in stack[0].sheet.names]
    waiting, parts = texts[::-1], list[Part]()
    for table, row in ((each, row) for each in stack for row in each.rows):
        new = []
        while waiting and waiting[-1].number <= row.number:
            text = waiting.pop()
            new.append(title_of(text.text, text.line.level or None))
        if new or not parts or parts[-1].table is not table:
            titles = _with(titles, new)
            may_continue = _open_section(parts[-1], new) if parts else None
            parts.append(Part(table, [], tuple(titles), may_continue))
        parts[-1].rows.append(row)
    return parts


def _with(titles: list[Title], new: list[Title]) -> list[Title]:
    """Plain titles with no row between them are one title, so they do not end each other."""
    outermost = min((title.level for title in new), default=OF_A_PART + 1)
    titles = [title for title in titles if title.level < outermost]
    for title in new:
        if title.level < OF_A_GAME:
            titles = [each for each in titles if each.level < title.level]
        titles.append(title)
    return titles


def _open_section(part: Part, new: list[Title]) -> Section | None:
    """Where soft hands or pairs were bare numbers, the next bare number may be one too."""
    if part.section is Section.PAIRS and any(moves_mentioned(title.text) for title in new):
        return None  # "Doubles" ends "Splits"
    labels = (row.line.cell(part.table.header.label.at) for row in part.rows)
    is_open = part.section in (Section.SOFT, Section.PAIRS) and any(map(_is_bare, labels))
    return part.section if is_open else None


def _is_bare(label: str) -> bool:
    return bool((matchup := matchup_in(label)) and is_bare_total(matchup.hand))
