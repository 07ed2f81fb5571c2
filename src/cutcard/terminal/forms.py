"""The forms that open over the terminal table, and what each does with its answers."""

from time import monotonic
from typing import Any

from cutcard.engine.bets import parse_bet
from cutcard.engine.errors import CutcardError
from cutcard.engine.round import MOST_SEATS
from cutcard.engine.rules import Rules, short_name
from cutcard.engine.text.money import money
from cutcard.engine.text.numbers import parse_whole
from cutcard.game import betting, seating
from cutcard.game.players import Kind
from cutcard.game.preferences import CHOICES, HOST
from cutcard.game.table import Table
from cutcard.store.save import SavedGame
from cutcard.strategy.files.plan_file import read_plan_file
from cutcard.terminal.controls import Controls
from cutcard.terminal.dialogs import CountCheckForm, Form, Menu, Setting
from cutcard.training.adopting import change_plan, load_plan

_CHECKS: dict[object, str] = {False: "Never", True: "Now and then"}


def bet_form(controls: Controls) -> Form:
    controls.game.table.check_between_rounds("change the bet")
    bet = money(controls.betting_spot(controls.game.scene).bet)
    return Form("Bet", {"How much?": bet}, lambda typed: controls.bet(parse_bet(typed)))


def count_check_form(controls: Controls, prompt: str) -> Form:
    asked_at = monotonic()

    def accept(typed: str) -> None:
        player = controls.betting_spot(controls.game.scene).name
        controls.coach_says = controls.coach.answer_check(player, typed, monotonic() - asked_at)

    return CountCheckForm(prompt, accept)


def table_form(game: SavedGame) -> Form:
    scene = game.scene

    def placed(table: Table, typed: str) -> Table:
        return seating.take_place(table, typed) if typed.strip() else table

    def accept(names: str, rules_text: str, bots: str, place: str) -> None:
        rules = Rules.parse(rules_text)
        people = [name for name in names.split(",") if name.strip()]
        number = parse_whole(bots.strip() or 0, "the bots", 0, MOST_SEATS - 1)
        if (room := len(seating.arrange(game.table, people, number).places_at(None))) < number:
            raise CutcardError(f"There is room for 0 to {room} bots.")
        game.change(lambda table: placed(seating.arrange(table, people, number), place))
        game.change_rules(rules)

    fields = {
        "Players, with commas. A new name is a new bankroll; repeat one for two seats.": ", ".join(
            spot.name for spot in scene.spots if spot.kind is Kind.LOCAL
        ),
        "Rules: a preset such as vegas-strip, or tokens such as 2D H17 LS": short_name(
            scene.next_rules or scene.rules
        ),
        "Bots": str(sum(spot.kind is Kind.BOT for spot in scene.spots)),
        "To change your turn among them: first, last or a number": "",
    }
    return Form("Table", fields, accept)


def plan_form(controls: Controls) -> Form:
    game, analyst = controls.game, controls.coach.analyst
    game.table.check_between_rounds("change the plan")
    shown = [str(game.plan().ramp or ""), str(game.table.limits or ""), money(game.table.buy_in)]

    def accept(file: str, *typed: str) -> None:
        """Only what was edited is changed, and it wins over the file."""
        edits = zip(("ramp", "limits", "buy_in"), typed, shown, strict=True)
        changed = {key: text.strip() or None for key, text, was in edits if text != was}
        if "buy_in" in changed:
            game.change(betting.set_buy_in, changed.pop("buy_in") or "")
        notes = (
            load_plan(game, HOST, file, read_plan_file(file.strip()), analyst)
            if file.strip()
            else []
        )
        notes += change_plan(game, HOST, changed, analyst) if changed else []
        controls.coach_says = " ".join(notes)

    labels = ["Ramp, such as 0:1,2:4 or 0:$15,2:2x$50", "Limits, such as 15-1000", "Buy-in"]
    return Form(
        "Plan", {"A plan's file, to load": "", **dict(zip(labels, shown, strict=True))}, accept
    )


def coach_form(game: SavedGame) -> Menu:
    labels = {
        "coach": "The coach",
        "standard": "I am learning",
        "count_system": "Counting system",
        "count_checks": "Ask me the count",
        "speed": "Speed of the cards",
    }
    choices = {**CHOICES, "count_checks": _CHECKS}
    now = vars(game.preferences()) | {"count_system": game.count_system().name}
    choices["count_system"] = {now["count_system"]: "Your own tags"} | choices["count_system"]
    settings = {name: Setting(label, choices[name], now[name]) for name, label in labels.items()}

    def accept(**chosen: object) -> None:
        changes: dict[str, Any] = {name: it for name, it in chosen.items() if it != now[name]}
        game.prefer(**changes)

    return Menu("Coach", settings, accept)
