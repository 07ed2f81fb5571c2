"""A kept round, decision by decision."""

from collections.abc import Iterator
from typing import NamedTuple

from cutcard.engine.money import money
from cutcard.engine.play import act, deal
from cutcard.engine.shoe import Shoe
from cutcard.engine.view import View, view, view_shoe
from cutcard.game.record import Move, RoundRecord


class Decision(NamedTuple):
    number: int  # among the round's moves, from 0
    view: View  # before it
    move: Move


def decisions(record: RoundRecord) -> Iterator[Decision]:
    # Cards past the end of the shoe came from the discards.
    cards, left = record.cards, record.cards_left
    shoe = Shoe(cards[:left], discards=cards[left:], seen=record.seen)
    round = deal(record.rules, shoe, [seat.bet for seat in record.seats]).round
    for number, move in enumerate(record.moves):
        yield Decision(number, view(round), move)
        round = act(round, move.action).round


def retell(record: RoundRecord) -> list[tuple[View, str]]:
    """The view before each move with the move made, and then the result as it was stored."""
    steps = [
        (
            before,
            f"{record.seats[seat].bet.owner} {'was away: had' if away else 'chose'} to {action}.",
        )
        for _, before, (seat, action, away) in decisions(record)
    ]
    nets = (f"{seat.bet.owner} {money(seat.net or 0, signed=True)}" for seat in record.seats)
    return [*steps, (record.view(view_shoe(Shoe(()))), f"Result: {', '.join(nets)}.")]
