"""The dealer's stage: finish the house's hand, settle, and clear the table."""

from random import Random

from cutcard.engine.changing import changed
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand, Qualifier
from cutcard.engine.round import Round, Seat, Stage, check_round
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import outcome_before_dealer_draws, refund, settle
from cutcard.engine.shoe import Shoe, discard, shuffle
from cutcard.engine.steps import (
    EventKind,
    OutOfCardsError,
    Step,
    begin,
    card_to_dealer,
    turn_hole_card,
)


def dealer_draws(hand: Hand, rules: Rules) -> bool:
    """Whether the house must take another card."""
    total, qualifier = hand.value
    if len(hand.cards) == rules.max_cards:
        return False
    return total < 17 or (total == 17 and qualifier is Qualifier.SOFT and rules.hits_soft_17)


def play_dealer(round: Round, *, events: bool = True) -> Step:
    """Play the dealer's hand and settle every bet."""
    check_round(round)
    if round.stage is not Stage.DEALER:
        raise CutcardError(f"The dealer plays in the dealer stage, and this is {round.stage}.")
    step = turn_hole_card(begin(round, events))
    try:
        if not round.rules.hole_card.is_dealt and _second_card_matters(round):
            step = card_to_dealer(step)
        total_matters = _total_matters(round)
        while total_matters and dealer_draws(step.round.dealer, round.rules):
            step = card_to_dealer(step)
    except OutOfCardsError as dry:
        return void(dry.step)
    return _finish(step, [settle(seat, step.round.dealer, round.rules) for seat in round.seats])


def with_dealer(step: Step) -> Step:
    """The step, followed by the dealer's play if that is all that is left."""
    if step.round.stage is not Stage.DEALER:
        return step
    round, events = play_dealer(step.round)
    return Step(round, step.events + events)


def void(step: Step) -> Step:
    """End a round that has run out of cards. Every bet that is still open goes back."""
    return _finish(turn_hole_card(step), [refund(seat) for seat in step.round.seats])


def next_shoe(round: Round, rng: Random | None = None) -> Shoe:
    """The shoe for the round after this one: a fresh shuffle, once the cut card is out."""
    check_round(round)
    if round.stage is not Stage.DONE:
        raise CutcardError("The round must be finished before its cards are cleared.")
    if round.shoe.cut_card_is_out:
        return shuffle(round.rules, rng)
    return discard(round.shoe, round.face_up, rng)


def _second_card_matters(round: Round) -> bool:
    if round.rules.hole_card is not HoleCard.NONE or round.rules.play_out:
        return True
    is_awaited = any(wager.net is None for seat in round.seats for wager in seat.wagers)
    return is_awaited or not all(hand.is_bust for hand in round.hands)


def _total_matters(round: Round) -> bool:
    known = (outcome_before_dealer_draws(hand, False, round.rules) for hand in round.hands)
    return round.rules.play_out or not all(known)


def _finish(step: Step, seats: list[Seat]) -> Step:
    done = changed(step.round, seats=tuple(seats), stage=Stage.DONE, turn=None)
    return step.then(EventKind.SETTLE, done)
