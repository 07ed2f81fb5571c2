"""How a chart looks, wherever it is drawn: its colours, its key and its small print."""

from collections.abc import Iterable
from html import escape

from cutcard.engine.rules import Rules
from cutcard.strategy.chart_rows import CELL_WORDS, SECTIONS, UPCARDS, Rows, row_label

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
}
ACCURACY_COLOURS = (1, "#8fd6a4"), (0.75, "#f7d56b"), (0, "#f3a6a0")  # by the least share right


def key_for(rows: Rows) -> dict[str, str]:
    """The cells that this chart uses, in words."""
    used = {cell for row in rows.values() for cell in row}
    return {cell: words for cell, words in CELL_WORDS.items() if cell in used}


def notes_for(rules: Rules) -> list[str]:
    notes = []
    if rules.insurance:
        notes.append("Decline insurance and even money.")
    if rules.surrender.is_early:
        notes.append("Surrender early, before the dealer checks for blackjack.")
    if rules.max_hands > 1:
        notes.append("A pair that cannot be split uses its total's row.")
    if rules.charlie or rules.max_cards:
        notes.append("Here the best move also depends on the number of cards; this chart does not.")
    return notes


def chart_html(cells: Rows) -> str:
    """For a notebook."""

    def cell(text: str) -> str:
        style = f"background:{COLOURS.get(text, 'white')};color:{INK};text-align:center"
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
        for title, rows in SECTIONS.items()
    ]
    key = table(f"{cell(text)}<td>{words}</td>" for text, words in key_for(cells).items())
    layout = "display:flex;flex-wrap:wrap;gap:1em;align-items:start"
    return f'<div style="{layout}">{"".join(sections)}{key}</div>'
