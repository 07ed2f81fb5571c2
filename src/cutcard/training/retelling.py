"""A kept round, decision by decision."""

from typing import NamedTuple

from cutcard.engine.money import money
from cutcard.engine.play import act, deal
from cutcard.engine.shoe import Shoe
from cutcard.engine.view import View, view, view_shoe
from cutcard.game.history import decoding_round
from cutcard.game.record import Move, RoundRecord


class Decision(NamedTuple):
    number: int  # among the round's moves, from 0
    view: View  # before it
    move: Move


def decisions(record: RoundRecord) -> list[Decision]:
    # Cards past the end of the shoe came from the discards.
    cards, left, made = record.cards, record.cards_left, []
    with decoding_round(record.number):
        shoe = Shoe(cards[:left], discards=cards[left:], seen=record.seen)
        round = deal(record.rules, shoe, [seat.bet for seat in record.seats]).round
        for number, move in enumerate(record.moves):
            made.append(Decision(number, view(round), move))
            round = act(round, move.action).round
    return made


def retell(record: RoundRecord) -> list[tuple[View, str]]:
    """The view before each move with the move made, and then the result as it was stored."""
    steps = [(before, _move_words(record, move)) for _, before, move in decisions(record)]
    nets = (f"{seat.bet.owner} {money(seat.net or 0, signed=True)}" for seat in record.seats)
    return [*steps, (record.view(view_shoe(Shoe(()))), f"Result: {', '.join(nets)}.")]


def _move_words(record: RoundRecord, move: Move) -> str:
    how = "was away: had" if move.was_away else "chose"
    return f"{record.seats[move.seat].bet.owner} {how} to {move.action}."
