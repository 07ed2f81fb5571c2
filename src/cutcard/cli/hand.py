"""`cutcard hand`"""

from typing import Annotated

from typer import Argument, Option

from cutcard.analysis.wording import APPROXIMATE
from cutcard.cli.options import AsJson, Removed, RulesText
from cutcard.cli.output import print_json
from cutcard.engine.actions import Action
from cutcard.engine.errors import listed
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks
from cutcard.text.cards import parse_cards
from cutcard.text.rule_names import short_name
from cutcard.text.totals import cards_for


def hand(
    cards: Annotated[
        list[str], Argument(metavar="CARDS", help="Your hand, such as 'T 6', 16 or 'soft 18'.")
    ],
    up: Annotated[str, Option(metavar="CARD", help="The dealer's upcard.")],
    removed: Removed = "",
    hands: Annotated[int, Option(metavar="N", help="The seat's hands, after a split.")] = 1,
    rules: RulesText = "classic",
    as_json: AsJson = False,
) -> None:
    """The exact value of each move."""
    from cutcard.analysis.analysis import analyze

    if chosen := cards_for(typed := cards):
        cards = chosen.split()
    analysis = analyze(rules, removed)
    parse_cards([*cards, up, removed], analysis.rules)  # no card twice, suits and all
    values = analysis.hand(cards, up, hands=hands)
    offer = analysis.offer(cards, up) if hands == 1 else {}
    exact = analysis.is_exact or Action.SPLIT not in values
    if as_json:
        best = max(values, key=values.__getitem__)
        print_json(
            {
                "rules": str(analysis.rules),
                "cards": [card.rank for card in parse_cards(cards)],
                "ev": values,
                "best": best,
                "offer": offer,
                "exact": exact,
            }
        )
        return
    held, [upcard] = Hand(parse_cards(cards), from_split=hands > 1), parse_cards(up)
    ranks = [card.rank for card in held.cards]
    made_of = f", as {listed(ranks, 'and')}," if chosen or " ".join(typed).isdigit() else ""
    situation = f"{str(held.value).capitalize()}{made_of} against {upcard.rank}"
    print(f"{situation}. Rules: {short_name(analysis.rules)}. Values are for each $1 bet.")
    if offer:
        _print_values("The dealer's offer:", offer)
    peeked = dealer_peeks(upcard, analysis.rules)
    _print_values("Given that the dealer has no blackjack:" if peeked else "Your move:", values)
    if not exact:
        print(f"\n{APPROXIMATE}")


def _print_values(title: str, values: dict[Action, float]) -> None:
    print(f"\n{title}")
    best = max(values.values())
    for place, (move, value) in enumerate(sorted(values.items(), key=lambda item: -item[1])):
        verdict = f"costs {best - value:.4f}" if place else "best"
        print(f"  {move.capitalize():10} {value:+.6f}  {verdict}")
