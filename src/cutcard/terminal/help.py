"""The full-screen table's help."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from cutcard.engine.count import CountSystem
from cutcard.engine.rules import Rules
from cutcard.engine.text.rule_words import describe
from cutcard.game.guide import COUNTING, HOW_TO_PLAY, tags_words
from cutcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, index_words
from cutcard.terminal.controls import KEYS
from cutcard.terminal.dialogs import Page
from cutcard.terminal.felt import GOLD

SCREEN_KEYS = {
    "V": "Draw cards as boxes, glyphs or text",
    "T": "Change the players, the bots or the rules",
    "O": "Choose the coach's mode, the count and the speed",
}


def help_page(rules: Rules, system: CountSystem) -> Page:
    keys = Table.grid(padding=(0, 2))
    for key, meaning in (KEYS | SCREEN_KEYS).items():
        keys.add_row(Text(key, "bold"), meaning)
    sections: dict[str, RenderableType] = {
        "Keys": keys,
        "How to play": Text("\n\n".join(HOW_TO_PLAY)),
        "Rules at this table": Text("\n".join(describe(rules).values())),
        "Counting": Text("\n\n".join([*COUNTING, tags_words(system, rules.decks)])),
        "Hi-Lo indices": Text("\n".join(map(index_words, ILLUSTRIOUS_18 + FAB_4))),
    }
    parts = (Group(Text(title, f"bold {GOLD}"), body, "") for title, body in sections.items())
    return Page("Help", Group(*parts))
