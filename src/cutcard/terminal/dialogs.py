"""What opens over the terminal table: a page to read, a form to type in, a menu to pick from."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar, NamedTuple, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Static

from cutcard.engine.errors import CutcardError
from cutcard.terminal.felt import ACTIVE

Item = TypeVar("Item")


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

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "dismiss"),
        ("down", "app.focus_next"),
        ("up", "app.focus_previous"),
    ]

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


class CountCheckForm(Form):
    """It keeps to the lines under the felt, so that the cards can still be counted."""

    def __init__(self, prompt: str, accept: Callable[[str], None]) -> None:
        super().__init__("Count check", {prompt: ""}, accept)


class PlanForm(Form):
    """Its many fields have a line each, beside their labels."""


class Setting(NamedTuple):
    label: str
    choices: Mapping[object, str]
    value: object


class Menu(ModalScreen[None]):
    """Settings to pick with the arrow keys. `accept` takes their values by name."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "dismiss"),
        ("enter", "accept"),
        ("up,shift+tab", "move(-1)"),
        ("down,tab", "move(1)"),
        ("left", "turn(-1)"),
        ("right,space", "turn(1)"),
    ]

    def __init__(
        self, title: str, settings: dict[str, Setting], accept: Callable[..., None]
    ) -> None:
        super().__init__()
        self._title, self._settings, self._accept = title, settings, accept
        self._chosen = next(iter(settings))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = self._title
            box.border_subtitle = "↑ ↓ ← → choose · Enter accepts · Esc cancels"
            yield Static(self._lines(), id="settings")
            yield Static(id="problem")

    def action_move(self, step: int) -> None:
        self._chosen = next_to(self._chosen, self._settings, step)
        self.query_one("#settings", Static).update(self._lines())

    def action_turn(self, step: int) -> None:
        label, choices, value = self._settings[self._chosen]
        self._settings[self._chosen] = Setting(label, choices, next_to(value, choices, step))
        self.query_one("#settings", Static).update(self._lines())

    def action_accept(self) -> None:
        try:
            self._accept(**{name: setting.value for name, setting in self._settings.items()})
        except CutcardError as error:
            self.query_one("#problem", Static).update(Text(str(error)))
        else:
            self.dismiss()

    def _lines(self) -> Text:
        lines = []
        for name, (label, choices, value) in self._settings.items():
            words = f"{choices[value]:^20}"
            shown = (f"◂ {words} ▸", ACTIVE) if name == self._chosen else f"  {words}"
            lines.append(Text.assemble(f"{label:24}", shown))
        return Text("\n\n").join(lines)


def next_to(item: Item, among: Iterable[Item], step: int) -> Item:
    items = list(among)
    return items[(items.index(item) + step) % len(items)]
