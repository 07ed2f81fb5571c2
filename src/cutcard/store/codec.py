"""The game's values as the text that a save holds, and back.

Reading checks each value and raises BadValueError, so that no other error passes for damage.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar

import dacite

from cutcard.engine.actions import Action
from cutcard.engine.cards import DECK, Card
from cutcard.engine.errors import CutcardError
from cutcard.engine.hands import Hand, Outcome
from cutcard.engine.play import act, deal
from cutcard.engine.round import Bet, Seat
from cutcard.engine.rules import Rules
from cutcard.engine.settlement import insurance_net
from cutcard.engine.shoe import Shoe
from cutcard.engine.side_bets.offers import SideBet
from cutcard.engine.wagers import INSURANCE, Wager
from cutcard.store.faults import BadValueError
from cutcard.strategy.chart import Chart
from cutcard.strategy.limits import Limits
from cutcard.strategy.plan import Plan
from cutcard.table.players import Player
from cutcard.table.record import Move, RoundRecord
from cutcard.table.table import OpenRound, Table
from cutcard.text.cards import spell
from cutcard.text.side_bets import parse_offers, stakes_by_terms

_CARDS = {str(card): card for card in DECK}
_HAND_FLAGS = ("from_split", "doubled", "stood", "surrendered")
_PILES = ("cards", "discards", "seen")
_KEPT_APART = ("players", "last", "rounds_played")
_MOVE = re.compile(r"([0-6]):([a-z]+)(:away)?")
_parse_rules, _parse_offers = lru_cache(Rules.parse), lru_cache(parse_offers)

Value = TypeVar("Value")
Member = TypeVar("Member", bound=StrEnum)


def typed(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise BadValueError(f"{value!r} is no {kind.__name__}")
    return value


def member(kind: type[Member], value: object) -> Member:
    if value not in list(kind):
        raise BadValueError(f"{value!r} is no {kind.__name__}")
    return kind(str(value))


def write_table(table: Table) -> str:
    """Everything but the players and the past rounds, which have rows of their own."""
    shoe, play = table.shoe, table.play
    return json.dumps(
        {name: value for name, value in vars(table).items() if name not in _KEPT_APART}
        | {
            "rules": str(table.rules),
            "next_rules": table.next_rules and str(table.next_rules),
            "shoe": {pile: spell(getattr(shoe, pile)) for pile in _PILES}
            | {"behind_cut": shoe.behind_cut},
            "side_bets": " ".join(map(_write_terms, table.side_bets)),
            "felt_is_clear": table.last is None,
            "play": play and _stored_round(play),
        },
        default=vars,
    )


@dataclass
class _StoredRound:
    places: tuple[int, ...]
    bets: tuple[tuple[int, str, int], ...]
    side_bets: list[dict[str, int]]
    moves: str


def _stored_round(play: OpenRound) -> _StoredRound:
    seats = play.round.seats
    stakes = [{_write_terms(wager.terms): wager.bet for wager in seat.side_bets} for seat in seats]
    bets = tuple((cents, owner, bankroll or 0) for cents, owner, bankroll in (s.bet for s in seats))
    return _StoredRound(play.places, bets, stakes, write_moves(play.moves))


def read_table(text: str, players: Mapping[str, Player], last: RoundRecord | None) -> Table:
    stored = parsed(text, dict)
    play, limits, offers = (stored.pop(key, None) for key in ("play", "limits", "side_bets"))
    table = structured(Table, stored)
    if any(place.player not in players for place in table.places):
        raise BadValueError("a seated player is missing")
    return replace(
        table,
        players=players,
        play=play and _replayed(structured(_StoredRound, play), table.rules, table.shoe),
        last=None if stored.get("felt_is_clear") else last,
        limits=limits and Limits(*limits),
        side_bets=read_offers(offers or ""),
    )


def _write_terms(terms: SideBet) -> str:
    """The paytable is written out, as a later version may have another usual one."""
    return f"{terms.name}={terms.pays_text}"


def read_offers(text: object) -> tuple[SideBet, ...]:
    try:
        return _parse_offers(typed(text, str))
    except CutcardError as error:
        raise BadValueError("a side bet") from error


def _replayed(stored: _StoredRound, rules: Rules, shoe: Shoe) -> OpenRound:
    moves, bets = read_moves(stored.moves), [Bet(*bet) for bet in stored.bets]
    try:
        round = deal(rules, shoe, bets, [*map(stakes_by_terms, stored.side_bets)]).round
        for move in moves:
            round = act(round, move.action).round
    except CutcardError as error:
        raise BadValueError("the round in play") from error
    return OpenRound(round, stored.places, moves)


@dataclass
class _StoredRecord:
    number: int
    rules: Rules
    seen: str
    cards_left: int
    cards: str
    moves: str
    places: tuple[int, ...]
    seats: list[tuple[tuple[int, str, int], str, int, int]]  # a bet, its hands, and insurance
    dealer: str


def write_record(record: RoundRecord) -> str:
    """For a round with no side bets, which is kept outside the history."""
    seats = [
        (seat.bet, write_hands(seat.hands), seat.insurance, insurance_net(seat))
        for seat in record.seats
    ]
    cards = {"seen": record.seen, "cards": record.cards, "dealer": record.dealer.cards}
    return json.dumps(
        vars(record)
        | {name: spell(own) for name, own in cards.items()}
        | {"rules": str(record.rules), "moves": write_moves(record.moves), "seats": seats}
    )


def read_record(text: object) -> RoundRecord:
    stored = structured(_StoredRecord, parsed(text, dict))
    seats = (
        Seat(Bet(*bet), read_hands(hands), (Wager(INSURANCE, cents, net=net),) if cents else ())
        for bet, hands, cents, net in stored.seats
    )
    return RoundRecord(
        stored.number, stored.rules, read_cards(stored.seen), stored.cards_left,
        read_cards(stored.cards), read_moves(stored.moves), stored.places, (*seats,),
        Hand(read_cards(stored.dealer)),
    )  # fmt: skip


def read_rules(text: object) -> Rules:
    try:
        return _parse_rules(typed(text, str))
    except CutcardError as error:
        raise BadValueError("the rules") from error


def read_cards(text: object) -> tuple[Card, ...]:
    words = typed(text, str).split()
    if not _CARDS.keys() >= set(words):
        raise BadValueError("a card")
    return tuple(_CARDS[word] for word in words)


def write_seen(cards: Iterable[Card]) -> str:
    copies = Counter(cards)
    return "".join(str(copies[card]) for card in DECK)


def read_seen(digits: object, decks: int) -> tuple[Card, ...]:
    if not re.fullmatch(f"[0-{decks}]{{{len(DECK)}}}", digits := typed(digits, str)):
        raise BadValueError("the cards seen")
    return tuple(sorted(Counter(dict(zip(DECK, map(int, digits), strict=True))).elements()))


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(
        f"{seat}:{action}:away" if was_away else f"{seat}:{action}"
        for seat, action, was_away in moves
    )


def read_moves(text: object) -> tuple[Move, ...]:
    moves = []
    for word in typed(text, str).split():
        if not (parts := _MOVE.fullmatch(word)):
            raise BadValueError("a move")
        moves.append(Move(int(parts[1]), member(Action, parts[2]), bool(parts[3])))
    return tuple(moves)


def write_hands(hands: Iterable[Hand]) -> str:
    return json.dumps(
        [
            {"cards": spell(hand.cards), "bet": hand.bet, "outcome": hand.outcome, "net": hand.net}
            | {flag: True for flag in _HAND_FLAGS if getattr(hand, flag)}
            | ({"free_bet": hand.free_bet} if hand.free_bet else {})
            for hand in hands
        ]
    )


def read_hands(text: object) -> tuple[Hand, ...]:
    return tuple(
        Hand(
            read_cards(_item(hand, "cards", str)),
            _item(hand, "bet", int),
            outcome=member(Outcome, hand.get("outcome")),
            net=_item(hand, "net", int),
            free_bet=typed(hand.get("free_bet", 0), int),
            **{flag: flag in hand for flag in _HAND_FLAGS},
        )
        for hand in parsed(text, list)
    )


@lru_cache(maxsize=16)
def write_plan(plan: Plan) -> str:
    from cutcard.importing.plan_file import plan_text  # most games have no plan

    try:
        read_plan(text := plan_text(plan))
    except BadValueError as error:  # or the save would not open again
        raise CutcardError(f"This plan cannot be saved: {error.__cause__}") from None
    return text


@lru_cache(maxsize=16)
def read_plan(text: object) -> Plan:
    from cutcard.importing.plan_file import read_plan_text
    from cutcard.importing.plan_options import plan_from

    def refuse(_: Rules) -> Chart:
        raise BadValueError("a plan that does not stand alone")

    try:
        return plan_from(read_plan_text("", typed(text, str)), refuse, is_checked=False).plan
    except CutcardError as error:
        raise BadValueError("a plan") from error


def _read_shoe(stored: object) -> Shoe:
    piles = {pile: read_cards(_item(stored, pile, str)) for pile in _PILES}
    return Shoe(behind_cut=_item(stored, "behind_cut", int), **piles)


_DACITE = dacite.Config({Rules: read_rules, Shoe: _read_shoe}, cast=[tuple, StrEnum])


def structured(kind: type[Value], stored: dict[str, Any]) -> Value:
    try:
        return dacite.from_dict(kind, stored, _DACITE)
    except (dacite.DaciteError, TypeError, ValueError) as error:
        raise BadValueError(kind.__name__) from error


def parsed(text: object, kind: type[Value]) -> Value:
    try:
        return typed(json.loads(typed(text, str)), kind)
    except json.JSONDecodeError as error:
        raise BadValueError("JSON") from error


def _item(stored: object, name: str, kind: type[Value]) -> Value:
    return typed(typed(stored, dict).get(name), kind)
