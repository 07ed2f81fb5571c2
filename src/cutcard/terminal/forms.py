"""The forms that open over the terminal table, and what each does with its answers."""

from enum import StrEnum
from typing import TypeVar

from cutcard.engine.count import SYSTEMS, parse_system
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.money import money, parse_bet
from cutcard.engine.rules import Rules, short_name
from cutcard.game import seating
from cutcard.game.game import Game
from cutcard.game.players import Kind
from cutcard.game.preferences import CoachMode, Standard
from cutcard.terminal.controls import Controls
from cutcard.terminal.dialogs import Form

Choice = TypeVar("Choice", bound=StrEnum)


class _Answer(StrEnum):
    YES = "yes"
    NO = "no"


def bet_form(controls: Controls) -> Form:
    controls.game.table.check_between_rounds("change the bet")
    bet = money(controls.betting_spot(controls.game.scene).bet)
    return Form("Bet", {"How much?": bet}, lambda typed: controls.bet(parse_bet(typed)))


def table_form(game: Game) -> Form:
    scene = game.scene

    def accept(names: str, rules_text: str, bots: str) -> None:
        rules = Rules.parse(rules_text)
        if not (bots.strip() or "0").isdecimal() or len(bots) > 9:
            raise CutcardError(f"{quoted(bots)} is not a number of bots.")
        people = [name for name in names.split(",") if name.strip()]
        game.change(seating.arrange, people, int(bots.strip() or 0))
        game.change_rules(rules)

    fields = {
        "Players, with commas between. Repeat a name for a second seat.": ", ".join(
            spot.name for spot in scene.spots if spot.kind is Kind.LOCAL
        ),
        "Rules: a preset such as vegas-strip, or tokens such as 2D H17 LS": short_name(
            scene.next_rules or scene.rules
        ),
        "Bots": str(sum(spot.kind is Kind.BOT for spot in scene.spots)),
    }
    return Form("Table", fields, accept)


def coach_form(game: Game) -> Form:
    def accept(mode: str, standard: str, system: str, checks: str) -> None:
        game.prefer(
            coach=_choice(CoachMode, mode),
            standard=_choice(Standard, standard),
            count_system=parse_system(system).name,
            count_checks=_choice(_Answer, checks) is _Answer.YES,
        )

    now = game.preferences()
    systems = ", ".join(system.name.removeprefix("Wong ") for system in SYSTEMS)
    fields = {
        "The coach: off, hint, warn before a mistake, or review after a move": now.coach.value,
        "Learning: basic strategy, Hi-Lo indices, or perfect play": now.standard.value,
        f"Count: {systems}": now.count_system,
        "Surprise checks of the running count: yes or no": "yes" if now.count_checks else "no",
    }
    return Form("Coach", fields, accept)


def _choice(choices: type[Choice], typed: str) -> Choice:
    for choice in choices:
        if (
            any(choice.startswith(word) for word in typed.lower().split()[:1])
            or choice in typed.lower().split()
        ):
            return choice
    raise CutcardError(f"{quoted(typed)} is not {listed(choices)}.")
