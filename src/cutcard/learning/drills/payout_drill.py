"""Questions about what the dealer should pay."""

from random import Random

from cutcard.engine.hands import Outcome
from cutcard.engine.money import DOLLAR, money
from cutcard.engine.rules import Rules
from cutcard.learning.drills.drill_hands import played_round
from cutcard.learning.drills.questions import Question

OUTCOMES = (Outcome.WIN, Outcome.BLACKJACK, Outcome.PUSH, Outcome.LOSE)
_TRIES = 300  # at the outcome, which a game may lack


def payout_question(item: str, rules: Rules, rng: Random) -> Question:
    bet = 5 * DOLLAR * rng.randint(3, 19)
    for _ in range(_TRIES):
        [hand] = (round := played_round(rules, [bet], rng)).hands
        if hand.outcome == item:
            break
    net = hand.net or 0
    nets = sorted({-bet, 0, bet, bet * 6 // 5, bet * 3 // 2, net})
    how = (
        "You bust."
        if hand.is_bust
        else f"You have {hand.value}. The dealer has {round.dealer.value}."
    )
    why = f"{how} {_label(net)}."
    return Question(
        "payouts", item, f"You bet {money(bet)}. What is your result?", net / DOLLAR, why,
        numbers={each / DOLLAR: _label(each) for each in nets},
        piles=(("You", hand.cards), ("Dealer", round.dealer.cards)), leeway=0.001, seconds=10,
    )  # fmt: skip


def _label(net: int) -> str:
    return f"{'Win' if net > 0 else 'Lose'} {money(abs(net))}" if net else "Push"
