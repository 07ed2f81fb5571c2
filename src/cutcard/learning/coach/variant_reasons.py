"""Why a move is right, where that is because of a rescue, a free bet or the number of cards."""

from collections.abc import Collection

from cutcard.engine.actions import Action
from cutcard.engine.bonuses import bonus_for
from cutcard.engine.hands import Qualifier
from cutcard.engine.second_bets import is_free
from cutcard.learning.coach.position import Position
from cutcard.table.narration import a_card


def variant_reason(move: Action, others: Collection[Action], position: Position) -> str:
    """Nothing where blackjack's usual reason holds."""
    hand, _, rules, _ = position
    if Action.DECLINE in (move, *others):
        return ""
    if hand.doubled:
        return _why_rescue(position) if move is Action.SURRENDER else _why_stay_doubled(position)
    if is_free(move, hand, rules) and move is Action.DOUBLE:
        return "The house puts up the double, so it can win a second bet and cannot lose one."
    if is_free(move, hand, rules):
        return "The house puts up the second hand's bet, which can win and cannot lose."
    if move is Action.HIT and (for_the_cards := _why_another_card(others, position)):
        return for_the_cards
    if move is Action.DOUBLE and len(hand.cards) + 1 == rules.charlie:
        return "One more card that does not bust wins, so win two bets with it."
    if hand.is_free and move is Action.HIT and hand.value.total >= 17:
        return "A free hand costs nothing if it busts, and pays only if it wins, so try for more."
    if hand.is_free and move is Action.DOUBLE and hand.value.total >= 17:
        return f"{position.weak_words}. A win pays both bets, and a loss costs only your own."
    return ""


def _why_rescue(position: Position) -> str:
    return (
        f"{position.strong_words}. Standing on {position.hand.value.total} loses more than half "
        "of the doubled bet, and a rescue loses just half."
    )


def _why_stay_doubled(position: Position) -> str:
    total = position.hand.value.total
    chance = f"{position.weak_words}, so" if total < 17 else "Left in play,"
    return f"{chance} {total} does better on average than a rescue, which is a sure loss."


def _why_another_card(others: Collection[Action], position: Position) -> str:
    hand, _, rules, _ = position
    (total, qualifier), cards = hand.value, len(hand.cards)
    if cards + 1 == rules.charlie:
        return "One more card that does not bust wins."
    may_stand = total > 12 if qualifier is not Qualifier.SOFT else total > 17
    if rules.charlie and cards + 2 == rules.charlie and may_stand:
        return "Two more cards that do not bust win."
    bonus = _nearest_bonus(position)
    if bonus and may_stand:
        return f"{bonus}, which is worth the risk."
    may_double = total > 14 if qualifier is Qualifier.SOFT else 9 <= total <= 11
    if rules.bonuses and cards > 2 and may_double and Action.DOUBLE in others:
        return "A double would allow only one card, and give up any bonus 21."
    return ""


def _nearest_bonus(position: Position) -> str:
    """The card that would make a bonus, if any. Its suit is named only where it pays more."""
    hand, _, rules, _ = position
    for card in (each for each in rules.deck if each.suit is hand.cards[0].suit):
        if bonus := bonus_for(hand.take(card), rules):
            is_suited = len(hand.cards) == 2 and hand.cards[1].suit is card.suit
            name = a_card(card) if is_suited else a_card(card).split(" of ")[0]
            return f"{name.capitalize()} wins {bonus.pays} for {bonus.name}"
    return ""
