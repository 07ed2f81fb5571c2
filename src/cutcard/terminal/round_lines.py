"""A round as lines of text, one for each hand."""

from collections.abc import Iterator

from cutcard.engine.actions import move_name
from cutcard.engine.errors import listed
from cutcard.engine.money import money
from cutcard.engine.round import Turn
from cutcard.engine.settlement import insurance_net, took_even_money
from cutcard.engine.view import View
from cutcard.learning.report.replay import seat_name
from cutcard.text.cards import spell
from cutcard.text.hand_words import bonus_won, dealer_total, outcome_word, stake_words


def round_lines(view: View) -> Iterator[str]:
    value = f"  ({dealer_total(view)})" if view.dealer_value else ""
    yield f"Dealer  {' '.join(str(card or '??') for card in view.dealer_cards)}{value}"
    for number, seat in enumerate(view.seats):
        for index, hand in enumerate(seat.hands):
            label = (
                ""
                if index
                else seat_name(view.seats, number)
                if seat.bet.owner
                else f"Seat {number + 1}"
            )
            line = f"{label:6}  {spell(hand.cards)}  ({hand.value})  bet {stake_words(hand)}"
            if hand.outcome:
                line += f"  {outcome_word(hand)} {money(hand.net or 0, signed=True)}"
                if bonus := bonus_won(hand, view.rules):
                    line += f"  {bonus.name} pays {bonus.pays}"
            elif view.turn == Turn(number, index):
                line += f"  <- {listed(move_name(move, hand.doubled) for move in view.legal)}?"
            yield line
        if seat.insurance:
            purpose = ", for even money" if took_even_money(seat, view.rules) else ""
            result = "" if seat.net is None else f"  {money(insurance_net(seat), signed=True)}"
            yield f"        insurance {money(seat.insurance)}{purpose}{result}"
        for wager in seat.side_bets:
            result = "waits" if wager.net is None else money(wager.net, signed=True)
            yield f"        {wager.name} {money(wager.bet)}  {wager.hit or 'no win'} {result}"
        if seat.net is not None and (seat.wagers or len(seat.hands) > 1):
            yield f"        net {money(seat.net, signed=True)}"
