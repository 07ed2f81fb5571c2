"""Each step's lesson, with the analyzer's and the simulator's figures for the rules in force."""

from collections.abc import Iterator
from typing import Any

from cutcard.analysis.analysis import off_the_top
from cutcard.analysis.pausable import Pausable
from cutcard.analysis.wording import edge_words
from cutcard.engine.actions import Action
from cutcard.engine.cards import Card
from cutcard.engine.errors import listed
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks
from cutcard.engine.money import DOLLAR, money
from cutcard.engine.rules import Rules
from cutcard.learning.coach.plan_words import bet_lines
from cutcard.learning.coach.reasons import bust_chance
from cutcard.learning.course.casino_test import shoes_for
from cutcard.learning.course.steps import GAME, PLAN, RUNNING_COUNT, STRATEGY, TRUE_COUNT
from cutcard.planning.odds import PlanOdds
from cutcard.planning.plan_figures import plan_odds
from cutcard.planning.sizing import USUAL_SPREAD
from cutcard.strategy.indices import allowed_by, cell_words, index_words
from cutcard.strategy.plan import PlanInForce
from cutcard.table.guide import ESTIMATE_WORDS, ROUNDING_WORDS, tags_words, variant_guide
from cutcard.text.cards import parse_cards
from cutcard.text.numbers import signed

EXAMPLE_BET = 10 * DOLLAR
OFFER = "Switch to a six-deck game that it can beat"
Cards = tuple[Card, ...]


def lesson(step: str, plan: PlanInForce, priced: PlanInForce) -> Pausable[dict[str, Any]]:
    """The figures of winning are those of the `priced` plan, which for a guest is the usual one."""
    rules, warning, offer, cards, lists = plan.rules, "", "", list[tuple[str, Cards]](), {}
    yield None
    if step == GAME.name:
        words, (title, differences) = [*_the_game(rules)], variant_guide(rules)
        lists = {title: differences}
    elif step == STRATEGY.name:
        cards = [("You", parse_cards("KS 3H")), ("Dealer", parse_cards("9D"))]
        words = [*_basic_strategy(rules, cards[0][1], cards[1][1])]
    else:
        odds = yield from plan_odds(priced)
        warning, offer = _why_it_cannot_win(priced, odds)
        if step == RUNNING_COUNT.name:
            cards = [("", parse_cards("KS 5H 3C 8D 6S"))]
            words = [*_running_count(plan, cards[0][1])]
        elif step == TRUE_COUNT.name:
            words = [*_true_count(plan, odds)]
        elif step == PLAN.name:
            words = [*_bets_and_indices(plan, odds if plan == priced else None)]
            indices = [*map(index_words, allowed_by(rules, plan.indices))]
            lists = {"Your bets": bet_lines(plan), "Your indices": indices}
        else:
            words = [*_casino_test(plan)]
    return {
        "warning": warning,
        "offer": offer,
        "words": words,
        "cards": [(whose, [*map(str, own)]) for whose, own in cards],
        "lists": [(title, lines) for title, lines in lists.items() if lines],
    }


def _the_game(rules: Rules) -> Iterator[str]:
    yield (
        "You play against the dealer, and whoever is closer to 21 without going over wins. Number "
        "cards count as they read, pictures 10, and an ace 11 or 1."
    )
    soft = "and also hits a 17 that has an ace as 11" if rules.hits_soft_17 else "and then stands"
    yield (
        f"You go first. The dealer has no choices, but hits until reaching 17, {soft}. So with a 6 "
        f"showing, the dealer busts {_busts(rules, '6')} of the time, and with a ten only "
        f"{_busts(rules, 'T')}."
    )
    tie = "a tie loses" if rules.ties_lose else "a tie gives it back"
    yield (
        f"A win pays as much as your bet, and {tie}. An ace with a ten-card is a blackjack: a bet "
        f"of {money(EXAMPLE_BET)} wins {money(rules.blackjack_pays.on(EXAMPLE_BET))}."
    )


def _busts(rules: Rules, upcard: str) -> str:
    has_peeked = dealer_peeks(parse_cards(upcard.replace("T", "K"))[0], rules)
    return f"{bust_chance(off_the_top(rules).dealer[upcard], has_peeked):.0%}"


