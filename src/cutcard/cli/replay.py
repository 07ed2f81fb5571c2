"""`cutcard replay`"""

from typing import Annotated

from typer import Option

from cutcard.cli.options import AsJson, RulesText
from cutcard.cli.output import print_json
from cutcard.terminal.round_lines import round_lines
from cutcard.text.replay import replay as replay_round


def replay(
    cards: Annotated[str, Option(metavar="CARDS", help="In dealing order: '9H KD 7C 7S'.")],
    actions: Annotated[str, Option(metavar="MOVES", help="Words or keys: 'hit stand'.")] = "",
    bets: Annotated[str, Option(metavar="DOLLARS", help="One a seat: '25 50'.")] = "25",
    side_bets: Annotated[
        str, Option(metavar="STAKES", help="On every seat: 'pairs:5 21+3:10'.")
    ] = "",
    rules: RulesText = "classic",
    as_json: AsJson = False,
) -> None:
    """Play one round from given cards."""
    view = replay_round(rules, cards, actions, bets, side_bets=side_bets)
    if as_json:
        print_json(view.to_dict())
    else:
        print("\n".join(round_lines(view)))
