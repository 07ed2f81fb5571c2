"""A kept round, decision by decision."""

from collections.abc import Sequence
from typing import NamedTuple

from cutcard.engine.actions import Action, move_name
from cutcard.engine.errors import CutcardError
from cutcard.engine.money import money
from cutcard.engine.play import act, deal
from cutcard.engine.round import Seat
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import is_even_money
from cutcard.engine.shoe import Shoe
from cutcard.engine.view import View, view, view_shoe
from cutcard.engine.wagers import INSURANCE, Wager
from cutcard.store.faults import DamagedRoundError
from cutcard.table.record import Move, RoundRecord


class Decision(NamedTuple):
    number: int  # among the round's moves, from 0
    view: View  # before it
    move: Move


def decisions(record: RoundRecord) -> list[Decision]:
    # Cards past the end of the shoe came from the discards.
    cards, left, made = record.cards, record.cards_left, []
    try:
        shoe = Shoe(cards[:left], discards=cards[left:], seen=record.seen)
        stakes = [{wager.terms: wager.bet for wager in seat.side_bets} for seat in record.seats]
        round = deal(
            record.rules, shoe, [seat.bet for seat in record.seats], side_bets=stakes
        ).round
        for number, move in enumerate(record.moves):
            if round.turn is None or round.turn.seat != move.seat:
                raise DamagedRoundError(record.number)
            made.append(Decision(number, view(round), move))
            round = act(round, move.action).round
    except CutcardError as error:
        raise DamagedRoundError(record.number) from error
    return made


def replay_steps(record: RoundRecord) -> list[tuple[View, str]]:
    """The view before each move with the move made, and then the result as it was stored."""
    steps = [(before, _move_words(before, move)) for _, before, move in decisions(record)]
    nets = (_seat_result(record.seats, number) for number in range(len(record.seats)))
    return [*steps, (record.view(view_shoe(Shoe(()))), f"Result: {', '.join(nets)}.")]


def wager_title(wager: Wager, seat: Seat, rules: Rules) -> str:
    if wager.name != INSURANCE:
        return wager.terms.game.title
    return "Insurance, for even money" if is_even_money(seat, rules) else "Insurance"


def seat_name(seats: Sequence[Seat], number: int) -> str:
    """The player's name, with the seat where one person has several."""
    owners = [seat.bet.owner for seat in seats]
    return owners[number] + (f" at seat {number + 1}" if owners.count(owners[number]) > 1 else "")


def _seat_result(seats: Sequence[Seat], number: int) -> str:
    seat = seats[number]
    words = f"{seat_name(seats, number)} {money(seat.net or 0, signed=True)}"
    side_net = money(sum(wager.net or 0 for wager in seat.side_bets), signed=True)
    return f"{words} (side bets {side_net})" if seat.side_bets else words


def _move_words(view: View, move: Move) -> str:
    seat = view.seats[move.seat]
    is_even = move.action is Action.INSURE and is_even_money(seat, view.rules)
    how = "was away: had" if move.was_away else "chose"
    deed = (
        "take even money"
        if is_even
        else move_name(move.action, bool(view.hand and view.hand.doubled))
    )
    return f"{seat_name(view.seats, move.seat)} {how} to {deed}."
