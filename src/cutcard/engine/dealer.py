"""The dealer's stage: finish the house's hand, settle, and clear the table."""

from random import Random

from cutcard.engine.drawing import OutOfCardsError, card_to_dealer, turn_hole_card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand, Qualifier
from cutcard.engine.round import Round, Seat, Stage, check_round
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import outcome_before_dealer_draws, refund, settle
from cutcard.engine.shoe import Shoe, discard, shuffle
from cutcard.engine.steps import EventKind, EventLog, Step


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
    log, rules = EventLog(events), round.rules
    round = turn_hole_card(round, log)
    try:
        if not rules.hole_card.is_dealt and _second_card_matters(round):
            round = card_to_dealer(round, log)
        total_matters = _total_matters(round)
        while total_matters and dealer_draws(round.dealer, rules):
            round = card_to_dealer(round, log)
    except OutOfCardsError as dry:
        return void(dry.round, log)
    return _finish(round, [settle(seat, round.dealer, rules) for seat in round.seats], log)


def with_dealer(step: Step) -> Step:
    """The step, followed by the dealer's play if that is all that is left."""
    if step.round.stage is not Stage.DEALER:
        return step
    round, events = play_dealer(step.round)
    return Step(round, step.events + events)


def void(round: Round, log: EventLog) -> Step:
    """End a round that has run out of cards. Every bet that is still open goes back."""
    return _finish(turn_hole_card(round, log), [refund(seat) for seat in round.seats], log)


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


def _finish(round: Round, seats: list[Seat], log: EventLog) -> Step:
    done = Round(round.rules, round.shoe, tuple(seats), round.dealer, None, Stage.DONE, False)
    return log.step_to(log.add(EventKind.SETTLE, done))
