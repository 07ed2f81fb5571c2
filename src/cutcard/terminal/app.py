"""The full-screen table."""

from collections import deque
from itertools import dropwhile
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

from cutcard.engine.errors import CutcardError
from cutcard.engine.money import money, parse_bet
from cutcard.engine.round import Stage
from cutcard.engine.rules import Rules, short_name
from cutcard.game.game import Frame, Game
from cutcard.game.narration import count_words, question, round_summary, rules_news
from cutcard.game.players import BUY_IN, Kind
from cutcard.game.preferences import CardStyle
from cutcard.terminal.bars import moves_line, quiet_keys_line, shoe_line
from cutcard.terminal.controls import Controls
from cutcard.terminal.dialogs import Form, help_page
from cutcard.terminal.felt import FADED, GOLD, LOST, Felt
from cutcard.terminal.held_keys import HeldKeyFilter

_NAMED_KEYS = {"enter": "n", "left": "<", "right": ">", "up": "+", "down": "-"}
_ALWAYS = (("?", "Help"), ("T", "Table"), ("V", "Cards"), ("K", "Count"), ("Q", "Quit"))
ROOMY_ROWS = 32


class FeltWidget(Widget):
    app: "TableApp"

    def render(self) -> Text:
        app, (columns, rows) = self.app, self.content_size
        betting = app.controls.betting_spot(app.scene).number
        return Felt(app.scene, app.game.preferences(), betting, columns, rows).draw()


class TableApp(App[None]):
    TITLE = "Cutcard"
    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = [(0, "tight"), (ROOMY_ROWS, "roomy")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game, self.controls, self.scene = game, Controls(game), game.scene
        self._frames: deque[Frame] = deque()
        self._next_frame: Timer | None = None
        self._keys = HeldKeyFilter(self._on_press, self.set_timer)

    def compose(self) -> ComposeResult:
        yield Horizontal(Static(id="title"), Static(id="shoe"), id="top")
        yield FeltWidget(id="felt")
        yield Static(id="message")
        yield Static(id="moves")
        yield Horizontal(
            Static(id="count"), Static(quiet_keys_line(_ALWAYS), id="keys"), id="bottom"
        )

    def on_mount(self) -> None:
        self._rest()

    def on_key(self, event: events.Key) -> None:
        if len(self.screen_stack) > 1:
            return
        if event.is_printable or event.key in _NAMED_KEYS:
            event.prevent_default()  # or a dialog that this key opens would get it too
        key = _NAMED_KEYS.get(event.key) or (event.character or "").lower()
        if key == "q":
            self.exit()
        else:
            self._keys.press(key)

    def _on_press(self, key: str) -> None:
        if self._next_frame and key:
            # A key pressed while cards move only hurries them: its player has not seen them yet.
            self._rest()
            return
        try:
            self._obey(key)
        except CutcardError as error:
            self._show(Text.assemble(self._situation(), "\n", (str(error), LOST)))

    def _obey(self, key: str) -> None:
        match key:
            case "?":
                self.push_screen(help_page(self.scene.rules))
            case "b":
                self.game.table.check_between_rounds("change the bet")
                bet = money(self.controls.betting_spot(self.scene).bet)
                self._ask(
                    Form("Bet", {"How much?": bet}, lambda t: self.controls.bet(parse_bet(t)))
                )
            case "u":
                self.controls.press(key)
                self._rest()
                self._show(Text(f"A new buy-in of {money(BUY_IN)}. Place your bet."))
            case "t":
                self._ask(self._table_form())
            case "v":
                styles = list(CardStyle) * 2
                self.game.prefer(
                    card_style=styles[styles.index(self.game.preferences().card_style) + 1]
                )
                self._rest()
            case _ if (frames := self.controls.press(key)) is not None:
                # The opening cards appear together, so that play starts at once.
                self._frames.extend(dropwhile(_is_still_dealing, frames))
                self._animate_frames()

    def _ask(self, form: Form) -> None:
        self.push_screen(form, lambda _: self._rest())

    def _table_form(self) -> Form:
        scene = self.scene
        seated = ", ".join(spot.name for spot in scene.spots if spot.kind is Kind.LOCAL)

        def accept(names: str, rules_text: str) -> None:
            rules = Rules.parse(rules_text)
            if names != seated:
                self.game.seat_locals([name for name in names.split(",") if name.strip()])
            self.game.change_rules(rules)

        fields = {
            "Players, with commas between. Repeat a name for a second seat.": seated,
            "Rules: a preset such as vegas-strip, or tokens such as 2D H17 LS": short_name(
                scene.next_rules or scene.rules
            ),
        }
        return Form("Table", fields, accept)

    def _animate_frames(self) -> None:
        pause = self.game.preferences().speed.seconds_a_card
        if not self._frames or not pause:
            self._rest()
            return
        frame = self._frames.popleft()
        self.scene = frame.scene
        if not self._frames:
            self._rest()
            return
        self._next_frame = self.set_timer(pause, self._animate_frames)
        self._show(Text(frame.words, FADED))

    def _rest(self) -> None:
        """Show the table as it is now."""
        if self._next_frame:
            self._next_frame.stop()
        self._frames.clear()
        self._next_frame, self.scene = None, self.game.scene
        self._show(Text(self._situation()))

    def _situation(self) -> str:
        if self.scene.in_play:
            return f"{question(self.scene)} {rules_news(self.scene)}".strip()
        return round_summary(self.scene)

    def _show(self, message: Text) -> None:
        scene, game = self.scene, self.game
        practice = "" if game.save.path else " · practice, not saved"
        counted = game.preferences().show_count
        for name, text in {
            "title": Text.assemble(
                ("♠ Cutcard  ", f"bold {GOLD}"), short_name(scene.rules), practice
            ),
            "shoe": shoe_line(scene),
            "message": message,
            "moves": Text() if self._next_frame else moves_line(scene),
            "count": Text(count_words(scene, game.count_system()) if counted else "Count hidden"),
        }.items():
            self.screen_stack[0].query_one(f"#{name}", Static).update(text)
        self.screen_stack[0].query_one(FeltWidget).refresh()


def _is_still_dealing(frame: Frame) -> bool:
    round = frame.scene.round
    if round is None:
        return True
    last_hand = round.seats[-1].hands[0]
    needs_hole_card = round.rules.hole_card.is_dealt and not round.has_hole_card
    opening = len(last_hand.cards) < 2 and not last_hand.from_split
    return round.stage is Stage.PLAYER and (opening or needs_hole_card)
