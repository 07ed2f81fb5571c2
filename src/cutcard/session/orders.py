"""What each message does to the game, once its sender's right to it has been checked."""

from typing import Any

from cutcard.engine.bets import parse_bet
from cutcard.engine.count import parse_system
from cutcard.engine.errors import CutcardError
from cutcard.engine.rules import Rules
from cutcard.game import betting, seating
from cutcard.game.game import Frame
from cutcard.game.players import Kind
from cutcard.game.preferences import Preferences
from cutcard.session import protocol
from cutcard.session.admission import Admission
from cutcard.session.news import CoachWords, Letter, Output
from cutcard.session.pace import Pace
from cutcard.session.visitor import WATCHERS, Visitor


def obey(
    request: protocol.Order, visitor: Visitor, pace: Pace, admission: Admission, out: Output
) -> list[Frame]:
    game = visitor.game
    if isinstance(request, protocol.HostOrder):
        visitor.check_host()
    if isinstance(request, protocol.Versioned) and request.version != game.table.version:
        raise CutcardError("The table has moved on, so that was not done.")
    match request:
        case protocol.Deal():
            pace.declare_ready(visitor.screen)
        case protocol.Act():
            return _act(request, visitor, out)
        case protocol.SetBet(place=place, amount=amount):
            game.change(betting.set_bet, visitor.own_place(place).number, parse_bet(amount))
        case protocol.StepBet(place=place, up=up):
            step = game.preferences(visitor.screen).bet_step
            game.change(betting.step_bet, visitor.own_place(place).number, step if up else -step)
        case protocol.BuyIn(place=place):
            game.change(betting.buy_in, visitor.own_place(place).player)
        case protocol.Prefer():
            _prefer(request, visitor)
        case protocol.Join(name=name):
            _join(name, visitor, admission)
        case protocol.Leave(place=place):
            _leave(place, visitor)
        case protocol.SetRules(rules=text):
            game.change_rules(Rules.parse(text))
        case protocol.SetSeats(names=names):
            game.change(seating.seat_locals, names)
        case protocol.Rename(player=player, name=name):
            game.rename(visitor.own_player(player), name)
        case protocol.Release(name=name):
            game.save.guests.release(name)
        case protocol.SetBots(bots=bots):
            game.change(seating.set_bots, bots)
        case protocol.StartAfresh():
            game.start_afresh()
        case protocol.ReplaceInvitation():
            admission.replace_invitation()
            for name in game.table.players.keys() - game.table.screens:
                game.save.guests.turn_away(name)
    return []


def _act(request: protocol.Act, visitor: Visitor, out: Output) -> list[Frame]:
    game, coach = visitor.game, visitor.coach
    if game.table.place_to_act not in (visitor.own_place(request.place), None):
        raise CutcardError("It is not that seat's turn.")
    frames, words = coach.act(request.action)
    out.letters.append(Letter(visitor.page, CoachWords(words, held_back=not frames)))
    return frames


def _prefer(request: protocol.Prefer, visitor: Visitor) -> None:
    visitor.own_player(None)
    asked = {name: getattr(request, name, None) for name in vars(Preferences())}
    changes: dict[str, Any] = {name: value for name, value in asked.items() if value is not None}
    if request.bet_step is not None:
        changes["bet_step"] = parse_bet(request.bet_step)
    if request.count_system is not None:
        changes["count_system"] = parse_system(request.count_system).name
    visitor.game.prefer(visitor.screen, **changes)


def _join(typed: str, visitor: Visitor, admission: Admission) -> None:
    game = visitor.game
    if visitor.held.is_host or visitor.screen in game.table.screens:
        raise CutcardError("You already have a seat.")
    is_known = visitor.screen != WATCHERS
    name = visitor.screen if is_known else admission.claim(game.table, typed)
    if name in game.table.screens:
        game.change(seating.sit_in, name)
    else:
        game.change(seating.sit, name, Kind.GUEST)
    game.save.guests.admit(visitor.held.device, name)


def _leave(number: int, visitor: Visitor) -> None:
    game = visitor.game
    place = game.table.place(number) if visitor.held.is_host else visitor.own_place(number)
    if game.table.players[place.player].kind is Kind.LOCAL:
        raise CutcardError("Seats on the host's screen are changed in Settings.")
    game.change(seating.leave, number)
    if visitor.held.is_host:
        game.save.guests.turn_away(place.player)
