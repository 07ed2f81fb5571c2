"""The full-screen table."""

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
from cutcard.session import protocol
from cutcard.session.game import Game
from cutcard.session.practice_updates import count_asked
from cutcard.session.waiting import has_warmed_up
from cutcard.table.frames import Frame
from cutcard.table.narration import count_words, question, round_summary, rule_change_words
from cutcard.table.preferences import CardStyle
from cutcard.terminal.bars import always_line, clock_line, moves_line, practice_line, shoe_line
from cutcard.terminal.controls import Controls
from cutcard.terminal.dialogs import Form, Menu, Page, next_to
from cutcard.terminal.felt import FADED, GOLD, TextFelt
from cutcard.terminal.forms import bet_form, coach_form, count_check_form, plan_form, table_form
from cutcard.terminal.held_keys import HeldKeyFilter
from cutcard.terminal.help import help_page
from cutcard.terminal.host import TerminalHost
from cutcard.terminal.playback import Playback
from cutcard.text.rule_names import short_name

_NAMED_KEYS = {"enter": "n", "left": "<", "right": ">", "up": "+", "down": "-", "escape": "escape"}
ROOMY_ROWS = 32
POLL_SECONDS = 0.05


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

    def __init__(self, host: TerminalHost, only_practice: bool = False) -> None:
        super().__init__()
        self._only_practice = only_practice  # so it ends with that
        self.host, self.controls, self.scene = host, Controls(host), host.game.scene
        self._clock = Static(Text(), id="clock")
        self._refusal = ""  # which stays until the next key
        self._hint_wanted = False  # once the cards have landed
        self._hint_asked: int | None = None  # the request, while the coach is getting ready
        self._hint_version = 0  # the table's when it was asked, as a later answer would mislead
        self._playback = Playback(self._show_frame, self._rest, self.set_timer)
        self._keys = HeldKeyFilter(self._on_press, self.set_timer)

    @property
    def game(self) -> Game:
        return self.host.game

    def compose(self) -> ComposeResult:
        yield Horizontal(Static(id="title"), self._clock, Static(id="shoe"), id="top")
        yield FeltWidget(id="felt")
        yield Static(id="notice")
        yield Static(id="coach")
        yield Static(id="message")
        yield Static(id="moves")
        yield Horizontal(Static(id="count"), Static(id="keys"), id="bottom")

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._take_messages)
        self._play()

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
        self._refusal = ""
        try:
            self._handle(key)
        except CutcardError as error:
            self._refusal = str(error)
            self._rest()

    def _handle(self, key: str) -> None:
        match key:
            case "l" | "t" | "o" if self.host.practice:
                raise CutcardError("Leave the practice table first, with E.")
            case "?":
                self._ask(help_page(self.host))
            case "b":
                self._ask(bet_form(self.controls))
            case "c":
                self._hint()
            case "y":
                self._ask(Page("Side bets", Text("\n".join(self.controls.paytables()).strip())))
            case "o":
                self._ask(coach_form(self.host))
            case "u" if self.host.offer != "start_practice":
                is_broke = not self.host.offer
                self.controls.press(key)
                self._rest()
                bankroll = money(self.controls.betting_spot().bankroll)
                words = (
                    f"A new buy-in of {money(self.scene.buy_in)}"
                    if is_broke
                    else f"You have {bankroll}"
                )
                self._show(Text(f"{words}. Place your bet."))
            case "escape":
                self.host.clear_notices(is_answered=True)
                self._rest()
            case "l":
                self._ask(plan_form(self.host))
            case "t":
                self._ask(table_form(self.host))
            case "v":
                style = next_to(self.game.preferences().card_style, CardStyle, 1)
                self.host.edit(lambda game: game.prefer(card_style=style))
                self._rest()
            case "n" if (prompt := count_asked(self.host.state)) and not self.host.count_check:
                self._ask(count_check_form(self.controls, prompt))
            case _ if self.controls.press(key):
                self._play()

    def _ask(self, form: Form | Menu | Page) -> None:
        self.push_screen(form, lambda _: self._play())

    def _hint(self) -> None:
        """The keys go on working while the coach gets ready."""
        if has_warmed_up(self.host.state):
            self.host.coach_says = self.host.ask(protocol.AskHint())
        elif self._hint_asked is None:
            self._hint_asked = self.host.start_asking(protocol.AskHint())
        self._hint_version = self.game.table.version
        self._rest()

    def _take_messages(self) -> None:
        self.host.take_messages()
        if (clock := clock_line(self.host)) != self._clock.content:
            self._clock.update(clock)
        try:
            if self._hint_asked and (reply := self.host.reply_to(self._hint_asked)):
                self._hint_asked = None
                if reply.version == self._hint_version:
                    self.host.coach_says = str(reply.result)
                    self._rest()
        except CutcardError as error:
            self.host.coach_says, self._hint_asked = str(error), None
            self._rest()
        if self.host.frames and not self._playback.is_playing:
            self._play()

    def _play(self) -> None:
        self._playback.play(self.host.take_frames(), self.game.preferences().speed.seconds_a_card)

    def _show_frame(self, frame: Frame) -> None:
        self.scene = frame.scene
        self._show(Text(frame.words, FADED))

    def _rest(self) -> None:
        """Show the table as it is now."""
        self._playback.stop()
        if self._only_practice and not self.host.practice:
            self.exit()
        self.scene = self.game.scene
        self._show(Text(self._situation()))
        if self.game.table.waits_on_nobody:
            self._show(Text(self.host.problem or "The other seats are thinking.", FADED))
        elif prompt := self.host.count_check:
            self.host.count_check = ""
            if len(self.screen_stack) == 1:
                self._ask(count_check_form(self.controls, prompt))
        elif self._hint_wanted:
            self._hint_wanted = False
            self._hint()

    def _situation(self) -> str:
        if words := self.host.practice and self.host.practice["words"]:
            return str(words)
        if self.scene.in_play:
            return f"{question(self.scene)} {rule_change_words(self.scene)}".strip()
        return round_summary(
            self.scene, [self.controls.betting_spot(self.scene).name], names_hits=True
        )

    def _show(self, message: Text) -> None:
        scene, game = self.scene, self.game
        banner, practice = (
            self.host.practice,
            "" if self.host.save.path else " · practice, not saved",
        )
        practice = f" · {banner['title']}" if banner else practice
        has_counters_moves = banner["has_counters_moves"] if banner else bool(game.plan().ramp)
        counted = game.preferences().show_count and not self.host.count_check
        for name, text in {
            "title": Text.assemble(
                ("♠ Cutcard  ", f"bold {GOLD}"),
                short_name(scene.rules),
                f" · {scene.limits}" if scene.limits else "",
                practice,
            ),
            "shoe": shoe_line(scene, with_number=counted),
            "notice": Text(
                notice := "\n".join(filter(None, [*self.host.notices.values(), self._refusal]))
            ),
            "coach": Text(self.host.coach_says),
            "message": message,
            "moves": Text()
            if self._playback.is_playing or (banner and banner["is_over"])
            else moves_line(scene, self.controls.stake, has_counters_moves),
            "keys": practice_line(banner) if banner else always_line(scene),
            "count": Text(count_words(scene, game.plan().counting) if counted else "Count hidden"),
        }.items():
            self.screen_stack[0].query_one(f"#{name}", Static).update(text)
        self.screen_stack[0].query_one("#coach").display = bool(self.host.coach_says)
        self.screen_stack[0].query_one("#notice").display = bool(notice)
        self.screen_stack[0].query_one(FeltWidget).refresh()
