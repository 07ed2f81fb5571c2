"""The players' stage: the deal, the offers, the peek, and each hand in turn."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from cutcard.engine.actions import Action, parse_action
from cutcard.engine.bets import check_bet, check_side_stake
from cutcard.engine.dealer import void
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks, legal_actions, why_not
from cutcard.engine.round import MOST_SEATS, Bet, Round, Seat, Stage, Turn, check_round
from cutcard.engine.rules import Rules, as_rules
from cutcard.engine.shoe import Shoe
from cutcard.engine.side_bets.paying import after_the_deal
from cutcard.engine.steps import (
    EventKind,
    OutOfCardsError,
    Step,
    card_face_down,
    card_to_dealer,
    card_to_hand,
)
from cutcard.engine.text.money import money
from cutcard.engine.text.side_bets import as_side_bet, in_order
from cutcard.engine.wagers import INSURANCE, Wager

# Cents for each side bet, such as {"pairs": 500}: the same for every seat, or one for each.
SideStakes = Mapping[Any, int] | Sequence[Mapping[Any, int]]


def deal(
    rules: Rules | str, shoe: Shoe, bets: Sequence[Bet | int], *, side_bets: SideStakes = ()
) -> Step:
    """Start a round from a shuffled shoe, with one bet a seat, in cents."""
    round = _take_bets(as_rules(rules), shoe, bets, side_bets)
    step = Step(round)
    try:
        step = _card_to_each_seat(card_to_dealer(_card_to_each_seat(step)))
        if round.rules.hole_card.is_dealt:
            step = card_face_down(step)
    except OutOfCardsError as dry:
        return void(_pay_side_bets(dry.step))
    return _offer(_pay_side_bets(step), first_seat=0)


def act(round: Round, action: Action | str) -> Step:
    """Make a move for the hand whose turn it is."""
    check_round(round)
    action, turn = parse_action(action), round.turn
    if (reason := why_not(round, action)) or turn is None:
        raise CutcardError(f"Cannot {action}. {reason}")
    moved = _with_move(replace(round, turn=None), turn, action)
    step = Step(round).then(EventKind.MOVE, moved, at=turn, action=action)
    try:
        if round.offering:
            return _offer(step, first_seat=turn.seat + 1)
        if action in (Action.HIT, Action.DOUBLE):
            step = card_to_hand(step, turn)
        return _next_decision(step, turn)
    except OutOfCardsError as dry:
        return void(dry.step)


def _take_bets(rules: Rules, shoe: Shoe, bets: Sequence[Bet | int], side_bets: SideStakes) -> Round:
    if not isinstance(shoe, Shoe):
        raise CutcardError(
            f"Deal from a Shoe, such as `shuffle(rules)`, not a {type(shoe).__name__}."
        )
    is_one = isinstance(bets, Bet | str | Mapping) or getattr(bets, "ndim", None) == 0  # NumPy's
    if is_one or not isinstance(bets, Collection):
        bets = [cast(Bet | int, bets)]
    if not 1 <= len(bets) <= MOST_SEATS:
        raise CutcardError(f"A round has 1 to {MOST_SEATS} seats, not {len(bets)}.")
    given = (bet if isinstance(bet, Bet) else Bet(bet) for bet in bets)
    placed = [bet._replace(cents=check_bet(bet.cents)) for bet in given]
    round = Round(rules, shoe, tuple(map(_seat, placed, _for_each_seat(side_bets, len(placed)))))
    for seat in round.seats:
        if not round.can_afford(seat, 0):
            raise CutcardError(
                f"That is more than the bankroll of {money(seat.bet.bankroll or 0)}."
            )
    return round


def _for_each_seat(side_bets: SideStakes, seats: int) -> Sequence[Mapping[Any, int]]:
    if isinstance(side_bets, Mapping) or not side_bets:
        return [side_bets if isinstance(side_bets, Mapping) else {}] * seats
    is_one_each = isinstance(side_bets, Sequence) and len(side_bets) == seats
    if not (is_one_each and all(isinstance(stakes, Mapping) for stakes in side_bets)):
        raise CutcardError("Side bets are like {'pairs': 500}, or a list with that for each seat.")
    return side_bets


def _seat(bet: Bet, stakes: Mapping[Any, int]) -> Seat:
    named = [as_side_bet(given) for given in stakes]
    cents = dict(zip(named, stakes.values(), strict=True))
    wagers = (
        Wager(terms.name, check_side_stake(terms.name, cents[terms], bet.cents), terms.pays)
        for terms in in_order(named)
    )
    return Seat(bet, (Hand(bet=bet.cents),), tuple(wagers))


def _pay_side_bets(step: Step) -> Step:
    round = step.round
    for index, seat in enumerate(round.seats):
        if seat.wagers and len(cards := seat.hands[0].cards) == 2:
            wagers = (after_the_deal(wager, cards, round.upcard) for wager in seat.wagers)
            round = round.with_seat(index, replace(seat, wagers=tuple(wagers)))
    return step if round is step.round else step.then(EventKind.SIDE_BETS, round)


def _card_to_each_seat(step: Step) -> Step:
    for seat in range(len(step.round.seats)):
        step = card_to_hand(step, Turn(seat, 0))
    return step


def _with_move(round: Round, turn: Turn, action: Action) -> Round:
    """The move itself, before any card that it calls for."""
    seat, hand = round.seats[turn.seat], round.hand(turn)
    match action:
        case Action.HIT | Action.DECLINE:
            return round
        case Action.STAND:
            return round.with_hands(turn, replace(hand, stood=True))
        case Action.DOUBLE:
            return round.with_hands(turn, replace(hand, bet=2 * hand.bet, doubled=True))
        case Action.SPLIT:
            halves = (Hand((card,), hand.bet, from_split=True) for card in hand.cards)
            return round.with_hands(turn, *halves)
        case Action.SURRENDER:
            return round.with_hands(turn, replace(hand, surrendered=True))
        case Action.INSURE:
            wagers = (Wager(INSURANCE, seat.insurance_price), *seat.wagers)
            return round.with_seat(turn.seat, replace(seat, wagers=wagers))


def _offer(step: Step, first_seat: int) -> Step:
    """Stop at the next seat with a question to answer, or else go on to the peek."""
    for seat in range(first_seat, len(step.round.seats)):
        if asked := _waiting_on(step, Turn(seat, 0)):
            return asked
    return _peek(step.quietly(replace(step.round, offering=False)))


def _peek(step: Step) -> Step:
    round = step.round
    if round.hole and dealer_peeks(round.upcard, round.rules):
        if round.dealer.take(round.hole).is_blackjack:
            return step.quietly(replace(round, stage=Stage.DEALER))
        step = step.then(EventKind.PEEK, round)
    return _next_decision(step, Turn(0, 0))


def _next_decision(step: Step, start: Turn) -> Step:
    """Stop at the next hand with a choice to make, or else hand over to the dealer."""
    for index, seat in enumerate(step.round.seats):
        for turn in (Turn(index, hand) for hand in range(len(seat.hands))):
            if turn < start:
                continue
            if len(step.round.hand(turn).cards) == 1:  # a split hand, whose turn has come
                step = card_to_hand(step, turn)
            if asked := _waiting_on(step, turn):
                return asked
    return step.quietly(replace(step.round, stage=Stage.DEALER))


def _waiting_on(step: Step, turn: Turn) -> Step | None:
    """The step paused at this hand, unless all it could do is stand or decline."""
    round = replace(step.round, turn=turn)
    return step.quietly(round) if len(legal_actions(round)) > 1 else None
