"""What each message does to the game, once its sender's right to it has been checked."""

from typing import Any

from cutcard.engine.count import parse_system
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.rules import Rules, with_changes
from cutcard.session import protocol
from cutcard.session.admission import Admission
from cutcard.session.events import CoachWords, Letter, Output
from cutcard.session.pace import Pace
from cutcard.session.plan_page import obey_plan_order
from cutcard.session.visitor import WATCHERS, Standing, Visitor
from cutcard.strategy.limits import parse_limits
from cutcard.table import betting, seating, side_betting
from cutcard.table.frames import Frame
from cutcard.table.players import Kind
from cutcard.table.preferences import CHOICES, Preferences
from cutcard.text.notation import read_fields
from cutcard.text.numbers import parse_bet


def obey(
    request: protocol.Order, visitor: Visitor, pace: Pace, admission: Admission, out: Output
) -> list[Frame]:
    game = visitor.game
    if isinstance(request, protocol.HostOrder):
        visitor.check_host()
    if isinstance(request, protocol.Versioned) and request.version != game.table.version:
        raise CutcardError("The table has moved on, so that was not done.")
    match request:
        case protocol.Deal(sits_out=sits_out):
            goes_ahead, words = visitor.coach.check_bets(sits_out)
            if goes_ahead:
                pace.declare_ready(visitor.screen, sits_out)
            if words:
                about = game.table.rounds_played + 1 if goes_ahead else None
                out.letters.append(Letter(visitor.page, CoachWords(words, not goes_ahead, about)))
        case protocol.ChangeHands(place=place, more=more):
            change = seating.add_hand if more else seating.drop_hand
            game.change(change, visitor.own_place(place).number)
            out.letters.append(Letter(visitor.page, CoachWords("", held_back=True)))
        case protocol.FreshShoe():
            words = visitor.coach.leave_the_shoe()
            is_held_back = game.table.version == request.version
            out.letters.append(Letter(visitor.page, CoachWords(words, is_held_back)))
        case protocol.TakePlace(turn=turn):
            game.change(seating.take_place, turn)
        case protocol.SetLimits(limits=typed):
            game.change_limits(parse_limits(typed))
        case protocol.SetBuyIn(amount=amount):
            game.change(betting.set_buy_in, amount)
        case protocol.PlanOrder():
            if words := obey_plan_order(request, visitor):
                out.letters.append(Letter(visitor.page, CoachWords(words, held_back=False)))
        case protocol.Act():
            return _act(request, visitor, out)
        case protocol.SetBet(place=place, amount=amount):
            game.bet(betting.set_bet, visitor.own_place(place).number, parse_bet(amount))
            pace.declare_keen(visitor.screen)
        case protocol.StepBet(place=place, up=up):
            step = game.preferences(visitor.screen).bet_step
            game.bet(betting.step_bet, visitor.own_place(place).number, step if up else -step)
            pace.declare_keen(visitor.screen)
        case protocol.AddSideChip() | protocol.SetSideBet() | protocol.TakeBackSideBets():
            _stake(request, visitor)
            pace.declare_keen(visitor.screen)
        case protocol.OfferSideBet(name=name, paytable=paytable):
            game.change(side_betting.change_offer, name, paytable)
        case protocol.BuyIn(place=place):
            game.change(betting.buy_in, visitor.own_place(place).player)
        case protocol.ComeBack():
            if visitor.standing not in (Standing.SEATED, Standing.AWAY):
                raise CutcardError("Take a seat first.")
            pace.declare_keen(visitor.screen)
        case protocol.Prefer():
            _prefer(request, visitor)
        case protocol.Join(name=name):
            _join(name, visitor, admission)
            pace.wait_afresh_for_bets()
        case protocol.Leave(place=place):
            _leave(place, visitor, admission)
        case protocol.SetRules(rules=text):
            game.change_rules(Rules.parse(text))
        case protocol.SetRule(token=token):
            rules = game.table.next_rules or game.table.rules
            game.change_rules(with_changes(rules, **read_fields(token)))
        case protocol.AddSeat(name=name):
            game.change(seating.sit, name.strip() or visitor.own_player(None))
        case protocol.AddBot():
            game.change(seating.add_bot)
        case protocol.Rename(place=place, name=name):
            game.rename(visitor.own_place(place).player, name)
        case protocol.Release(device=device):
            admission.release(device)
        case protocol.Allow(device=device):
            admission.allow(device)
        case protocol.StartAfresh():
            game.start_afresh()
        case protocol.ReplaceInvitation():
            admission.replace_invitation({p.player for p in game.table.places if not p.leaving})
    return []


def _act(request: protocol.Act, visitor: Visitor, out: Output) -> list[Frame]:
    game, coach = visitor.game, visitor.coach
    if game.table.place_to_act not in (visitor.own_place(request.place), None):
        raise CutcardError("It is not that seat's turn.")
    frames, words = coach.act(request.action)
    out.letters.append(Letter(visitor.page, CoachWords(words, held_back=not frames)))
    return frames


def _stake(
    request: protocol.AddSideChip | protocol.SetSideBet | protocol.TakeBackSideBets,
    visitor: Visitor,
) -> None:
    game, number = visitor.game, visitor.own_place(request.place).number
    match request:
        case protocol.AddSideChip(name=name):
            chip = game.preferences(visitor.screen).bet_step
            game.change(side_betting.add_chip, number, name, chip)
        case protocol.SetSideBet(name=name, amount=amount):
            game.change(side_betting.set_stake, number, name, amount)
        case protocol.TakeBackSideBets():
            game.change(side_betting.take_back, number)


def _prefer(request: protocol.Prefer, visitor: Visitor) -> None:
    visitor.own_player(None)
    asked = {name: getattr(request, name, None) for name in vars(Preferences())}
    changes: dict[str, Any] = {name: value for name, value in asked.items() if value is not None}
    if request.bet_step is not None:
        changes["bet_step"] = parse_bet(request.bet_step)
    if request.count_system is not None:
        changes["count_system"] = parse_system(request.count_system).name
    if request.countdown_pace not in (None, *CHOICES["countdown_pace"]):
        raise CutcardError(f"{quoted(request.countdown_pace)} is not one of the paces.")
    visitor.game.prefer(visitor.screen, **changes)


def _join(typed: str, visitor: Visitor, admission: Admission) -> None:
    game = visitor.game
    if visitor.standing is Standing.REMOVED:
        raise CutcardError("You cannot take a seat until the host lets you back in.")
    if visitor.standing is not Standing.WATCHING:
        raise CutcardError("You already have a seat.")
    is_known = visitor.screen != WATCHERS
    name = visitor.screen if is_known else admission.claim(game.table, typed)
    if name in game.table.screens:
        game.change(seating.stay, name)
    else:
        game.change(seating.sit, name, Kind.GUEST)
    game.save.guests.admit(visitor.held.device, name)


def _leave(id: int, visitor: Visitor, admission: Admission) -> None:
    game = visitor.game
    place = game.table.place_with(id) if visitor.held.is_host else visitor.own_place(id)
    game.change(seating.leave, place.number)
    if visitor.held.is_host:
        admission.remove(place.player)
