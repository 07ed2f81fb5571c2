"""Why a move is right, in words that a person can remember."""

from collections.abc import Collection

from cutcard.engine.actions import Action
from cutcard.engine.cards import ACE, TEN
from cutcard.engine.hands import Qualifier
from cutcard.engine.second_bets import is_free
from cutcard.learning.coach.position import Position
from cutcard.learning.coach.variant_reasons import variant_reason


def reason(move: Action, others: Collection[Action], position: Position) -> str:
    """Why it beats the `others`: all that are legal, or else the one that was made."""
    if special := variant_reason(move, others, position):
        return special
    objection = _why_not(next(iter(others)), move, position) if len(others) == 1 else ""
    return f"{objection} {_why(move, others, position)}".strip()


def bust_chance(dealer: dict[str, float], has_peeked: bool) -> float:
    """`dealer` is the chance of each outcome under the upcard, before any peek."""
    return dealer["bust"] / max(1 - dealer["blackjack"] * has_peeked, dealer["bust"], 1e-9)


def own_chart_words(best: str) -> str:
    return f"That is your own chart's move. The best chart says {best}."


def _why_not(made: Action, better: Action, position: Position) -> str:
    """What is wrong with the move made, where the reason for the better one would not say."""
    total, qualifier = position.hand.value
    match made, better:
        case Action.DOUBLE, _ if is_free(made, position.hand, position.rules):
            return "Even a free double allows only one card, which does not pay here."
        case Action.SPLIT, _ if is_free(made, position.hand, position.rules):
            return "Even for free, these cards do better as one hand."
        case Action.DOUBLE, _ if position.hand.is_free:
            return "Doubling stakes your own money for only one card, which does not pay here."
        case Action.DOUBLE, Action.SPLIT:
            return "Doubling gives up the pair."
        case Action.DOUBLE, _ if total > 11 and qualifier is not Qualifier.SOFT:
            return "Doubling stakes twice as much on a hand that one card can bust."
        case Action.DOUBLE, _:
            return "Doubling stakes a second bet and allows only one card, which does not pay here."
        case Action.SPLIT, Action.SURRENDER:
            return "Splitting stakes a second bet, and the two hands lose more than half of one."
        case Action.SPLIT, _ if (better, total) != (Action.STAND, 18):
            return "Splitting stakes a second bet, and these cards do better as one hand."
        case Action.SURRENDER, _ if better is not Action.DECLINE:
            return "Surrendering gives up half the bet, which is more than playing on loses."
        case Action.HIT | Action.STAND, Action.DOUBLE:
            return f"To {made} leaves one bet on a hand that is worth two."
        case Action.HIT | Action.STAND, Action.SPLIT:
            return "These cards do better as two hands than as one."
    return ""


def _why(move: Action, others: Collection[Action], position: Position) -> str:
    hand, weak, strong = position.hand, position.weak_words, position.strong_words
    is_weak, (total, qualifier) = position.is_weak, hand.value
    is_soft = qualifier is Qualifier.SOFT
    match move:
        case Action.INSURE:
            return (
                "The unseen cards are rich in tens, and insurance is a good bet when a third are."
            )
        case Action.DECLINE if Action.INSURE in others:
            return "Insurance is a good bet only when over a third of the unseen cards are tens."
        case Action.DECLINE:
            return "This hand is worth more than half its bet."
        case Action.SURRENDER:
            return f"{strong}. Played on, {hand.value} loses more than half a bet."
        case Action.SPLIT:
            return _why_split(hand.cards[0].points, weak if is_weak else None)
        case Action.DOUBLE if is_weak:
            return (
                f"{weak}, and one card cannot bust you: get more money out."
                if is_soft or total < 12
                else f"{weak}."
            )
        case Action.DOUBLE:
            return f"One card on {total} usually makes a better hand than the dealer's."
        case Action.STAND if hand.is_pair and hand.cards[0].points == TEN:
            return "Two tens make 20, which nearly always wins as it stands."
        case Action.STAND if Action.SPLIT in others and total == 18:
            return "Two nines make a good 18. Against this card, a split only risks a second bet."
        case Action.STAND if is_soft:
            return f"{total} is a made hand, and a card is likelier to harm it than help."
        case Action.STAND if total >= 17:
            return f"Most cards would bust {total}."
        case Action.STAND if is_weak:
            return f"{weak}, so let the dealer take that risk."
        case Action.STAND:
            return f"Too many of the cards left would bust {total}."
        case _ if is_soft:
            return f"A soft hand cannot bust on one card, and {total} is not enough here."
        case _ if total < 12:
            return f"No card can bust {total}, and any card helps it."
        case _ if is_weak and position.rules.spanish_decks:
            return f"With no 10s in the decks, hitting {total} is safer, and the dealer busts less."
        case _ if is_weak and position.rules.push_22:
            return f"{weak}, which is too seldom to stand on {total}."
        case _ if total == 12 and is_weak:
            theirs = position.upcard_words.lower()
            return f"Only a ten busts 12, and {theirs} does not bust quite often enough."
        case _:
            return f"{strong}, so {total} rarely wins by standing."


def _why_split(points: int, weak: str | None) -> str:
    if points == ACE:
        return "Each ace starts a hand at 11, the best start there is."
    if points == 8:
        return "16 is the worst hand, and each 8 starts a fair one."
    return (
        f"{weak}: put two bets against it."
        if weak
        else f"Two hands from {points} do better than one of {2 * points}."
    )
