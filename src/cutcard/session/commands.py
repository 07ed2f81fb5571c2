"""What each command does, once its sender's right to it has been checked."""

from dataclasses import replace
from typing import Any

from cutcard.engine.count import parse_system
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import money
from cutcard.engine.rules import Rules, with_changes
from cutcard.learning.coach.coach import (
    SPEAKS_UNASKED,
    UNCHECKED,
    bets_at,
    words_on_bets,
    words_on_leaving,
)
from cutcard.learning.jobs import MoveRemarks
from cutcard.session import protocol
from cutcard.session.events import CoachWords
from cutcard.session.game import Game
from cutcard.session.plan_page import run_plan_command
from cutcard.session.practice_commands import start_practice, stop_practice, with_time_limits
from cutcard.session.state import State
from cutcard.session.visitor import WATCHERS, Presence, Visitor
from cutcard.strategy.limits import parse_limits
from cutcard.table import betting, seating, side_betting
from cutcard.table.frames import Frame
from cutcard.table.narration import matchup, whose
from cutcard.table.players import Kind
from cutcard.table.preferences import CHOICES, HOST, CoachMode, Preferences
from cutcard.table.stakes import total_stake
from cutcard.table.table import Table
from cutcard.text.notation import read_fields
from cutcard.text.numbers import parse_bet

MOVED_ON = "The table has moved on, so that was not done."


def run_command(
    state: State, visitor: Visitor, command: protocol.Command, found: Any
) -> tuple[State, list[Frame]]:
    """`found` is the result of any job that it waited for."""
    if isinstance(command, protocol.HostCommand):
        visitor.check_host()
    if isinstance(command, protocol.Versioned) and command.version != state.game.table.version:
        raise CutcardError(MOVED_ON)
    match command:
        case protocol.Act():
            return _act(state, visitor, command, found)
        case protocol.Deal(sits_out=sits_out):
            _check_stake(state.game.table, visitor.screen, command.stake)
            return _declare_ready(state, visitor, sits_out), []
        case protocol.FreshShoe():
            return _leave_the_shoe(state, visitor), []
        case protocol.PlanCommand():
            return run_plan_command(state, visitor, command, found), []
        case protocol.StartPractice():
            return start_practice(state, visitor, command, found), []
        case protocol.StopPractice():
            return stop_practice(state), []
        case protocol.CallPayout():
            raise CutcardError("Only the casino test's dealer pays wrongly.")
        case protocol.ChangeHands():
            state = state.telling(visitor, CoachWords("", held_back=True))
        case protocol.Join() if not state.game.table.play:  # a newcomer gets the whole time to bet
            state = replace(state, pace=state.pace._replace(timed_version=None))
    if game := _with_bet(state.game, visitor, command):
        game = game.change(seating.sit_in, visitor.screen)
        return replace(state, game=game, pace=state.pace.with_bet_made(visitor.screen)), []
    return state.with_game(_changed(state.game, visitor, command)), []


def _with_bet(game: Game, visitor: Visitor, command: protocol.Command) -> Game | None:
    """For the commands which show that their sender wants to be dealt in."""
    step = game.preferences(visitor.screen).bet_step

    def own(place: int) -> int:
        return visitor.own_place(game.table, place).number

    match command:
        case protocol.SetBet(place=place, amount=amount):
            return game.bet(betting.set_bet, own(place), parse_bet(amount))
        case protocol.StepBet(place=place, up=up):
            return game.bet(betting.step_bet, own(place), step if up else -step)
        case protocol.AddSideChip(place=place, name=name):
            return game.change(side_betting.add_chip, own(place), name, step)
        case protocol.SetSideBet(place=place, name=name, amount=amount):
            return game.change(side_betting.set_stake, own(place), name, amount)
        case protocol.TakeBackSideBets(place=place):
            return game.change(side_betting.take_back, own(place))
        case protocol.ComeBack():
            if visitor.presence(game.table) not in (Presence.SEATED, Presence.AWAY):
                raise CutcardError("Take a seat first.")
            return game
    return None


def _changed(game: Game, visitor: Visitor, command: protocol.Command) -> Game:
    table, admission = game.table, game.admission
    match command:
        case protocol.ChangeHands(place=place, more=more):
            change = seating.add_hand if more else seating.drop_hand
            return game.change(change, visitor.own_place(table, place).number)
        case protocol.TakePlace(turn=turn):
            return game.change(seating.take_place, turn)
        case protocol.SetLimits(limits=typed):
            return game.change(betting.set_limits, parse_limits(typed))
        case protocol.SetBuyIn(amount=amount):
            return game.change(betting.set_buy_in, amount)
        case protocol.OfferSideBet(name=name, paytable=paytable):
            return game.change(side_betting.change_offer, name, paytable)
        case protocol.BuyIn(place=place):
            return game.change(betting.buy_in, visitor.own_place(table, place).player)
        case protocol.TakePlansBankroll():
            if table.usual_buy_in is None:
                raise CutcardError("Your plan names no bankroll.")
            return game.change(betting.set_bankroll, visitor.own_player(table), table.usual_buy_in)
        case protocol.Prefer():
            visitor.own_player(table)
            if (test := game.practice) and command.time_limits and visitor.screen == HOST:
                game = game.with_practice(with_time_limits(test, command.time_limits))
            return game.prefer(visitor.screen, **_preferences_in(command))
        case protocol.Join(name=name):
            return _join(game, visitor, name)
        case protocol.Leave(place=id) if visitor.credentials.is_host:
            left = game.change(seating.leave, table.place_with(id).number)
            return left.with_admission(admission.remove(table.place_with(id).player))
        case protocol.Leave(place=id):
            return game.change(seating.leave, visitor.own_place(table, id).number)
        case protocol.SetRules(rules=text):
            return game.change_rules(Rules.parse(text))
        case protocol.TakeBeatableGame():
            return game.change(betting.set_limits, None).change_rules(Rules())
        case protocol.SetRule(token=token):
            rules = table.rules_to_come
            return game.change_rules(with_changes(rules, **read_fields(token)))
        case protocol.AddSeat(name=name):
            return game.change(seating.sit, name.strip() or visitor.own_player(table))
        case protocol.AddBot():
            return game.change(seating.add_bot)
        case protocol.Rename(place=place, name=name):
            return game.rename(visitor.own_place(table, place).player, name)
        case protocol.Release(device=device):
            return game.with_admission(admission.release(device))
        case protocol.Allow(device=device):
            return game.with_admission(admission.allow(device))
        case protocol.StartAfresh():
            return game.start_afresh()
        case protocol.ReplaceInvitation():
            seated = {place.player for place in table.places if not place.leaving}
            return game.with_admission(admission.with_new_invitation(seated))
    raise NotImplementedError(command)


