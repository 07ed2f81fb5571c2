"""Who puts up the second bet of a double or a split: the player, or in Free Bet the house."""

from cutcard.engine.actions import Action
from cutcard.engine.cards import TEN
from cutcard.engine.hands import Hand
from cutcard.engine.rules import Rules


def is_free(action: Action, hand: Hand, rules: Rules) -> bool:
    if not rules.free_bets or len(hand.cards) != 2:
        return False
    if action is Action.DOUBLE:
        return not hand.has_ace and 9 <= hand.value.total <= 11
    return action is Action.SPLIT and hand.is_pair and hand.cards[0].points != TEN


def second_bet(action: Action, hand: Hand, rules: Rules) -> tuple[int, int]:
    """What the player puts up for this move, and what the house does."""
    return (0, hand.stake) if is_free(action, hand, rules) else (hand.stake, 0)
