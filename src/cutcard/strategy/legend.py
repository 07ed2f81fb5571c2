"""How a chart looks, wherever it is drawn: its colours, its key and its small print."""

from cutcard.engine.rules import Rules
from cutcard.strategy.chart import CELL_WORDS, Chart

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


def key_for(chart: Chart) -> dict[str, str]:
    """The cells that this chart uses, in words."""
    used = {cell for row in chart.rows.values() for cell in row}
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
