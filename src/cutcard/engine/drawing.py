"""Moving one card from the shoe to the table."""

from dataclasses import replace

from cutcard.engine.cards import Card
from cutcard.engine.round import Round, Turn
from cutcard.engine.shoe import Shoe
from cutcard.engine.steps import EventKind, EventLog


class OutOfCardsError(Exception):
    """Neither the shoe nor the tray has a card left. `round` is how far the round got."""

    def __init__(self, round: Round) -> None:
        self.round = round


def card_to_hand(round: Round, at: Turn, log: EventLog) -> Round:
    card, shoe = _draw(round, log)
    seats = round.seats_with(at, round.hand(at).take(card))
    dealt = round.with_cards(shoe, seats, round.dealer, round.hole)
    return log.add(EventKind.CARD, dealt, at, card)


def card_to_dealer(round: Round, log: EventLog) -> Round:
    card, shoe = _draw(round, log)
    dealt = round.with_cards(shoe, round.seats, round.dealer.take(card), round.hole)
    return log.add(EventKind.CARD, dealt, card=card)


def card_face_down(round: Round, log: EventLog) -> Round:
    card, shoe = _draw(round, log)
    return log.add(EventKind.HOLE_CARD, round.with_cards(shoe, round.seats, round.dealer, card))


def turn_hole_card(round: Round, log: EventLog) -> Round:
    if (card := round.hole) is None:
        return round
    turned = round.with_cards(round.shoe, round.seats, round.dealer.take(card), None)
    return log.add(EventKind.REVEAL, turned, card=card)


def _draw(round: Round, log: EventLog) -> tuple[Card, Shoe]:
    """The next card and the shoe without it. An empty shoe is refilled from the discards."""
    if round.shoe.cards:
        return round.shoe.draw()
    if not round.shoe.discards:
        raise OutOfCardsError(round)
    return log.add(EventKind.REFILL, replace(round, shoe=round.shoe.refilled())).shoe.draw()
