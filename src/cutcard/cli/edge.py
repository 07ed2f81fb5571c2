"""`cutcard edge`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from cutcard.analysis.side_prices import SidePrice
from cutcard.analysis.wording import APPROXIMATE, edge_words
from cutcard.cli.options import AsJson, Removed, RoundsPerHour, RulesText
from cutcard.cli.output import print_json, print_notices
from cutcard.engine.cards import Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.money import DOLLAR, money
from cutcard.engine.rulebook import CHOICE_OF
from cutcard.engine.rules import Rules
from cutcard.text.cards import parse_cards, spell
from cutcard.text.numbers import parse_bet, parse_rounds_per_hour
from cutcard.text.rule_names import short_name
from cutcard.text.side_bets import parse_offers

if TYPE_CHECKING:
    from cutcard.analysis.analysis import Analysis


def edge(
    removed: Removed = "",
    bet: Annotated[str, Option(metavar="DOLLARS", help="For the cost per hour.")] = "25",
    rounds_per_hour: RoundsPerHour = "100",
    details: Annotated[
        bool, Option("--details", help="Add insurance, dealer outcomes and effects of removal.")
    ] = False,
    side_bets: Annotated[
        str, Option(metavar="NAMES", help="Price these too: 'pairs=30/10/5 21+3 ladies match'.")
    ] = "",
    rules: RulesText = "classic",
    as_json: AsJson = False,
) -> None:
    """The exact house edge, and what each rule adds to it."""
    cents, rounds = parse_bet(bet), parse_rounds_per_hour(rounds_per_hour)
    offers, parsed = parse_offers(side_bets), Rules.parse(rules)
    gone = parse_cards(removed, parsed)
    from cutcard.analysis.analysis import analyze
    from cutcard.analysis.rule_effects import rule_effects
    from cutcard.analysis.side_odds import side_prices
    from cutcard.planning.as_dealt import ev_as_dealt

    prices = side_prices(offers, parsed, gone) if offers else []
    try:
        analysis = analyze(parsed, gone)
    except CutcardError as too_short:  # for a whole round, but not for a deal
        if not prices:
            raise
        print_notices([str(too_short)])
        _present_side_bets_alone(parsed, prices, gone, as_json)
        return
    as_dealt, effects = ev_as_dealt(analysis), rule_effects(analysis.rules)
    hourly, error = (each * cents * rounds for each in as_dealt) if as_dealt else (None, None)
    if as_json:
        result = {
            "rules": str(analysis.rules),
            "ev": analysis.ev,
            "basic_ev": analysis.basic_ev,
            "exact": analysis.is_exact,
            "dollars_per_hour": hourly and hourly / DOLLAR,
            "dollars_per_hour_standard_error": error and error / DOLLAR,
            "rule_effects": effects,
            **_side_bets_json(prices, gone),
        }
        more = ("insurance", "dealer", "effects_of_removal") if details else ()
        print_json(result | {name: getattr(analysis, name) for name in more})
        return

    shoe = "with those cards gone" if removed.strip() else "off the top of the shoe"
    print(f"Rules: {short_name(analysis.rules)}, {shoe}.\n")
    if parsed.bonuses and gone and not prices:
        print(f"Suits matter to the bonuses. The cards taken out are {spell(gone)}.\n")
    print(f"With the best play, {edge_words(analysis.ev)}.")
    print(f"Following the chart, {edge_words(analysis.basic_ev)}.")
    if hourly is not None:
        cut = ", with the cut card" if parsed.penetration else ""
        pace = f"At {money(cents)} a round and {rounds:g} rounds an hour{cut}"
        verb, amount = "wins" if hourly > 0 else "costs", money(abs(round(hourly)))
        within = f" ± {money(round(error))}" if error and round(error) else ""
        print(f"{pace}, that {verb} {amount}{within} an hour.")
    _print_effects(effects)
    if details:
        _print_details(analysis)
    if not analysis.is_exact:
        print(f"\n{APPROXIMATE}")
    _print_side_bets(prices, gone)


def _present_side_bets_alone(
    rules: Rules, prices: list[SidePrice], gone: Sequence[Card], as_json: bool
) -> None:
    if as_json:
        print_json({"rules": str(rules), "ev": None, **_side_bets_json(prices, gone)})
    else:
        _print_side_bets(prices, gone)


def _side_bets_json(prices: list[SidePrice], gone: Sequence[Card]) -> dict[str, Any]:
    lines = {
        terms.name: [
            {"line": line, "pays": pays, "chance": chances[line]}
            for line, pays in terms.paytable.items()
        ]
        for terms, chances in prices
    }
    values = {price.terms.name: price.ev for price in prices}
    return {"side_bets": values, "side_bet_lines": lines, "removed": [*map(str, gone)]}


def _print_side_bets(prices: list[SidePrice], gone: Sequence[Card]) -> None:
    if prices and gone:
        print(f"\nSuits matter to side bets. The cards taken out are {spell(gone)}.")
    for price in prices:
        print("", *price.lines(), sep="\n")


def _print_effects(effects: dict[str, float]) -> None:
    if effects:
        print("\nThe house edge of a full shoe, changing one rule after another from classic:")
    for token, effect in effects.items():
        change = f"{'saves' if effect > 0 else 'adds '} {abs(effect):.3%}"
        change = change if abs(effect) > 1e-12 else "no change"
        print(f"  {change:13} {CHOICE_OF[token].words} ({token})")


def _print_details(analysis: "Analysis") -> None:
    print(f"\nInsurance returns {analysis.insurance:+.2%} of its stake.")
    outcomes = sorted(
        {name for row in analysis.dealer.values() for name in row}, key=lambda n: n.zfill(2)
    )
    print(
        "\nThe dealer's outcomes, in percent:\n  Up"
        + "".join(f"{n.replace('blackjack', 'BJ'):>7}" for n in outcomes)
    )
    for upcard, row in analysis.dealer.items():
        print(f"  {upcard:2}" + "".join(f"{100 * row.get(name, 0):7.2f}" for name in outcomes))
    print("\nWhat removing one card adds to your edge, in percent:")
    print("".join(f"{rank:>7}" for rank in analysis.effects_of_removal))
    print("".join(f"{100 * effect:+7.3f}" for effect in analysis.effects_of_removal.values()))
