"""Telling people of what has changed for them without their asking."""

from dataclasses import replace

from cutcard.engine.money import money
from cutcard.engine.side_bets.offers import SIDE_GAMES
from cutcard.session import protocol
from cutcard.session.events import Notice
from cutcard.session.state import State
from cutcard.session.visitor import Visitor
from cutcard.table.preferences import HOST
from cutcard.table.stakes import MAIN_BET, changes_told
from cutcard.table.table import Table
from cutcard.text.rule_names import brief_tokens

NEAR_ENOUGH = 0.1  # of a plan's bankroll
WELCOME = Notice("New to blackjack?", "course", ("Teach me", "start_practice"))

_SETS_THE_BET = (
    protocol.SetBet, protocol.StepBet, protocol.Practise, protocol.TakePlansBankroll,
)  # fmt: skip
_SETS_SIDE_BETS = (protocol.AddSideChip, protocol.SetSideBet, protocol.TakeBackSideBets)
_SIDE_TITLES = [game.title for game in SIDE_GAMES.values()]


def telling_of_changes(state: State, before: Table, sender: str, command: object) -> State:
    """Tells each screen of any change to its next round that it did not ask for."""
    table = state.game.table
    if table is before or isinstance(command, protocol.Versioned | protocol.BuyIn):
        return state
    if (rules := table.rules_to_come) != before.rules_to_come:
        for screen in state.present - {HOST}:
            notice = Notice(f"The host has changed the rules to {brief_tokens(rules)}.", "rules")
            state = state.telling_screen(screen, notice)
    asked_for = [MAIN_BET] if isinstance(command, _SETS_THE_BET) else []
    asked_for += _SIDE_TITLES if isinstance(command, _SETS_SIDE_BETS) else []
    has_new_terms = (table.limits, table.side_bets) != (before.limits, before.side_bets)
    for screen in table.screens & (state.present if has_new_terms else {sender}):
        if changes := changes_told(before, table, screen, asked_for if screen == sender else ()):
            words = f"{_cause(before, table)} {changes}".strip()
            state = state.telling_screen(screen, Notice(words, "bets"))
    return state


def _cause(before: Table, table: Table) -> str:
    if table.limits != before.limits:
        return f"The limits are now {table.limits}." if table.limits else "The limits are lifted."
    if table.side_bets != before.side_bets:
        return "The side bets on offer have changed."
    return "A side bet is kept within the main bet and the bankroll." if table.side_bets else ""


def offering_bankroll(state: State) -> State:
    """Offers the host the bankroll of a plan that they have just taken up."""
    game, table = state.game, state.game.table
    if not (game.offers_bankroll and HOST in state.present) or table.play:
        return state
    state = state.with_game(replace(game, offers_bankroll=False))
    own, planned = table.players[table.players_at(HOST)[0]].bankroll, table.usual_buy_in
    if not planned or abs(own - planned) <= NEAR_ENOUGH * planned:
        return state.telling_screen(HOST, Notice("", "bankroll"))  # in place of an earlier offer
    words = f"Your plan is for a bankroll of {money(planned)}."
    offer = f"Play with {money(planned)}", "plans_bankroll"
    return state.telling_screen(HOST, Notice(words, "bankroll", offer))


def offering_the_course(state: State, visitor: Visitor) -> State:
    """Once, to someone who has never played."""
    game, table = state.game, state.game.table
    is_new = not (table.rounds_played or table.play or game.profile().was_offered_the_course)
    if not (is_new and visitor.screen == HOST and state.hosting.is_saved) or state.cannot_save:
        return state
    state = replace(state, game=game.having_offered_the_course(), offers_the_course=True)
    return state.telling(visitor, WELCOME)


def withdrawing_the_offer(state: State) -> State:
    if not state.offers_the_course:
        return state
    return replace(state, offers_the_course=False).telling_screen(HOST, Notice("", WELCOME.topic))
