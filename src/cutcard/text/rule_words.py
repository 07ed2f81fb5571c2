"""A game's rules in plain words."""

from cutcard.engine.rule_values import Doubling
from cutcard.engine.rulebook import Choice
from cutcard.engine.rules import Rules, choices_of


def describe(rules: Rules) -> dict[str, str]:
    """Each rule that matters in this game, by its token."""
    return {choice.token: choice.words for choice in _in_force(rules).values()}


def felt_lines(rules: Rules) -> tuple[str, str, str]:
    """What is printed on the felt: the payout, the dealer's rule, and the rest in brief."""
    choices = _in_force(rules)
    payout, dealer_rule = choices.pop("blackjack_pays"), choices.pop("hits_soft_17")
    rest = (each.words.split(";")[0] for each in choices.values() if not each.goes_without_saying)
    return payout.words, dealer_rule.words, " · ".join(rest)


def _in_force(rules: Rules) -> dict[str, Choice]:
    moot = set()
    if rules.max_hands == 1:
        moot |= {"double_after_split", "hit_split_aces"}
    if rules.max_hands <= 2:
        moot.add("resplit_aces")
    if rules.doubling is Doubling.NEVER:
        moot.add("double_after_split")
    return {
        field: choice
        for field, choice in choices_of(rules).items()
        if field not in moot and not choice.token.startswith("-")
    }
