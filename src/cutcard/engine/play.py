"""The players' stage: the deal, the offers, the peek, and each hand in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cutcard.engine.actions import TAKE_A_CARD, Action, parse_action
from cutcard.engine.bets import check_bet, check_side_stake
from cutcard.engine.dealer import void
from cutcard.engine.drawing import OutOfCardsError, card_face_down, card_to_dealer, card_to_hand
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks, has_a_choice, why_not
from cutcard.engine.money import money
from cutcard.engine.round import MOST_SEATS, Bet, Round, Seat, Stage, Turn, check_round
from cutcard.engine.rules import Rules
from cutcard.engine.second_bets import second_bet
from cutcard.engine.shoe import Shoe
from cutcard.engine.side_bets.offers import SideBet, in_order
from cutcard.engine.side_bets.paying import after_the_deal
from cutcard.engine.steps import EventKind, EventLog, Step
from cutcard.engine.wagers import INSURANCE, Wager


def deal(
    rules: Rules,
    shoe: Shoe,
    bets: Sequence[Bet],
    side_bets: Sequence[Mapping[SideBet, int]] = (),
    *,
    events: bool = True,
) -> Step:
    """Start a round from a shuffled shoe, with a bet and any side bets for each seat."""
    round, log = _take_bets(rules, shoe, bets, side_bets), EventLog(events)
    try:
        round = _card_to_each_seat(card_to_dealer(_card_to_each_seat(round, log), log), log)
        if rules.hole_card.is_dealt:
            round = card_face_down(round, log)
    except OutOfCardsError as dry:
        return void(_pay_side_bets(dry.round, log), log)
    return log.step_to(_offer(_pay_side_bets(round, log), 0, log))


def act(round: Round, action: Action | str, *, events: bool = True) -> Step:
    """Make a move for the hand whose turn it is."""
    check_round(round)
    action, turn, log = parse_action(action), round.turn, EventLog(events)
    if (reason := why_not(round, action)) or turn is None:
        raise CutcardError(f"Cannot {action}. {reason}")
    round = log.add(EventKind.MOVE, _with_move(round, turn, action), turn, action=action)
    try:
        if round.offering:
            return log.step_to(_offer(round, turn.seat + 1, log))
        if action in TAKE_A_CARD:
            round = card_to_hand(round, turn, log)
        return log.step_to(_next_decision(round, turn, log))
    except OutOfCardsError as dry:
        return void(dry.round, log)


def after_move(hand: Hand, action: Action, rules: Rules) -> tuple[Hand, ...]:
    """What a move makes of a hand, before any card that it calls for."""
    cards, bet, free_bet = hand.cards, hand.bet, hand.free_bet
    match action:
        case Action.STAND:
            return (Hand(cards, bet, hand.from_split, hand.doubled, True, free_bet=free_bet),)
        case Action.DOUBLE:
            own, free = second_bet(action, hand, rules)
            return (replace(hand, bet=bet + own, free_bet=free_bet + free, doubled=True),)
        case Action.SPLIT:
            own, free = second_bet(action, hand, rules)
            return (
                Hand(cards[:1], bet, from_split=True, free_bet=free_bet),
                Hand(cards[1:], own, from_split=True, free_bet=free),
            )
        case Action.SURRENDER:
            return (replace(hand, surrendered=True),)
    return (hand,)


def _with_move(round: Round, turn: Turn, action: Action) -> Round:
    if action is not Action.INSURE:
        hands = after_move(hand := round.hand(turn), action, round.rules)
        return round if hands[0] is hand else round.with_seats(round.seats_with(turn, *hands))
    seat = round.seats[turn.seat]
    wagers = (Wager(INSURANCE, seat.insurance_price), *seat.wagers)
    return round.with_seat(turn.seat, replace(seat, wagers=wagers))


def _take_bets(
    rules: Rules, shoe: Shoe, bets: Sequence[Bet], side_bets: Sequence[Mapping[SideBet, int]]
) -> Round:
    if not 1 <= len(bets) <= MOST_SEATS:
        raise CutcardError(f"A round has 1 to {MOST_SEATS} seats, not {len(bets)}.")
    round = Round(rules, shoe, tuple(map(_seat, bets, side_bets or [{}] * len(bets))))
    for seat in round.seats:
        if not round.can_afford(seat, 0):
            raise CutcardError(
                f"That is more than the bankroll of {money(seat.bet.bankroll or 0)}."
            )
    return round


def _seat(given: Bet, stakes: Mapping[SideBet, int]) -> Seat:
    bet = Bet(check_bet(given.cents), given.owner, given.bankroll)
    return Seat(bet, (Hand((), bet.cents),), _side_wagers(stakes, bet.cents) if stakes else ())


def _side_wagers(stakes: Mapping[SideBet, int], main_bet: int) -> tuple[Wager, ...]:
    return tuple(
        Wager(terms.name, check_side_stake(terms.name, stakes[terms], main_bet), terms.pays)
        for terms in in_order(stakes)
    )


def _card_to_each_seat(round: Round, log: EventLog) -> Round:
    for seat in range(len(round.seats)):
        round = card_to_hand(round, Turn(seat, 0), log)
    return round


def _pay_side_bets(round: Round, log: EventLog) -> Round:
    paid = round
    for index, seat in enumerate(round.seats):
        if seat.wagers and len(cards := seat.hands[0].cards) == 2:
            wagers = (after_the_deal(wager, cards, round.upcard) for wager in seat.wagers)
            paid = paid.with_seat(index, replace(seat, wagers=tuple(wagers)))
    return round if paid is round else log.add(EventKind.SIDE_BETS, paid)


def _offer(round: Round, first_seat: int, log: EventLog) -> Round:
    """Stop at the next seat with a question to answer, or else go on to the peek."""
    for seat in range(first_seat, len(round.seats)):
        if has_a_choice(round, turn := Turn(seat, 0)):
            return round.with_stage(Stage.PLAYER, turn, offering=True)
    return _peek(round.with_stage(Stage.PLAYER), log)


def _peek(round: Round, log: EventLog) -> Round:
    if round.hole and dealer_peeks(round.upcard, round.rules):
        if round.dealer.take(round.hole).is_blackjack:
            return round.with_stage(Stage.DEALER)
        log.add(EventKind.PEEK, round)
    return _next_decision(round, Turn(0, 0), log)


def _next_decision(round: Round, start: Turn, log: EventLog) -> Round:
    """Stop at the next hand with a choice to make, or else hand over to the dealer."""
    for index, seat in enumerate(round.seats[start.seat :], start.seat):
        for hand in range(start.hand if index == start.seat else 0, len(seat.hands)):
            turn = Turn(index, hand)
            if len(round.hand(turn).cards) == 1:  # a split hand, whose turn has come
                round = card_to_hand(round, turn, log)
            if has_a_choice(round, turn):
                return round.with_stage(Stage.PLAYER, turn)
    return round.with_stage(Stage.DEALER)
