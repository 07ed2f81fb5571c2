"""How a chart looks, wherever it is drawn: its colours, its key and its small print."""

from collections.abc import Iterable
from html import escape
from itertools import chain

from cutcard.engine.rules import Rules
from cutcard.strategy.cell_codes import CELL_WORDS, RESCUE, is_a_cell, read_cell
from cutcard.strategy.chart_rows import UPCARDS, Rows, row_label, sections_of

MARKED = "A * marks where it differs from the best chart."
INK = "#171b22"
COLOURS = {
    "H": "#f6f4ec",
    "S": "#f7d56b",
    "Dh": "#8fd6a4",
    "Ds": "#5cbf9b",
    "P": "#92c3f5",
    "Rh": "#f3a6a0",
    "Rs": "#ee8f9f",
    "Rp": "#d9a3e8",
    RESCUE: "#f3a6a0",
}
_SECTION_NOTES = {
    "Bonus": "Bonus rows are for just those two cards, which may make 6-7-8 or 7-7-7. "
    "Spades with no row of their own use the suited one.",
    "Doubled": "Doubled rows say when to rescue. Stand on any higher total.",
    "Free hard": "Free rows are for split hands that hold none of your own money.",
}
ACCURACY_COLOURS = (1, "#8fd6a4"), (0.75, "#f7d56b"), (0, "#f3a6a0")  # by the least share right


def colour_of(code: str) -> str:
    return COLOURS[read_cell(code).plain]


def key_for(rows: Rows) -> dict[str, str]:
    """The cells that this chart uses, in words."""
    used = {read_cell(code).plain for row in rows.values() for code in row}
    return {cell: words for cell, words in CELL_WORDS.items() if cell in used}


def notes_for(rules: Rules, rows: Rows) -> list[str]:
    notes = _notes_on_changes(rows)
    if rules.insurance:
        notes.append(f"Decline insurance{'' if rules.twenty_one_wins else ' and even money'}.")
    if rules.surrender.is_early:
        notes.append("Surrender early, before the dealer checks for blackjack.")
    if rules.max_hands > 1:
        notes.append("A pair that cannot be split uses its total's row.")
    if rules.free_bets:
        notes.append("A double on two-card 9 to 11 is free, as is any split but tens.")
    return notes + [_SECTION_NOTES[title] for title in sections_of(rows) if title in _SECTION_NOTES]


def _notes_on_changes(rows: Rows) -> list[str]:
    """The shortest example of each way to write a change."""
    codes = sorted({*chain(*rows.values())}, key=lambda code: (len(code), code), reverse=True)
    examples = {code[-1].isdigit(): read_cell(code) for code in codes if read_cell(code).changes}
    return [
        f"{'A number counts your cards. ' * (not place)}{cell} is: {cell.words.lower()}."
        for place, (_, cell) in enumerate(sorted(examples.items(), reverse=True))
    ]


def chart_html(cells: Rows) -> str:
    """For a notebook."""

    def cell(text: str) -> str:
        colour = colour_of(text) if is_a_cell(text) else "white"
        style = f"background:{colour};color:{INK};text-align:center"
        return f'<td style="{style};border:1px solid white;min-width:1.6em">{escape(text)}</td>'

    def table(rows: Iterable[str]) -> str:
        return f'<table style="border-collapse:collapse"><tr>{"</tr><tr>".join(rows)}</tr></table>'

    upcards = "".join(f'<th style="text-align:center">{up}</th>' for up in UPCARDS).replace(
        ">T<", ">10<"
    )
    sections = [
        table(
            [f"<th>{title}</th>{upcards}"]
            + [f"<th>{row_label(row)}</th>{''.join(map(cell, cells[row]))}" for row in rows]
        )
        for title, rows in sections_of(cells).items()
    ]
    key = table(f"{cell(text)}<td>{words}</td>" for text, words in key_for(cells).items())
    layout = "display:flex;flex-wrap:wrap;gap:1em;align-items:start"
    return f'<div style="{layout}">{"".join(sections)}{key}</div>'
