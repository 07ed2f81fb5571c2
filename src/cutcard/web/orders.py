"""What each message does to the game, once its sender's right to it has been checked."""

from cutcard.engine.count import parse_system
from cutcard.engine.errors import CutcardError
from cutcard.engine.money import parse_bet
from cutcard.engine.rules import Rules
from cutcard.game import guests, seating
from cutcard.game.game import Frame
from cutcard.game.players import Kind
from cutcard.web import protocol
from cutcard.web.access import Door
from cutcard.web.pace import Pace
from cutcard.web.visitor import WATCHERS, Visitor


def obey(request: protocol.Order, visitor: Visitor, pace: Pace, door: Door) -> list[Frame]:
    game = visitor.game
    if isinstance(request, protocol.HostOrder):
        visitor.check_host()
    if isinstance(request, protocol.Answer) and request.version != game.table.version:
        raise CutcardError("The table has moved on, so that was not done.")
    match request:
        case protocol.Deal():
            pace.declare_ready(visitor.screen)
        case protocol.Act():
            return _act(request, visitor)
        case protocol.SetBet(place=place, amount=amount):
            game.change(seating.set_bet, visitor.own_place(place).number, parse_bet(amount))
        case protocol.BuyIn(place=place):
            game.change(seating.buy_in, visitor.own_place(place).player)
        case protocol.Prefer():
            _prefer(request, visitor)
        case protocol.Join(name=name):
            _join(name, visitor)
        case protocol.Leave(place=place):
            _leave(place, visitor)
        case protocol.SetRules(rules=text):
            game.change_rules(Rules.parse(text))
        case protocol.SetSeats(names=names):
            game.change(seating.seat_locals, names)
        case protocol.Rename(player=player, name=name):
            game.rename(visitor.own_player(player), name)
        case protocol.Release(name=name):
            guests.release(game.save, name)
        case protocol.SetBots(bots=bots):
            game.change(seating.set_bots, bots)
        case protocol.StartAfresh():
            game.start_afresh()
        case protocol.ReplaceInvitation():
            door.replace_invitation()
            for name in game.table.players.keys() - game.table.screens:
                guests.turn_away(game.save, name)
    return []


def _act(request: protocol.Act, visitor: Visitor) -> list[Frame]:
    game, tutor = visitor.game, visitor.tutor
    if game.table.place_to_act not in (visitor.own_place(request.place), None):
        raise CutcardError("It is not that seat's turn.")
    frames, words = tutor.act(request.action)
    visitor.client.send({"type": "coach", "words": words, "held_back": not frames})
    return frames


def _prefer(request: protocol.Prefer, visitor: Visitor) -> None:
    visitor.own_player(None)
    changes = request.model_dump(exclude={"type", "id"}, exclude_none=True)
    if request.bet_step is not None:
        changes["bet_step"] = parse_bet(request.bet_step)
    if request.count_system is not None:
        changes["count_system"] = parse_system(request.count_system).name
    visitor.game.prefer(visitor.screen, **changes)


def _join(typed: str, visitor: Visitor) -> None:
    game = visitor.game
    if visitor.held.is_host or visitor.screen in game.table.screens:
        raise CutcardError("You already have a seat.")
    is_known = visitor.screen != WATCHERS
    name = visitor.screen if is_known else guests.claim(game.save, game.table, typed)
    if name in game.table.screens:
        game.change(seating.sit_in, name)
    else:
        game.change(seating.sit, name, Kind.GUEST)
    guests.admit(game.save, visitor.held.device, name)


def _leave(number: int, visitor: Visitor) -> None:
    game = visitor.game
    place = game.table.place(number) if visitor.held.is_host else visitor.own_place(number)
    if game.table.players[place.player].kind is Kind.LOCAL:
        raise CutcardError("Seats on the host's screen are changed in Settings.")
    game.change(seating.leave, number)
    if visitor.held.is_host:
        guests.turn_away(game.save, place.player)