def _basic_strategy(rules: Rules, hand: Cards, upcard: Cards) -> Iterator[str]:
    analysis = off_the_top(rules)
    yield (
        "Every hand has one best move against each card that the dealer shows. The chart of them "
        f"is basic strategy. If you follow it, {edge_words(analysis.basic_ev)}. In the long "
        f"run, you {'lose' if analysis.basic_ev < 0 else 'win'} that share of your bets."
    )
    yield (
        f"The dealer busts {_busts(rules, '5')} of the time with a 5, but {_busts(rules, '9')} "
        "with a 9. So against a small card you often stand on a weak hand, or double a good one. "
        "Against a high card you mostly hit until you have 17."
    )
    values = analysis.hand(Hand(hand), upcard)
    (hit, stand), bet = (values[move] for move in (Action.HIT, Action.STAND)), money(EXAMPLE_BET)
    yield (
        f"Take {cell_words('H13', '9')}. On average, hitting {_on_the_bet(hit)} of a {bet} bet, "
        f"and standing {_on_the_bet(stand)}. Often the right move only loses less."
    )


def _on_the_bet(value: float) -> str:
    return f"{'loses' if value < 0 else 'wins'} {money(round(abs(value) * EXAMPLE_BET))}"


def _running_count(plan: PlanInForce, cards: Cards) -> Iterator[str]:
    system, effects = plan.counting.system, off_the_top(plan.rules).effects_of_removal
    five, ten = (
        f"{'raises' if effects[rank] > 0 else 'lowers'} it by {abs(effects[rank]):.2%}"
        for rank in "5T"
    )
    yield (
        f"A card that has been dealt is gone until the shuffle, and that moves your edge. In this "
        f"game, each 5 that goes {five}, and each ten {ten}. A count keeps track of that."
    )
    yield (
        f"{tags_words(system, plan.rules)} What a card counts is its tag. Add up every card that "
        "you see, until the shuffle."
    )
    tags = [*map(system.tag, cards)]
    yield f"These cards count {listed(map(signed, tags), 'and')}, which adds {signed(sum(tags))}."


def _true_count(plan: PlanInForce, odds: PlanOdds) -> Iterator[str]:
    counting, rules = plan.counting, plan.rules
    yield (
        "A running count means more when few cards are left. So divide it by the decks left"
        f"{ESTIMATE_WORDS[counting.deck_estimate]}: that, {ROUNDING_WORDS[counting.rounding]}, is "
        "the true count. The shoe holds the cards to come. Judge them from the tray, which holds "
        "those already dealt."
    )
    up, down = (counting.true_count(running, 2 * len(rules.deck), rules) for running in (7, -7))
    yield f"With 2 decks left, a running count of +7 is {signed(up)}, and -7 is {signed(down)}."
    if good := [each for each in odds.counts if each.edge > 0 and each.count >= 0]:
        yield (
            f"In this game you have the edge from a true count of {signed(good[0].count)}, which "
            f"is {sum(each.share for each in good):.0%} of the rounds."
        )


def _bets_and_indices(plan: PlanInForce, odds: PlanOdds | None) -> Iterator[str]:
    yield (
        "A counter bets little while the house has the edge, and more as the "
        f"{plan.counting.words} rises. Those bets are your ramp."
    )
    if indices := allowed_by(plan.rules, plan.indices):
        index = next((each for each in indices if each.at_or_above is Action.STAND), indices[0])
        yield (
            f"An index is the count from which a move changes, and you have {len(indices)}. "
            f"For example, {(words := index_words(index))[0].lower()}{words[1:]}."
        )
    if odds and odds.win > 0:
        yield (
            f"At {plan.rounds_per_hour} rounds an hour, this plan wins {_an_hour(odds)} an hour on "
            "average. The Plan page changes it, and gives its risk."
        )


def _casino_test(plan: PlanInForce) -> Iterator[str]:
    yield (
        f"Play {shoes_for(plan)} shoes with other players, and with no count, totals or hints "
        "shown. Bet by your ramp and play by your plan, before the clock runs out."
    )
    yield (
        "Now and then you are asked for the running count. The dealer sometimes pays you too "
        "little: call that before the next deal."
    )
    yield "The result is what your play would win in an hour. The chips are not your bankroll's."


def _why_it_cannot_win(plan: PlanInForce, odds: PlanOdds) -> tuple[str, str]:
    """A warning, and any offer of another game."""
    if odds.win > 0:
        return "", ""
    if plan.rules.penetration is None:
        return "Counting cannot beat this game, as it is shuffled after every round.", OFFER
    spread = (
        min(USUAL_SPREAD, plan.limits.most / plan.limits.least) if plan.limits else USUAL_SPREAD
    )
    if odds.wins_with(spread):
        return f"This plan loses {_an_hour(odds)} an hour here. The Plan page advises bets.", ""
    how = f"You would lose even if you bet {spread:.3g} times as much whenever you had the edge."
    return f"Counting cannot beat this game. {how}", OFFER


def _an_hour(odds: PlanOdds) -> str:
    cents = abs(odds.an_hour(odds.win))
    return money(int(round(cents, -2 if cents >= 5 * DOLLAR else 0)))
