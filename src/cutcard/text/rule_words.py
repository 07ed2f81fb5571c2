"""A game's rules in plain words."""

from cutcard.engine.rule_values import Doubling
from cutcard.engine.rulebook import Choice
from cutcard.engine.rules import Rules, choices_of
from cutcard.text.rule_names import GAMES, game_preset

_BESIDE_THE_DEALER = ("push_22", "twenty_one_wins")
_PRINTED_FIRST = {
    "bonuses": (
        "21 in 5, 6 or 7 cards pays 3:2, 2:1 or 3:1",
        "6-7-8 or 7-7-7 pays 3:2, suited 2:1, spades 3:1",
    ),
    "free_bets": ("Free doubles on hard 9, 10 and 11", "Free splits, except tens"),
}


def describe(rules: Rules) -> dict[str, str]:
    """Each rule that matters in this game, by its token."""
    words = {choice.token: choice.words for choice in _in_force(rules).values()}
    if "DAN" in words and "DA2" in words:
        del words["DA2"]
    return words


def felt_lines(rules: Rules) -> tuple[str, str, str]:
    """What is printed on the felt: the payout, the dealer's rule, and the rest in brief.

    The parts of each are joined by a dot, with the most important first.
    """
    choices = _in_force(rules)
    payout, dealer_rules = choices.pop("blackjack_pays").words, [choices.pop("hits_soft_17").words]
    if (game := game_preset(rules)) != "classic":
        payout = f"{GAMES[game]} · {payout}"
        dealer_rules += (choices.pop(each).words for each in _BESIDE_THE_DEALER if each in choices)
    own = [
        line
        for field, lines in _PRINTED_FIRST.items()
        if choices.pop(field, None)
        for line in lines
    ]
    rest = (each.words.split(";")[0] for each in choices.values() if not each.goes_without_saying)
    return payout, " · ".join(dealer_rules), " · ".join([*own, *rest])


def _in_force(rules: Rules) -> dict[str, Choice]:
    moot = set()
    if rules.max_hands == 1:
        moot |= {"double_after_split", "hit_split_aces"}
    if rules.max_hands <= 2:
        moot.add("resplit_aces")
    if rules.doubling is Doubling.NEVER:
        moot |= {"double_after_split", "double_any_cards", "rescue"}
    if "double_after_split" in moot or not rules.double_after_split:
        moot.add("double_split_aces")
    return {
        field: choice
        for field, choice in choices_of(rules).items()
        if field not in moot and not choice.token.startswith("-")
    }
