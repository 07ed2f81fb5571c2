"""The full-screen table's help."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from cutcard.session import protocol
from cutcard.table.guide import COUNTING, HOW_TO_PLAY, counting_words, variant_guide
from cutcard.terminal.controls import KEYS
from cutcard.terminal.dialogs import Page
from cutcard.terminal.felt import GOLD
from cutcard.terminal.host import TerminalHost
from cutcard.text.rule_words import describe

SCREEN_KEYS = {
    "5 6 7 8": "Add a chip to the side bet Pairs, 21+3, Ladies or Match, if it is on offer",
    "0": "Take back the side bets",
    "Y": "The side bets' paytables, and their odds from this shoe",
    "V": "Draw cards as boxes, glyphs or text",
    "T": "Change the players, the bots, your place, the rules or the side bets",
    "L": "Edit, load or save a counter's plan, and set the limits and the buy-in",
    "O": "Choose the coach's mode, the count and the speed",
}


def help_page(host: TerminalHost) -> Page:
    rules, plan, shown = host.game.table.rules, host.game.plan(), host.ask(protocol.AskPlan())
    keys = Table.grid(padding=(0, 2))
    for key, meaning in (KEYS | SCREEN_KEYS).items():
        keys.add_row(Text(key, "bold"), meaning)
    title, differences = variant_guide(rules)
    sections: dict[str, RenderableType] = {
        **({title: Text("\n\n".join(differences))} if differences else {}),
        "Keys": keys,
        "How to play": Text("\n\n".join(HOW_TO_PLAY)),
        "Rules at this table": Text("\n".join(describe(rules).values())),
        "Counting": Text("\n\n".join([*COUNTING, counting_words(plan.counting, rules)])),
        "Indices": Text("\n".join([shown["heading"], *shown["indices"]])),
    }
    if plan.ramp:
        sections["Your bets"] = Text("\n".join(shown["bets"]))
    parts = (Group(Text(title, f"bold {GOLD}"), body, "") for title, body in sections.items())
    return Page("Help", Group(*parts))
