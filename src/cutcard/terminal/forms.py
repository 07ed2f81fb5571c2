"""The forms that open over the terminal table, and what each does with its answers."""

from time import monotonic

from cutcard.engine.bets import parse_bet
from cutcard.engine.errors import CutcardError
from cutcard.engine.round import MOST_SEATS
from cutcard.engine.rules import Rules, short_name
from cutcard.engine.text.money import money
from cutcard.engine.text.numbers import parse_whole
from cutcard.game import seating
from cutcard.game.players import Kind
from cutcard.game.preferences import CHOICES
from cutcard.store.save import SavedGame
from cutcard.terminal.controls import Controls
from cutcard.terminal.dialogs import CountCheckForm, Form, Menu, Setting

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

    def accept(names: str, rules_text: str, bots: str) -> None:
        rules = Rules.parse(rules_text)
        people = [name for name in names.split(",") if name.strip()]
        number = parse_whole(bots.strip() or 0, "the bots", 0, MOST_SEATS - 1)
        if (room := len(seating.arrange(game.table, people, number).places_at(None))) < number:
            raise CutcardError(f"There is room for 0 to {room} bots.")
        game.change(seating.arrange, people, number)
        game.change_rules(rules)

    fields = {
        "Players, with commas. A new name is a new bankroll; repeat one for two seats.": ", ".join(
            spot.name for spot in scene.spots if spot.kind is Kind.LOCAL
        ),
        "Rules: a preset such as vegas-strip, or tokens such as 2D H17 LS": short_name(
            scene.next_rules or scene.rules
        ),
        "Bots": str(sum(spot.kind is Kind.BOT for spot in scene.spots)),
    }
    return Form("Table", fields, accept)


def coach_form(game: SavedGame) -> Menu:
    labels = {
        "coach": "The coach",
        "standard": "I am learning",
        "count_system": "Counting system",
        "count_checks": "Ask me the count",
        "speed": "Speed of the cards",
    }
    choices = {**CHOICES, "count_checks": _CHECKS}
    now = vars(game.preferences())
    settings = {name: Setting(label, choices[name], now[name]) for name, label in labels.items()}
    return Menu("Coach", settings, game.prefer)
