"""Side bets as people type them: `pairs 21+3`, `pairs=30/10/5`, and with stakes `pairs:5`."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.side_bets.offers import (
    SIDE_GAMES,
    SideBet,
    has_one_payout,
    in_order,
    usual_offer,
)
from cutcard.engine.side_bets.side_game import SideGame
from cutcard.text.numbers import parse_bet, parse_whole

LONGEST_TEXT, LARGEST_PAYOUT = 200, 10_000
_ITEM = re.compile(r"([^=:]*)(?:=([^=:]*))?(?::([^=:]*))?")


def parse_offers(typed: str) -> tuple[SideBet, ...]:
    if typed.strip(" ,;").lower() == "all":
        return tuple(map(usual_offer, SIDE_GAMES.values()))
    offers = []
    for item, terms, stake in _items(typed):
        if stake is not None:
            example = f"{terms.name}={terms.pays_text}"
            raise CutcardError(f"{quoted(item)} has a stake. A paytable is written like {example}.")
        offers.append(terms)
    return in_order(offers)


def parse_stakes(typed: str) -> dict[SideBet, int]:
    """Dollars, as cents."""
    items, stakes = _items(typed), {}
    in_order(terms for _, terms, _ in items)
    for item, terms, stake in items:
        if stake is None:
            raise CutcardError(f"{quoted(item)} needs a stake, such as {terms}:5.")
        stakes[terms] = parse_bet(stake)
    return stakes


def _as_side_bet(given: object) -> SideBet:
    if isinstance(given, SideBet):
        return given
    if len(offers := parse_offers(str(given))) != 1:
        raise CutcardError(f"{quoted(given)} is not one side bet. Choose {listed(SIDE_GAMES)}.")
    return offers[0]


def side_game(typed: str) -> SideGame:
    name = re.sub(r"^(perfect|lucky)[-_]?|(?<=match)[-_]?(the)?[-_]?dealer$", "", typed.lower())
    if name not in SIDE_GAMES:
        close = get_close_matches(name, SIDE_GAMES, n=1, cutoff=0.8)
        advice = f"Did you mean {close[0]}?" if close else f"Choose {listed(SIDE_GAMES)}."
        raise CutcardError(f"{quoted(typed)} is not a side bet. {advice}")
    return SIDE_GAMES[name]


def with_paytable(game: SideGame, typed: str) -> SideBet:
    words, usual = re.split(r"\s*/\s*|[,;]?\s+", typed.strip()), usual_offer(game)
    if len(words) == 1 and has_one_payout(game):
        words *= len(game.pays)
    if len(words) != len(game.pays):
        one = ", or one for them all" if has_one_payout(game) else ""
        raise CutcardError(
            f"The paytable of {game.name} has {len(game.pays)} payouts{one}, not {quoted(typed)}.\n"
            f"They are for {listed(game.pays, 'and')}, as in {'/'.join(map(str, usual.pays))}."
        )
    what = f"each payout of {game.name}"
    return SideBet(game.name, tuple(parse_whole(word, what, 1, LARGEST_PAYOUT) for word in words))


def _items(typed: str) -> list[tuple[str, SideBet, str | None]]:
    if not isinstance(typed, str) or len(typed) > LONGEST_TEXT:
        raise CutcardError(f"Side bets are text of at most {LONGEST_TEXT} characters.")
    text = re.sub(r"(?i)\b(perfect|lucky)\s+", r"\1", re.sub(r"\s*([+=:/])\s*", r"\1", typed))
    text = re.sub(r"(?i)(?<=match)\s+(the\s+)?dealer\b", "", text)
    text = re.sub(r"\s+(?=[$€£]?[\d.]+([\s,;]|$))", ":", text)  # as in "pairs 5"
    items = []
    # A comma is part of a number only before a group of thousands, or before cents.
    for item in re.findall(r"(?:[^\s,;]|(?<=\d),(?=\d{2,3}(?![\d+])))+", text):
        if item.lower() == "none":
            continue
        if not (parts := _ITEM.fullmatch(item)):
            raise CutcardError(f"{quoted(item)} is not a side bet, such as pairs=30/10/5.")
        game, pays = side_game(parts[1]), parts[2]
        terms = usual_offer(game) if pays is None else with_paytable(game, pays)
        items.append((item, terms, parts[3]))
    return items


def stakes_by_terms(stakes: Mapping[Any, int]) -> dict[SideBet, int]:
    """Stakes by name, such as {"pairs": 500}, as stakes by paytable."""
    named = [_as_side_bet(given) for given in stakes]
    in_order(named)
    return dict(zip(named, stakes.values(), strict=True))
