"""The mistakes that the casino test's dealer makes, which are all in the house's favour."""

from dataclasses import replace
from random import Random

from cutcard.engine.hands import Hand, Outcome
from cutcard.engine.money import DOLLAR, money
from cutcard.table.preferences import HOST
from cutcard.table.table import Table


def paid_wrongly(table: Table, rng: Random) -> Table:
    """The table with the learner's first seat paid too little, if it can plausibly be."""
    assert table.last, "a round has just ended"
    name, seats = table.players_at(HOST)[0], [*table.last.seats]
    own = [at for at, seat in enumerate(seats) if seat.bet.owner == name]
    if not own or (seat := seats[own[0]]).wagers or seat.hands[1:]:
        return table
    seats[own[0]] = replace(seat, hands=(_misread(seat.hands[0], rng),))
    table = replace(table, last=replace(table.last, seats=tuple(seats)))
    return paid(table, (seats[own[0]].net or 0) - (seat.net or 0))


def owed_after(right: Table, wrong: Table) -> int:
    name = right.players_at(HOST)[0]
    return right.players[name].bankroll - wrong.players[name].bankroll


def payout_words(right: Table, owed: int) -> str:
    assert right.last, "a round has just ended"
    name = right.players_at(HOST)[0]
    hand = next(seat for seat in right.last.seats if seat.bet.owner == name).hands[0]
    return (
        f"With {hand.value} against the dealer's {right.last.dealer.value}, on a bet of "
        f"{money(hand.bet or hand.free_bet)}, you were paid {money(owed)} too little."
    )


def paid(table: Table, cents: int) -> Table:
    player = table.players[table.players_at(HOST)[0]]
    return table.with_player(replace(player, bankroll=player.bankroll + cents))


def _misread(hand: Hand, rng: Random) -> Hand:
    if hand.outcome is Outcome.PUSH:
        return replace(hand, outcome=Outcome.LOSE, net=-hand.bet)
    if (net := hand.net or 0) <= 0:
        return hand
    if net > hand.bet > 0:  # a blackjack or a bonus, at even money
        return replace(hand, net=hand.bet)
    if rng.randrange(2):
        return replace(hand, outcome=Outcome.PUSH, net=0)
    return replace(hand, net=max(net * 3 // 4 // DOLLAR * DOLLAR, net // 2))
