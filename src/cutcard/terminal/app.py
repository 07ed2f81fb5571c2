"""The full-screen table."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from cutcard.engine.errors import CutcardError
from cutcard.engine.money import money
from cutcard.learning.background import Background
from cutcard.learning.coach.coach import WARMING_UP
from cutcard.store.save import SavedGame
from cutcard.table.frames import Frame, ends_a_round
from cutcard.table.narration import count_words, question, round_summary, rules_news
from cutcard.table.preferences import CardStyle
from cutcard.terminal.bars import always_line, moves_line, shoe_line
from cutcard.terminal.controls import Controls
from cutcard.terminal.dialogs import Form, Menu, Page, next_to
from cutcard.terminal.felt import FADED, GOLD, LOST, TextFelt
from cutcard.terminal.forms import bet_form, coach_form, count_check_form, plan_form, table_form
from cutcard.terminal.held_keys import HeldKeyFilter
from cutcard.terminal.help import help_page
from cutcard.terminal.playback import Playback
from cutcard.text.rule_names import short_name

_NAMED_KEYS = {"enter": "n", "left": "<", "right": ">", "up": "+", "down": "-"}
ROOMY_ROWS = 32


def _name_of(event: events.Key) -> str:
    return _NAMED_KEYS.get(event.key) or (event.character or "").lower()


class FeltWidget(Widget):
    app: "TableApp"

    def render(self) -> Text:
        app, (columns, rows) = self.app, self.content_size
        betting = app.controls.betting_spot(app.scene).number
        return TextFelt(app.scene, app.game.preferences(), betting, columns, rows).draw()


class TableApp(App[None]):
    TITLE = "Cutcard"
    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = [(0, "tight"), (ROOMY_ROWS, "roomy")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, game: SavedGame, background: Background) -> None:
        super().__init__()
        self.game, self.controls, self.scene = game, Controls(game, background), game.scene
        self._background, self._count_check, self._hint_wanted = background, "", False
        self._playback = Playback(self._show_frame, self._rest, self.set_timer)
        self._keys = HeldKeyFilter(self._on_press, self.set_timer)

    def compose(self) -> ComposeResult:
        yield Horizontal(Static(id="title"), Static(id="shoe"), id="top")
        yield FeltWidget(id="felt")
        yield Static(id="coach")
        yield Static(id="message")
        yield Static(id="moves")
        yield Horizontal(Static(id="count"), Static(id="keys"), id="bottom")

    def on_mount(self) -> None:
        self.controls.coach_says = " ".join(self.game.save.notices)
        if self.controls.coach.speaks_unasked:
            self._background.hurry()
        self._rest()

    def on_key(self, event: events.Key) -> None:
        if len(self.screen_stack) > 1:
            return
        if event.is_printable or event.key in _NAMED_KEYS:
            event.prevent_default()  # or a dialog that this key opens would get it too
        self._keys.press(_name_of(event))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and len(self.screen_stack) > 1:
            self._keys.pressed_elsewhere(_name_of(event))
        await super().on_event(event)

    def _on_press(self, key: str) -> None:
        if key == "q":
            self.exit()
            return
        if self._playback.is_playing and key:
            # A key pressed while cards move only hurries them: its player has not seen them yet.
            self._hint_wanted |= key == "c"
            self._rest()
            return
        try:
            self._obey(key)
        except CutcardError as error:
            self._show(Text.assemble(self._situation(), "\n", (str(error), LOST)))

    def _obey(self, key: str) -> None:
        match key:
            case "?":
                self._ask(help_page(self.game, self._background))
            case "b":
                self._ask(bet_form(self.controls))
            case "c":
                self._when_ready(self._hint, WARMING_UP)
            case "y":
                self._ask(Page("Side bets", Text("\n".join(self.controls.paytables()).strip())))
            case "o":
                self._ask(coach_form(self.game))
            case "u":
                self.controls.press(key)
                self._rest()
                self._show(Text(f"A new buy-in of {money(self.scene.buy_in)}. Place your bet."))
            case "l":
                self._ask(plan_form(self.controls))
            case "t":
                self._ask(table_form(self.game))
            case "v":
                style = next_to(self.game.preferences().card_style, CardStyle, 1)
                self.game.prefer(card_style=style)
                self._rest()
            case _ if (frames := self.controls.press(key)) is not None:
                self._play(frames)

    def _ask(self, form: Form | Menu | Page) -> None:
        self.push_screen(form, lambda _: self._rest())

    def _when_ready(self, then: Callable[[], None], meanwhile: str) -> None:
        if self._background.is_ready():
            then()
        else:
            self._show(Text(meanwhile, FADED))
            self.set_timer(0.1, lambda: self._when_ready(then, meanwhile))

    def _hint(self) -> None:
        self.controls.coach_says = self.controls.coach.hint(self.game.scene)
        self._rest()

    def _play(self, frames: list[Frame]) -> None:
        if ends_a_round(frames):
            self._count_check = self.controls.coach.surprise_check()
        self._playback.play(frames, self.game.preferences().speed.seconds_a_card)

    def _play_unattended(self) -> None:
        try:
            if frames := self.game.play_unattended(self._background.bot_move):
                self._play(frames)
        except CutcardError as error:
            self._show(Text(str(error), LOST))

    def _show_frame(self, frame: Frame) -> None:
        self.scene = frame.scene
        self._show(Text(frame.words, FADED))

    def _rest(self) -> None:
        """Show the table as it is now."""
        self._playback.stop()
        self.scene = self.game.scene
        self._show(Text(self._situation()))
        if self.game.waits_on_nobody:
            self._when_ready(self._play_unattended, "The other seats are thinking.")
        elif prompt := self._count_check:
            self._count_check = ""
            self._ask(count_check_form(self.controls, prompt))
        elif self._hint_wanted:
            self._hint_wanted = False
            self._when_ready(self._hint, WARMING_UP)

    def _situation(self) -> str:
        if self.scene.in_play:
            return f"{question(self.scene)} {rules_news(self.scene)}".strip()
        return round_summary(
            self.scene, [self.controls.betting_spot(self.scene).name], names_hits=True
        )

    def _show(self, message: Text) -> None:
        scene, game = self.scene, self.game
        practice = "" if game.save.path else " · practice, not saved"
        counted = game.preferences().show_count and not self._count_check
        for name, text in {
            "title": Text.assemble(
                ("♠ Cutcard  ", f"bold {GOLD}"),
                short_name(scene.rules),
                f" · {scene.limits}" if scene.limits else "",
                practice,
            ),
            "shoe": shoe_line(scene, with_number=counted),
            "coach": Text(self.controls.coach_says),
            "message": message,
            "moves": Text()
            if self._playback.is_playing
            else moves_line(scene, bool(game.plan().ramp)),
            "keys": always_line(scene),
            "count": Text(count_words(scene, game.plan().counting) if counted else "Count hidden"),
        }.items():
            self.screen_stack[0].query_one(f"#{name}", Static).update(text)
        self.screen_stack[0].query_one("#coach").display = bool(self.controls.coach_says)
        self.screen_stack[0].query_one(FeltWidget).refresh()
