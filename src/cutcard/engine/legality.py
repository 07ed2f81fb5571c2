"""What is legal. Buttons, bots, the coach and error messages all ask `why_not`."""

from collections.abc import Callable

from cutcard.engine.actions import Action
from cutcard.engine.cards import ACE, TEN, Card
from cutcard.engine.hands import Hand
from cutcard.engine.round import Round, Seat, Turn, check_round
from cutcard.engine.rule_values import Doubling, HoleCard, Surrender
from cutcard.engine.rules import Rules
from cutcard.engine.second_bets import is_free

_LOWEST_DOUBLE = {Doubling.NINE_TO_ELEVEN: 9, Doubling.TEN_OR_ELEVEN: 10}
_ANSWERS = (Action.INSURE, Action.SURRENDER, Action.DECLINE)
_IDLE = (Action.STAND, Action.DECLINE)
_NEED_A_SECOND_BET = (Action.DOUBLE, Action.SPLIT)
_AFTER_A_DOUBLE = (Action.STAND, Action.SURRENDER)  # which is then called rescue


def legal_actions(round: Round) -> tuple[Action, ...]:
    """What the hand whose turn it is may do."""
    check_round(round)
    if round.turn is None:
        return ()
    seat, hand = round.seats[round.turn.seat], round.hand(round.turn)
    if round.offering:
        return tuple([answer for answer in _ANSWERS if not _why_not_answer(round, seat, answer)])
    plays = legal_plays(hand, round.upcard, round.rules, len(seat.hands))
    if round.can_afford(seat, hand.stake):
        return plays
    return tuple([play for play in plays if not costs_a_bet(play, hand, round.rules)])


def has_a_choice(round: Round, turn: Turn) -> bool:
    """Whether, on its turn, this hand could do anything but stand or decline."""
    seat, hand = round.seats[turn.seat], round.hand(turn)
    if is_finished(hand, round.rules) and not round.offering:
        return False
    for action in _ANSWERS if round.offering else _PLAYS:
        if action not in _IDLE and not _why_not(round, seat, hand, action):
            return True
    return False


def why_not(round: Round, action: Action) -> str | None:
    """The reason that an action is refused now, or None if it is legal."""
    if round.turn is None:
        return "No hand is waiting for a move."
    return _why_not(round, round.seats[round.turn.seat], round.hand(round.turn), action)


def _why_not(round: Round, seat: Seat, hand: Hand, action: Action) -> str | None:
    if round.offering:
        return _why_not_answer(round, seat, action)
    if reason := why_not_play(action, hand, round.upcard, round.rules, len(seat.hands)):
        return reason
    if costs_a_bet(action, hand, round.rules) and not round.can_afford(seat, hand.stake):
        return "The bankroll cannot cover a second bet."
    return None


def why_not_play(action: Action, hand: Hand, upcard: Card, rules: Rules, hands: int) -> str | None:
    """The same for one of a seat's `hands`, once the offers are over and money aside."""
    if is_finished(hand, rules):
        return "This hand is finished."
    if action not in _PLAYS:
        return "Nothing is on offer now."
    if hand.doubled:
        return None if action in _AFTER_A_DOUBLE else "A doubled hand can only stand or rescue."
    return _PLAYS[action](hand, upcard, rules, hands)


def legal_plays(hand: Hand, upcard: Card, rules: Rules, hands: int) -> tuple[Action, ...]:
    if is_finished(hand, rules):
        return ()
    if hand.doubled:
        return _AFTER_A_DOUBLE
    plays = _PLAYS.items()
    return tuple([move for move, why_not in plays if not why_not(hand, upcard, rules, hands)])


def is_finished(hand: Hand, rules: Rules) -> bool:
    if hand.stood or hand.surrendered or hand.value.total >= 21 or len(hand.cards) == rules.charlie:
        return True
    return not rules.rescue if hand.doubled else len(hand.cards) == rules.max_cards


def dealer_peeks(upcard: Card, rules: Rules) -> bool:
    return upcard.points in (ACE, TEN) and rules.hole_card is HoleCard.PEEK


def costs_a_bet(action: Action, hand: Hand, rules: Rules) -> bool:
    return action in _NEED_A_SECOND_BET and not is_free(action, hand, rules)


def _why_not_answer(round: Round, seat: Seat, action: Action) -> str | None:
    rules, upcard = round.rules, round.upcard
    match action:
        case Action.DECLINE:
            return None
        case Action.INSURE if not rules.insurance or upcard.points != ACE:
            return "Insurance is not on offer."
        case Action.INSURE if not seat.insurance_price:
            return "The bet is too small to insure."
        case Action.INSURE:
            affordable = round.can_afford(seat, seat.insurance_price)
            return None if affordable else "The bankroll cannot cover the insurance."
        case Action.SURRENDER if rules.surrender.is_early and dealer_peeks(upcard, rules):
            return why_not_play(action, seat.hands[0], upcard, rules, hands=1)
        case _:
            return "Answer the dealer's offer first."


def _why_not_hit(hand: Hand, upcard: Card, rules: Rules, hands: int) -> str | None:
    one_card_only = hand.is_split_ace and not rules.hit_split_aces
    return "Split aces get one card each." if one_card_only else None


def _why_not_double(hand: Hand, upcard: Card, rules: Rules, hands: int) -> str | None:
    if rules.doubling is Doubling.NEVER:
        return "This table has no doubling."
    if len(hand.cards) != 2 and not rules.double_any_cards:
        return "Only a two-card hand can double."
    if hand.is_split_ace and not rules.double_split_aces:
        return "Split aces never double."
    if hand.from_split and not rules.double_after_split:
        return "This table has no double after a split."
    lowest = _LOWEST_DOUBLE.get(rules.doubling)
    if lowest and (hand.has_ace or not lowest <= hand.value.total <= 11):
        return f"This table doubles only on {lowest} to 11, with no ace."
    return None


def _why_not_split(hand: Hand, upcard: Card, rules: Rules, hands: int) -> str | None:
    if rules.max_hands == 1:
        return "This table has no splitting."
    if not hand.is_pair:
        return "Only two cards of the same value can split."
    if hands >= rules.max_hands:
        return f"A seat can split to {rules.max_hands} hands at most."
    if hand.is_split_ace and not rules.resplit_aces:
        return "Aces split only once."
    return None


def _why_not_surrender(hand: Hand, upcard: Card, rules: Rules, hands: int) -> str | None:
    if rules.surrender is Surrender.NONE:
        return "Only a double can be rescued." if rules.rescue else "This table has no surrender."
    if rules.surrender is Surrender.EARLY_EXCEPT_ACE and upcard.points == ACE:
        return "This table has no surrender against an ace."
    if len(hand.cards) != 2 or hand.from_split:
        return "Surrender is only a first move, on the first two cards."
    return None


_PLAYS: dict[Action, Callable[[Hand, Card, Rules, int], str | None]] = {
    Action.HIT: _why_not_hit,
    Action.STAND: lambda *_: None,
    Action.DOUBLE: _why_not_double,
    Action.SPLIT: _why_not_split,
    Action.SURRENDER: _why_not_surrender,
}
