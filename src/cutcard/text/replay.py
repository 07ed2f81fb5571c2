"""One round played from given cards and moves."""

import re
from collections.abc import Iterable

from cutcard.engine.actions import Action, move_name, parse_action
from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.dealer import with_dealer
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.hands import Outcome
from cutcard.engine.legality import legal_actions, why_not
from cutcard.engine.money import DOLLAR
from cutcard.engine.play import act, deal
from cutcard.engine.round import Bet, Stage
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import Shoe
from cutcard.engine.steps import Step
from cutcard.engine.view import View, view
from cutcard.text.arguments import check_in_order
from cutcard.text.cards import Cards, parse_cards
from cutcard.text.numbers import DECIMAL_COMMA, Amount, parse_bet
from cutcard.text.rule_names import as_rules
from cutcard.text.side_bets import parse_stakes


def replay(
    rules: Rules | str = "classic",
    cards: Cards = "",
    actions: str | Iterable[Action | str] = "",
    bets: Amount | Iterable[Amount] = DEFAULT_BET // DOLLAR,
    *,
    side_bets: str = "",
) -> View:
    """The view after these actions, with `cards` in dealing order and `bets` in dollars.

    `side_bets`, such as "pairs:5 21+3:10", are placed on every seat.
    """
    rules = as_rules(rules)
    for given, what in ((cards, "Cards to deal"), (actions, "Actions"), (bets, "Bets")):
        check_in_order(given, what)
    shoe, opening = Shoe(parse_cards(cards, rules)), [*map(Bet, _parse_bets(bets))]
    step = with_dealer(deal(rules, shoe, opening, [parse_stakes(side_bets)] * len(opening)))
    for number, action in enumerate(_parse_actions(actions), start=1):
        _check_enough_cards(step, shoe)
        if step.round.stage is Stage.DONE:
            raise CutcardError(f"The round is over before move {number} ({action}). Leave it out.")
        if reason := why_not(step.round, action):
            turn = step.round.turn
            is_doubled = bool(turn and step.round.hand(turn).doubled)
            choices = listed(move_name(each, is_doubled) for each in legal_actions(step.round))
            raise CutcardError(f"Move {number} cannot be {action}. {reason} Choose {choices}.")
        step = with_dealer(act(step.round, action))
    _check_enough_cards(step, shoe)
    return view(step.round)


def _check_enough_cards(step: Step, shoe: Shoe) -> None:
    whole_shoe = len(shoe.cards) == step.round.rules.shoe_size
    if step.round.hands[0].outcome is Outcome.VOID and not whole_shoe:
        raise CutcardError(f"Too few cards: this round needs more than {len(shoe.cards)}.")


def _parse_actions(actions: str | Iterable[Action | str]) -> Iterable[Action]:
    if not isinstance(actions, Iterable):
        raise CutcardError(f"Actions are text such as 'hit stand', not {quoted(actions)}.")
    words = re.findall(r"[^\s,;]+", actions) if isinstance(actions, str) else actions
    return map(parse_action, words)


def _parse_bets(bets: Amount | Iterable[Amount]) -> list[int]:
    if not isinstance(bets, str):
        return [parse_bet(bet) for bet in (bets if isinstance(bets, Iterable) else [bets])]
    words = re.split(
        r"[,;]?\s+|;",
        re.sub(r"(?<![\d\w])([$€£¥])\s+(?=\d)|\s+(?=[€£¥](\s|$))", r"\1", bets).strip(" ,;"),
    )
    for word in words:
        if DECIMAL_COMMA.fullmatch(word):
            raise CutcardError(
                f"{quoted(word)} could be one bet or two. "
                "Put a space between bets, and a point before cents."
            )
    return [parse_bet(word) for word in words]
