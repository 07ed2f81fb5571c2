"""What opens over the terminal table: help, and forms to type in."""

from collections.abc import Callable
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Static

from cutcard.engine.count import CountSystem
from cutcard.engine.errors import CutcardError
from cutcard.engine.rule_words import describe
from cutcard.engine.rules import Rules
from cutcard.game.guide import COUNTING, HOW_TO_PLAY, tags_words
from cutcard.terminal.controls import KEYS
from cutcard.terminal.felt import GOLD

SCREEN_KEYS = {
    "V": "Draw cards as boxes, glyphs or text",
    "T": "Change the players, the bots or the rules",
    "O": "Choose the coach's mode and the count",
}


class Page(ModalScreen[None]):
    """Something to read, which scrolls."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,Q,question_mark,enter", "dismiss")]

    def __init__(self, title: str, content: RenderableType) -> None:
        super().__init__()
        self._title, self._content = title, content

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title, box.border_subtitle = self._title, "↑ ↓ scroll · Esc closes"
            yield Static(self._content)


class Form(ModalScreen[None]):
    """Labelled fields. It stays open, with the reason, until `accept` takes their text."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, title: str, fields: dict[str, str], accept: Callable[..., None]) -> None:
        super().__init__()
        self._title, self._fields, self._accept = title, fields, accept

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title, box.border_subtitle = self._title, "Enter accepts · Esc cancels"
            for label, value in self._fields.items():
                yield Label(Text(label))
                yield Input(value)
            yield Static(id="problem")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self._accept(*(field.value for field in self.query(Input)))
        except CutcardError as error:
            self.query_one("#problem", Static).update(Text(str(error)))
            event.input.select_all()
        else:
            self.dismiss()


def help_page(rules: Rules, system: CountSystem) -> Page:
    keys = Table.grid(padding=(0, 2))
    for key, meaning in (KEYS | SCREEN_KEYS).items():
        keys.add_row(Text(key, "bold"), meaning)
    sections: dict[str, RenderableType] = {
        "Keys": keys,
        "How to play": Text("\n\n".join(HOW_TO_PLAY)),
        "Rules at this table": Text("\n".join(describe(rules).values())),
        "Counting": Text("\n\n".join([*COUNTING, tags_words(system, rules.decks)])),
    }
    parts = (Group(Text(title, f"bold {GOLD}"), body, "") for title, body in sections.items())
    return Page("Help", Group(*parts))
