"""The forms that open over the terminal table, and what each does with its answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from time import monotonic
from typing import Any

from cutcard.engine.errors import CutcardError
from cutcard.engine.money import money
from cutcard.engine.round import MOST_SEATS
from cutcard.engine.rules import Rules
from cutcard.importing.plan_file import plan_text, read_plan_file
from cutcard.learning.coach.plan_words import plan_boxes
from cutcard.session import protocol
from cutcard.session.game import Game
from cutcard.session.plan_editing import (
    edit_plan,
    read_file,
    take_up,
    with_indices_listed,
)
from cutcard.store.written import holds_someones_work, is_same_file, write_remembered
from cutcard.strategy.chart import Chart
from cutcard.strategy.plan import Plan
from cutcard.table import betting, seating, side_betting
from cutcard.table.players import Kind
from cutcard.table.preferences import CHOICES, HOST, Standard
from cutcard.table.table import Table
from cutcard.terminal.controls import Controls
from cutcard.terminal.dialogs import CountCheckForm, Form, Menu, PlanForm, Setting
from cutcard.terminal.host import TerminalHost
from cutcard.text.numbers import parse_bet, parse_whole
from cutcard.text.rule_names import brief_tokens
from cutcard.text.side_bets import parse_offers

_PLAN_LABELS = {
    "load": "Load a file",
    "count": "Count",
    "indices": "Indices, as top20",
    "ramp": "Ramp, as 0:1,2:2x4",
    "unit": "One unit",
    "enter_at": "Enter at",
    "leave_at": "Leave at",
    "limits": "Limits, as 15-1000",
    "bankroll": "Plan's bankroll",
    "buy_in": "A new buy-in",
    "save": "Save as FILE.toml",
}
NOT_SAVED_YET = "The plan is in use, but not saved. Save it once its indices are worked out."
_CHECKS: dict[object, str] = {False: "Never", True: "Now and then"}


def bet_form(controls: Controls) -> Form:
    controls.host.game.table.check_between_rounds("change the bet")
    spot, offers = controls.betting_spot(), controls.host.game.table.side_bets
    stakes = {f"On {t.game.title}": money(spot.side_stakes.get(t, 0)) for t in offers}

    def staking(table: Table, bet: str, typed: Sequence[str]) -> Table:
        table = betting.set_bet(
            side_betting.take_back(table, spot.number), spot.number, parse_bet(bet)
        )
        for terms, stake in zip(offers, typed, strict=True):
            table = side_betting.set_stake(table, spot.number, terms.name, stake)
        return table

    def accept(bet: str, *typed: str) -> None:
        if offers:
            controls.host.edit(lambda game: game.change(staking, bet, typed))
        controls.bet(bet)

    return Form("Bet", {"How much?": money(spot.bet), **stakes}, accept)


def count_check_form(controls: Controls, prompt: str) -> Form:
    asked_at = monotonic()

    def accept(typed: str) -> None:
        controls.host.coach_says = controls.answer_check(typed, monotonic() - asked_at)

    return CountCheckForm(prompt, accept)


def table_form(host: TerminalHost) -> Form:
    scene = host.game.scene

    def placed(table: Table, typed: str) -> Table:
        return seating.take_place(table, typed) if typed.strip() else table

    def accept(names: str, rules_text: str, bots: str, place: str, side_bets: str) -> None:
        rules, offers = Rules.parse(rules_text), parse_offers(side_bets)
        people = [name for name in names.split(",") if name.strip()]
        number = parse_whole(bots.strip() or 0, "the bots", 0, MOST_SEATS - 1)
        if (room := len(seating.arrange(host.game.table, people, number).places_at(None))) < number:
            raise CutcardError(f"There is room for 0 to {room} bots.")

        def arranged(table: Table) -> Table:
            table = placed(seating.arrange(table, people, number), place)
            return side_betting.set_offers(table, offers)

        host.edit(lambda game: game.change(arranged).change_rules(rules))

    fields = {
        "Players, with commas. A new name is a new bankroll; repeat for 2 seats": ", ".join(
            spot.name for spot in scene.spots if spot.kind is Kind.LOCAL
        ),
        "Game or rules, such as spanish-21, free-bet, low-limit or 2D H17 LS": brief_tokens(
            scene.next_rules or scene.rules
        ),
        "Bots": str(sum(spot.kind is Kind.BOT for spot in scene.spots)),
        "To change your turn among them: first, last or a number": "",
        "Side bets: pairs, 21+3, ladies, match. A paytable: pairs=30/10/5": " ".join(
            map(str, scene.side_bets)
        ),
    }
    return Form("Table", fields, accept)


def plan_form(host: TerminalHost) -> Form:
    host.game.table.check_between_rounds("change the plan")
    buy_in = money(host.game.table.buy_in)
    shown = plan_boxes(host.game.plan()) | {"buy_in": buy_in, "load": "", "save": ""}

    @cache
    def chart_for(rules: Rules) -> Chart:
        chart: Chart = host.ask(protocol.AskBasicStrategy(rules=rules)).chart
        return chart

    def accept(*typed: str) -> None:
        """Only what was edited is changed, and it wins over the file. A refusal changes nothing."""
        edits = zip(_PLAN_LABELS, typed, strict=True)
        changed = {key: text.strip() or None for key, text in edits if text != shown[key]}
        to_load, to_save = changed.pop("load", None), changed.pop("save", None)
        path = _path_to_save(to_save, to_load) if to_save else None
        loaded = (
            read_file(host.game, read_plan_file(to_load), chart_for, to_load) if to_load else None
        )
        options = {key: text for key, text in changed.items() if key != "buy_in"}

        def edited(game: Game) -> Game:
            game = take_up(game, HOST, loaded.plan) if loaded else game
            game = edit_plan(game, HOST, options, chart_for) if options else game
            if "buy_in" in changed:
                game = game.change(betting.set_buy_in, changed["buy_in"] or "")
            return replace(game, offers_bankroll=True) if "bankroll" in changed else game

        game = edited(host.game)  # first by itself, as it may wait for a chart
        notes = [*(loaded.notes if loaded else ()), *game.plan().notes]
        if path and (listed := _to_save(game)):
            write_remembered(path, plan_text(listed).encode())
            notes.append(f"Wrote {to_save}.")
        host.edit(edited)
        if path and not listed:
            host.ask(protocol.AskPlan())  # which has them worked out
            notes.append(NOT_SAVED_YET)
        host.coach_says = " ".join(notes)

    return PlanForm("Plan", {label: shown[key] for key, label in _PLAN_LABELS.items()}, accept)


def _path_to_save(typed: str, loaded: str | None) -> Path:
    if (path := Path(typed).expanduser()).suffix.lower() != ".toml":
        raise CutcardError("A plan's file ends in .toml.")
    if holds_someones_work(path) and not is_same_file(path, loaded):
        raise CutcardError(f"{path} already exists, and may hold your own work. Give another name.")
    return path


def _to_save(game: Game) -> Plan | None:
    """With the indices that the coach teaches. None while those are being worked out."""
    plan = game.plan().with_rules(rules := game.table.rules)
    is_taught = game.preferences().standard is Standard.INDICES
    return with_indices_listed(game, plan.to_teach(rules) if is_taught else plan)


def coach_form(host: TerminalHost) -> Menu:
    game = host.game
    labels = {
        "coach": "The coach",
        "standard": "I am learning",
        "count_system": "Counting system",
        "count_checks": "Ask me the count",
        "speed": "Speed of the cards",
    }
    choices = {**CHOICES, "count_checks": _CHECKS}
    now = vars(game.preferences()) | {"count_system": game.plan().counting.system.name}
    choices["count_system"] = {now["count_system"]: "Your own tags"} | choices["count_system"]
    settings = {name: Setting(label, choices[name], now[name]) for name, label in labels.items()}

    def accept(**chosen: object) -> None:
        changes: dict[str, Any] = {name: it for name, it in chosen.items() if it != now[name]}
        host.edit(lambda game: game.prefer(**changes))

    return Menu("Coach", settings, accept)