def _act(
    state: State, visitor: Visitor, command: protocol.Act, remarks: MoveRemarks | None
) -> tuple[State, list[Frame]]:
    game, table, move, words = state.game, state.game.table, command.action, ""
    if table.place_to_act not in (visitor.own_place(table, command.place), None):
        raise CutcardError("It is not that seat's turn.")
    mode = game.preferences(visitor.screen).coach
    if mode in SPEAKS_UNASKED and (scene := game.scene).round and move in scene.legal:
        if remarks is None:
            words = UNCHECKED
        elif mode is CoachMode.REVIEW and scene.round.turn:
            # It names its hand, as it is read beside the question for the next.
            hand = f"{whose(scene, scene.round.turn)} had {matchup(scene.round)}."
            words = f"{hand} {remarks.reviews[move]}"
        elif held := _held_back(state, visitor, move, remarks.warnings.get(move, "")):
            return held, []
    game, frames = game.act(move)
    return state.with_game(game).telling(visitor, CoachWords(words, held_back=False)), frames


def _check_stake(table: Table, screen: str, seen: int | None) -> None:
    if seen is not None and not table.play and seen != (stake := total_stake(table, screen)):
        raise CutcardError(f"Your bets have just changed, to {money(stake)} in all. Deal again.")


def _declare_ready(state: State, visitor: Visitor, sits_out: bool) -> State:
    game, screen = state.game, visitor.screen
    game.table.check_between_rounds("deal again")
    mode, plan = game.preferences(screen).coach, game.plan(screen)
    words = words_on_bets(bets := bets_at(game.table, plan, screen, sits_out), plan, mode)
    if mode is CoachMode.WARN:
        if held := _held_back(state, visitor, bets, words):
            return held
    elif words:
        state = state.telling(visitor, CoachWords(words, False, game.table.rounds_played + 1))
    game = game.change(seating.sit_in, screen)
    return replace(state, game=game, pace=state.pace.with_ready(game.table, screen, sits_out))


def _leave_the_shoe(state: State, visitor: Visitor) -> State:
    game, table = state.game, state.game.table
    table.check_between_rounds("leave for a fresh shoe")
    mode, plan = game.preferences().coach, game.plan()
    words = words_on_leaving(bets_at(table, plan, HOST) if table.shoe.seen else [], plan, mode)
    if mode is CoachMode.WARN and (held := _held_back(state, visitor, "leaving", words)):
        return held
    review = CoachWords("" if mode is CoachMode.WARN else words, held_back=False)
    return state.with_game(game.fresh_shoe()).telling(visitor, review)


def _held_back(state: State, visitor: Visitor, choice: object, warning: str) -> State | None:
    """None if there is no warning, or if this very choice has already had it."""
    warned_of = state.game.table.version, choice
    if not warning or visitor.warned_of == warned_of:
        return None
    state = state.with_visitor(visitor._replace(warned_of=warned_of))
    return state.telling(visitor, CoachWords(warning, held_back=True))


def _preferences_in(command: protocol.Prefer) -> dict[str, Any]:
    asked = {name: getattr(command, name, None) for name in vars(Preferences())}
    changes: dict[str, Any] = {name: value for name, value in asked.items() if value is not None}
    if command.bet_step is not None:
        changes["bet_step"] = parse_bet(command.bet_step)
    if command.count_system is not None:
        changes["count_system"] = parse_system(command.count_system).name
    if command.countdown_pace not in (None, *CHOICES["countdown_pace"]):
        raise CutcardError(f"{quoted(command.countdown_pace)} is not one of the paces.")
    return changes


def _join(game: Game, visitor: Visitor, typed: str) -> Game:
    if (presence := visitor.presence(game.table)) is Presence.REMOVED:
        raise CutcardError("You cannot take a seat until the host lets you back in.")
    if presence is not Presence.WATCHING:
        raise CutcardError("You already have a seat.")
    is_known = visitor.screen != WATCHERS
    name = visitor.screen if is_known else game.admission.claim(game.table, typed)
    if name in game.table.screens:
        game = game.change(seating.stay, name)
    else:
        game = game.change(seating.sit, name, Kind.GUEST)
    return game.with_admission(game.admission.with_guest(visitor.credentials.device, name))
