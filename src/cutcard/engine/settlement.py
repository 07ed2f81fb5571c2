"""Who won, and how much. Every division rounds down to the cent."""

from dataclasses import replace

from cutcard.engine.bonuses import bonus_for
from cutcard.engine.hands import Hand, Outcome
from cutcard.engine.round import Seat
from cutcard.engine.rule_values import HoleCard
from cutcard.engine.rules import Rules
from cutcard.engine.side_bets.paying import after_the_dealer
from cutcard.engine.wagers import INSURANCE, INSURANCE_PAYS, Wager


def outcome(hand: Hand, dealer: Hand, rules: Rules) -> Outcome:
    if early := outcome_before_dealer_draws(hand, dealer.is_blackjack, rules):
        return early
    if pushes_every_hand(dealer, rules):
        return Outcome.PUSH
    if dealer.is_bust or hand.value.total > dealer.value.total:
        return Outcome.WIN
    return _tie(rules) if hand.value.total == dealer.value.total else Outcome.LOSE


def outcome_before_dealer_draws(hand: Hand, dealer_blackjack: bool, rules: Rules) -> Outcome | None:
    """The outcome, or None while it still depends on the dealer's total."""
    if hand.surrendered:
        # A rescued double has left the table, whatever the dealer turns out to hold.
        too_late = dealer_blackjack and not (rules.surrender.is_early or hand.doubled)
        return Outcome.LOSE if too_late else Outcome.SURRENDER
    if hand.is_bust:
        return Outcome.LOSE
    if hand.is_blackjack:
        return _tie(rules) if dealer_blackjack and not rules.twenty_one_wins else Outcome.BLACKJACK
    if hand.value.total == 21 and rules.twenty_one_wins:
        return Outcome.WIN
    if dealer_blackjack:
        return Outcome.LOSE
    return Outcome.WIN if len(hand.cards) == rules.charlie else None


def pushes_every_hand(dealer: Hand, rules: Rules) -> bool:
    """Whether the dealer's total pushes every hand that is still standing."""
    return rules.push_22 and dealer.value.total == 22


def winnings(outcome: Outcome, hand: Hand, rules: Rules) -> int:
    """A free bet wins like money, and is never lost."""
    match outcome:
        case Outcome.BLACKJACK:
            return rules.blackjack_pays.on(hand.stake)
        case Outcome.WIN:
            bonus = bonus_for(hand, rules)
            return bonus.pays.on(hand.stake) if bonus else hand.stake
        case Outcome.PUSH | Outcome.VOID:
            return 0
        case Outcome.SURRENDER:
            return hand.bet // 2 - hand.bet
        case Outcome.LOSE:
            return -hand.bet


def payout(hand: Hand, dealer: Hand, rules: Rules) -> int:
    """What a finished hand wins, or as a negative number loses."""
    return winnings(outcome(hand, dealer, rules), hand, rules)


def settle(seat: Seat, dealer: Hand, rules: Rules) -> Seat:
    protected = dealer.is_blackjack and rules.hole_card is HoleCard.ORIGINAL_BETS_ONLY
    left_to_lose = seat.bet.cents if protected else sum(hand.bet for hand in seat.hands)
    hands = []
    for hand in seat.hands:
        won = max(payout(hand, dealer, rules), -left_to_lose)
        left_to_lose += min(won, 0)
        hands.append(hand.settled(outcome(hand, dealer, rules), won))
    wagers = (_settled(wager, dealer.is_blackjack) for wager in seat.wagers)
    return Seat(seat.bet, tuple(hands), tuple(wagers))


def _settled(wager: Wager, dealer_blackjack: bool) -> Wager:
    if wager.name != INSURANCE:
        return after_the_dealer(wager, dealer_blackjack)
    return replace(wager, net=wager.bet * (INSURANCE_PAYS if dealer_blackjack else -1))


def refund(seat: Seat) -> Seat:
    """Side bets that have been settled stand."""
    hands = (hand.settled(Outcome.VOID, 0) for hand in seat.hands)
    wagers = (replace(w, hit=None, net=0) if w.net is None else w for w in seat.wagers)
    return Seat(seat.bet, tuple(hands), tuple(wagers))


def insurance_net(seat: Seat) -> int:
    return sum(wager.net or 0 for wager in seat.wagers if wager.name == INSURANCE)


def even_money_won(seat: Seat, rules: Rules) -> int:
    """The one result that a blackjack and its insurance are shown as, once they have won."""
    return (seat.hands[0].net or 0) + insurance_net(seat) if took_even_money(seat, rules) else 0


def is_even_money(seat: Seat, rules: Rules) -> bool:
    """Whether insuring wins this seat exactly its bet, whatever the dealer holds."""
    hand, price = seat.hands[0], seat.insurance_price
    results = {
        winnings(result, hand, rules) + insured
        for blackjack, insured in ((True, price * INSURANCE_PAYS), (False, -price))
        if (result := outcome_before_dealer_draws(hand, blackjack, rules))
    }
    return hand.is_blackjack and results == {hand.bet}


def took_even_money(seat: Seat, rules: Rules) -> bool:
    return bool(seat.insurance) and is_even_money(seat, rules)


def _tie(rules: Rules) -> Outcome:
    return Outcome.LOSE if rules.ties_lose else Outcome.PUSH
