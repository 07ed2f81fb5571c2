"""The players' stage: the deal, the offers, the peek, and each hand in turn."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast

from cutcard.engine.actions import Action, parse_action
from cutcard.engine.arguments import check_in_order
from cutcard.engine.bets import check_bet, check_side_stake
from cutcard.engine.changing import changed
from cutcard.engine.dealer import void
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks, has_a_choice, why_not
from cutcard.engine.round import MOST_SEATS, Bet, Round, Seat, Stage, Turn, check_round
from cutcard.engine.rules import Rules, as_rules
from cutcard.engine.shoe import Shoe
from cutcard.engine.side_bets.paying import after_the_deal
from cutcard.engine.steps import (
    EventKind,
    OutOfCardsError,
    Step,
    begin,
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
    rules: Rules | str,
    shoe: Shoe,
    bets: Sequence[Bet | int],
    *,
    side_bets: SideStakes = (),
    events: bool = True,
) -> Step:
    """Start a round from a shuffled shoe, with one bet a seat, in cents."""
    round = _take_bets(as_rules(rules), shoe, bets, side_bets)
    step = begin(round, events)
    try:
        step = _card_to_each_seat(card_to_dealer(_card_to_each_seat(step)))
        if round.rules.hole_card.is_dealt:
            step = card_face_down(step)
    except OutOfCardsError as dry:
        return void(_pay_side_bets(dry.step))
    return _offer(_pay_side_bets(step), first_seat=0)


def act(round: Round, action: Action | str, *, events: bool = True) -> Step:
    """Make a move for the hand whose turn it is."""
    check_round(round)
    action, turn = parse_action(action), round.turn
    if (reason := why_not(round, action)) or turn is None:
        raise CutcardError(f"Cannot {action}. {reason}")
    moved = _with_move(changed(round, turn=None), turn, action)
    step = begin(round, events).then(EventKind.MOVE, moved, at=turn, action=action)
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
    if not isinstance(bets, list):
        check_in_order(bets, "Bets")
        bets = [cast(Bet | int, bets)] if _is_one_bet(bets) else bets
    if not 1 <= len(bets) <= MOST_SEATS:
        raise CutcardError(f"A round has 1 to {MOST_SEATS} seats, not {len(bets)}.")
    round = Round(rules, shoe, tuple(map(_seat, bets, _for_each_seat(side_bets, len(bets)))))
    for seat in round.seats:
        if not round.can_afford(seat, 0):
            raise CutcardError(
                f"That is more than the bankroll of {money(seat.bet.bankroll or 0)}."
            )
    return round


def _is_one_bet(bets: object) -> bool:
    is_one = isinstance(bets, Bet | str) or getattr(bets, "ndim", None) == 0  # NumPy's
    return is_one or not isinstance(bets, Collection)


def _for_each_seat(side_bets: SideStakes, seats: int) -> Sequence[Mapping[Any, int]]:
    if side_bets is None or (type(side_bets) in (tuple, list) and not side_bets):
        return [{}] * seats
    if isinstance(side_bets, Mapping):
        return [side_bets] * seats
    is_one_each = isinstance(side_bets, Sequence) and len(side_bets) == seats
    if not (is_one_each and all(isinstance(stakes, Mapping) for stakes in side_bets)):
        raise CutcardError("Side bets are like {'pairs': 500}, or a list with that for each seat.")
    return side_bets


def _seat(given: Bet | int, stakes: Mapping[Any, int]) -> Seat:
    cents, owner, bankroll = given if isinstance(given, Bet) else Bet(given)
    bet = Bet(check_bet(cents), owner, bankroll)
    return Seat(bet, (Hand(bet=bet.cents),), _side_wagers(stakes, bet.cents) if stakes else ())


def _side_wagers(stakes: Mapping[Any, int], main_bet: int) -> tuple[Wager, ...]:
    named = [as_side_bet(given) for given in stakes]
    cents = dict(zip(named, stakes.values(), strict=True))
    return tuple(
        Wager(terms.name, check_side_stake(terms.name, cents[terms], main_bet), terms.pays)
        for terms in in_order(named)
    )


def _pay_side_bets(step: Step) -> Step:
    round = step.round
    for index, seat in enumerate(round.seats):
        if seat.wagers and len(cards := seat.hands[0].cards) == 2:
            wagers = (after_the_deal(wager, cards, round.upcard) for wager in seat.wagers)
            round = round.with_seat(index, changed(seat, wagers=tuple(wagers)))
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
            return round.with_hands(turn, changed(hand, stood=True))
        case Action.DOUBLE:
            return round.with_hands(turn, changed(hand, bet=2 * hand.bet, doubled=True))
        case Action.SPLIT:
            halves = (Hand((card,), hand.bet, from_split=True) for card in hand.cards)
            return round.with_hands(turn, *halves)
        case Action.SURRENDER:
            return round.with_hands(turn, changed(hand, surrendered=True))
        case Action.INSURE:
            wagers = (Wager(INSURANCE, seat.insurance_price), *seat.wagers)
            return round.with_seat(turn.seat, changed(seat, wagers=wagers))


def _offer(step: Step, first_seat: int) -> Step:
    """Stop at the next seat with a question to answer, or else go on to the peek."""
    for seat in range(first_seat, len(step.round.seats)):
        if asked := _waiting_on(step, Turn(seat, 0)):
            return asked
    return _peek(step.quietly(changed(step.round, offering=False)))


def _peek(step: Step) -> Step:
    round = step.round
    if round.hole and dealer_peeks(round.upcard, round.rules):
        if round.dealer.take(round.hole).is_blackjack:
            return step.quietly(changed(round, stage=Stage.DEALER))
        step = step.then(EventKind.PEEK, round)
    return _next_decision(step, Turn(0, 0))


def _next_decision(step: Step, start: Turn) -> Step:
    """Stop at the next hand with a choice to make, or else hand over to the dealer."""
    for index, seat in enumerate(step.round.seats[start.seat :], start.seat):
        for hand in range(start.hand if index == start.seat else 0, len(seat.hands)):
            turn = Turn(index, hand)
            if len(step.round.hand(turn).cards) == 1:  # a split hand, whose turn has come
                step = card_to_hand(step, turn)
            if asked := _waiting_on(step, turn):
                return asked
    return step.quietly(changed(step.round, stage=Stage.DEALER))


def _waiting_on(step: Step, turn: Turn) -> Step | None:
    """The step paused at this hand, unless all it could do is stand or decline."""
    return step.quietly(changed(step.round, turn=turn)) if has_a_choice(step.round, turn) else None
