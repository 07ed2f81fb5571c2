"""A table's rounds, one after another: deal, move, pay, and get the next shoe ready."""

from collections.abc import Collection
from dataclasses import replace
from random import Random
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.dealer import next_shoe, with_dealer
from cutcard.engine.errors import CutcardError
from cutcard.engine.play import act, deal
from cutcard.engine.round import Bet, Stage
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import shuffle
from cutcard.engine.steps import Event
from cutcard.table.betting import buy_in, opening_bets
from cutcard.table.players import DEFAULT_NAME
from cutcard.table.preferences import HOST
from cutcard.table.record import Move, RoundRecord
from cutcard.table.seating import seat_locals, with_a_stand_in
from cutcard.table.side_betting import opening_stakes, with_stakes
from cutcard.table.table import OpenRound, Table


class Advance(NamedTuple):
    table: Table
    events: tuple[Event, ...]


def start_round(table: Table, rng: Random, passing: Collection[str] = ()) -> Advance:
    """`passing` screens sit this round out."""
    table.check_between_rounds("deal again")
    table = with_a_stand_in(table, passing)
    for place in table.places_at(None):
        if table.is_broke(place.player):
            table = buy_in(table, place.player)
    playing = {
        place.number
        for place in table.places
        if not (place.sitting_out or table.screen_of(place) in passing)
    }
    opening = opening_bets(table)
    betting = {n: cents for n, cents in opening.items() if cents and n in playing}
    stakes = opening_stakes(table, opening)
    if not betting:
        raise CutcardError("There is no bet on the table. A player who is broke can buy in again.")
    bets = []
    for number, cents in betting.items():
        place = table.place(number)
        table = with_stakes(table.with_place(replace(place, bet=cents)), number, stakes[number])
        bets.append(Bet(cents, place.player, table.players[place.player].bankroll))
    seen = len(table.shoe.seen)
    table = replace(table, round_starts=(*table.round_starts, seen) if seen else (0,))
    side_bets = [stakes[number] for number in betting]
    round, events = with_dealer(deal(table.rules, table.shoe, bets, side_bets=side_bets))
    table = replace(table, places_at_deal=table.places_given)
    return Advance(_advance(table, OpenRound(round, tuple(betting)), rng), events)


def make_move(table: Table, action: Action, rng: Random) -> Advance:
    play = table.play
    if play is None or play.round.turn is None:
        raise CutcardError(f"Cannot {action}. Deal a new hand first.")
    round, events = with_dealer(act(play.round, action))
    seat = play.round.turn.seat
    moves = (*play.moves, Move(seat, action, table.place(play.places[seat]).sitting_out))
    return Advance(_advance(table, OpenRound(round, play.places, moves), rng), events)


def fresh_shoe(table: Table, rng: Random) -> Table:
    """A newly shuffled shoe, as after a walk to another table."""
    table.check_between_rounds("leave for a fresh shoe")
    return replace(table, shoe=shuffle(table.rules, rng), last=None, version=table.version + 1)


def change_rules(table: Table, rules: Rules, rng: Random) -> Table:
    """New rules start with a fresh shoe, and wait for a round in progress to end."""
    if rules == table.rules:
        return replace(table, next_rules=None)
    if table.play:
        return replace(table, next_rules=rules)
    shoe = shuffle(rules, rng)
    return replace(table, rules=rules, next_rules=None, shoe=shoe, version=table.version + 1)


def _advance(table: Table, play: OpenRound, rng: Random) -> Table:
    table = replace(table, version=table.version + 1)
    if play.round.stage is not Stage.DONE:
        return replace(table, play=play)
    for seat in play.round.seats:
        player = table.players[seat.bet.owner]
        table = table.with_player(replace(player, bankroll=player.bankroll + (seat.net or 0)))
    table = replace(table, play=None, last=_record(table, play), shoe=next_shoe(play.round, rng))
    staying = tuple(place for place in table.places if not place.leaving)
    table = replace(table, places=staying, rounds_played=table.rounds_played + 1)
    return change_rules(table, table.rules_to_come, rng)


def _record(table: Table, play: OpenRound) -> RoundRecord:
    shoe, round = table.shoe, play.round
    return RoundRecord(
        number=table.rounds_played + 1,
        rules=round.rules,
        seen=tuple(sorted(shoe.seen)),
        cards_left=len(shoe.cards),
        cards=(shoe.cards + shoe.discards)[: len(round.face_up)],
        moves=play.moves,
        places=play.places,
        seats=round.seats,
        dealer=round.dealer,
    )


def fresh_table(old: Table, rng: Random) -> Table:
    """A table with the same terms and the host's players, but new bankrolls and no past."""
    rules = old.rules_to_come
    table = replace(
        old, rules=rules, shoe=shuffle(rules, rng), players={}, places=(), next_rules=None,
        play=None, rounds_played=0, last=None, round_starts=(), version=old.version + 1,
    )  # fmt: skip
    return seat_locals(table, [place.player for place in old.places_at(HOST)] or [DEFAULT_NAME])
