"""A hand's stake, moves and result, in the words that every table uses."""

from cutcard.engine.actions import Action, move_name
from cutcard.engine.bonuses import Bonus, bonus_for
from cutcard.engine.hands import Hand, Outcome
from cutcard.engine.money import money
from cutcard.engine.rules import Rules
from cutcard.engine.second_bets import is_free
from cutcard.engine.settlement import pushes_every_hand
from cutcard.engine.view import View


def move_label(action: Action, hand: Hand, rules: Rules) -> str:
    """As on its button."""
    name = move_name(action, hand.doubled)
    return f"Free {name}" if is_free(action, hand, rules) else name.capitalize()


def stake_words(hand: Hand) -> str:
    """Such as "$25", "$25 free" or "$25 + $25 free"."""
    own, free = money(hand.bet), f"{money(hand.free_bet)} free"
    return free if hand.is_free else f"{own} + {free}" if hand.free_bet else own


def outcome_word(hand: Hand) -> str | None:
    is_rescued = hand.outcome is Outcome.SURRENDER and hand.doubled
    return "rescue" if is_rescued else hand.outcome


def bonus_won(hand: Hand, rules: Rules) -> Bonus | None:
    return bonus_for(hand, rules) if hand.outcome is Outcome.WIN else None


def dealer_total(view: View) -> str:
    """Nothing while a card is hidden."""
    if not view.dealer_value:
        return ""
    return "22 pushes" if pushes_every_hand(view.dealer, view.rules) else str(view.dealer_value)
