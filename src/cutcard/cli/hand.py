"""`cutcard hand`"""

from itertools import chain
from typing import Annotated

from typer import Argument, Option

from cutcard.analysis.wording import APPROXIMATE
from cutcard.cli.options import AsJson, Removed, RulesText
from cutcard.cli.output import print_json
from cutcard.engine.actions import Action
from cutcard.engine.bonuses import BONUS_RUNS
from cutcard.engine.errors import listed
from cutcard.engine.hands import Hand
from cutcard.engine.legality import dealer_peeks
from cutcard.engine.rules import Rules
from cutcard.text.cards import parse_together, spell
from cutcard.text.hand_words import move_label
from cutcard.text.rule_names import short_name
from cutcard.text.totals import cards_for


def hand(
    cards: Annotated[
        list[str], Argument(metavar="CARDS", help="Your hand, such as 'T 6', 16 or 'soft 18'.")
    ],
    up: Annotated[str, Option(metavar="CARD", help="The dealer's upcard.")],
    removed: Removed = "",
    hands: Annotated[int, Option(metavar="N", help="The seat's hands, after a split.")] = 1,
    doubled: Annotated[
        bool, Option("--doubled", help="It has doubled, and may be rescued.")
    ] = False,
    free: Annotated[bool, Option("--free", help="It has only a free bet, from a split.")] = False,
    rules: RulesText = "classic",
    as_json: AsJson = False,
) -> None:
    """The exact value of each move."""
    from cutcard.analysis.analysis import analyze

    from_split = hands > 1 or free
    chosen, game = cards_for(cards, from_split), Rules.parse(rules)
    # Together, so that no card is there twice, suits and all.
    held, upcards, gone = parse_together([chosen or cards, up, removed], game)
    analysis = analyze(game, gone)
    values = analysis.hand(held, upcards, hands=hands, doubled=doubled, free=free)
    [upcard] = upcards
    offer = {} if from_split else analysis.offer(held, upcards)
    exact = analysis.is_exact or Action.SPLIT not in values
    suits_count = game.bonuses and {card.points for card in held} <= {*chain(*BONUS_RUNS)}
    if as_json:
        result = {
            "rules": str(game),
            "cards": [card.rank for card in held],
            "ev": values,
            "best": max(values, key=values.__getitem__),
            "offer": offer,
            "exact": exact,
        }
        taken = {"hand": held, "upcard": upcards, "removed": gone}
        suits = {"suits": {name: [*map(str, each)] for name, each in taken.items()}}
        print_json(result | (suits if game.bonuses else {}))
        return
    hand = Hand(held, 0 if free else 1, from_split, doubled, free_bet=int(free))
    ranks = [card.rank for card in held]
    made_of = f", as {listed(ranks, 'and')}," if chosen or " ".join(cards).isdigit() else ""
    staked = "doubled " * doubled + "free " * free
    situation = f"{staked}{hand.value}".capitalize() + f"{made_of} against {upcard.rank}"
    print(f"{situation}. Rules: {short_name(game)}. Values are for each $1 bet.")
    if hand.is_split_ace and not hand.is_pair:
        print("This is a split ace. For an ace that was drawn, put the split card first.")
    if suits_count:
        without = f", without {spell(gone)}" if gone else ""
        print(f"Suits matter here. The cards taken are {spell(held)} against {upcard}{without}.")
    if offer:
        _print_values("The dealer's offer:", offer, {move: move.capitalize() for move in offer})
    peeked = dealer_peeks(upcard, game)
    title = "Given that the dealer has no blackjack:" if peeked else "Your move:"
    _print_values(title, values, {move: move_label(move, hand, game) for move in values})
    if not exact:
        print(f"\n{APPROXIMATE}")


def _print_values(title: str, values: dict[Action, float], labels: dict[Action, str]) -> None:
    print(f"\n{title}")
    best, width = max(values.values()), max(10, *map(len, labels.values()))
    for place, (move, value) in enumerate(sorted(values.items(), key=lambda item: -item[1])):
        verdict = f"costs {best - value:.4f}" if place else "best"
        print(f"  {labels[move]:{width}} {value:+.6f}  {verdict}")
