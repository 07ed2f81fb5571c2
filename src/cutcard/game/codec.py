"""The game's values as the text that a save holds, and back."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields
from typing import Any

from cutcard.engine.actions import Action
from cutcard.engine.card_text import spell
from cutcard.engine.cards import DECK, Card
from cutcard.engine.hands import Hand, Outcome
from cutcard.engine.play import act, deal
from cutcard.engine.round import Bet
from cutcard.engine.rules import Rules
from cutcard.engine.shoe import Shoe
from cutcard.game.players import Place, Player
from cutcard.game.preferences import Preferences
from cutcard.game.record import Move, RoundRecord
from cutcard.game.table import Play, Table

_CARDS = {str(card): card for card in DECK}
_HAND_FLAGS = ("from_split", "doubled", "stood", "surrendered")


def write_table(table: Table) -> str:
    """Everything but the players and the last round, which have rows of their own."""
    shoe, play = table.shoe, table.play
    return json.dumps(
        {
            "version": table.version,
            "rules": str(table.rules),
            "next_rules": table.next_rules and str(table.next_rules),
            "shoe": {
                "cards": spell(shoe.cards),
                "behind_cut": shoe.behind_cut,
                "discards": spell(shoe.discards),
                "seen": spell(shoe.seen),
            },
            "places": [asdict(place) for place in table.places],
            "play": play
            and {
                "places": play.places,
                "bets": [seat.bet for seat in play.round.seats],
                "moves": write_moves(play.moves),
            },
        }
    )


def read_table(text: str, players: Mapping[str, Player], last: RoundRecord | None) -> Table:
    state = json.loads(text)
    rules, piles = Rules.parse(state["rules"]), state["shoe"]
    shoe = Shoe(
        read_cards(piles["cards"]),
        piles["behind_cut"],
        read_cards(piles["discards"]),
        read_cards(piles["seen"]),
    )
    places = tuple(Place(**place) for place in state["places"])
    if any(place.player not in players for place in places):
        raise ValueError("a seated player is missing")
    return Table(
        rules=rules,
        shoe=shoe,
        players=players,
        places=places,
        next_rules=state["next_rules"] and Rules.parse(state["next_rules"]),
        play=state["play"] and _read_play(state["play"], rules, shoe),
        last=last,
        version=state["version"],
    )


def _read_play(play: dict[str, Any], rules: Rules, shoe: Shoe) -> Play:
    round = deal(rules, shoe, [Bet(*bet) for bet in play["bets"]]).round
    moves = read_moves(play["moves"])
    for move in moves:
        round = act(round, move.action).round
    return Play(round, tuple(play["places"]), moves)


def read_cards(text: str) -> tuple[Card, ...]:
    return tuple(_CARDS[word] for word in text.split())


def write_seen(cards: Iterable[Card]) -> str:
    copies = Counter(cards)
    return "".join(str(copies[card]) for card in DECK)


def read_seen(digits: str) -> tuple[Card, ...]:
    copies = Counter(dict(zip(DECK, map(int, digits), strict=True)))
    return tuple(sorted(copies.elements()))


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(f"{seat}:{action}" + ":away" * was_away for seat, action, was_away in moves)


def read_moves(text: str) -> tuple[Move, ...]:
    pairs = (word.split(":") for word in text.split())
    return tuple(Move(int(seat), Action(action), bool(away)) for seat, action, *away in pairs)


def write_hands(hands: Iterable[Hand]) -> str:
    return json.dumps(
        [
            {"cards": spell(hand.cards), "bet": hand.bet, "outcome": hand.outcome, "net": hand.net}
            | {flag: True for flag in _HAND_FLAGS if getattr(hand, flag)}
            for hand in hands
        ]
    )


def read_hands(text: str) -> tuple[Hand, ...]:
    return tuple(
        Hand(**hand | {"cards": read_cards(hand["cards"]), "outcome": Outcome(hand["outcome"])})
        for hand in json.loads(text)
    )


def read_preferences(text: str) -> Preferences:
    stored, usual = json.loads(text), Preferences()
    kinds = {field.name: type(getattr(usual, field.name)) for field in fields(usual)}
    return Preferences(**{name: kinds[name](stored[name]) for name in kinds if name in stored})
