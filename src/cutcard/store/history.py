"""Past rounds. A long read goes a span of rounds at a time, so that it never holds up a move."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.hands import Hand
from cutcard.engine.round import Bet, Seat
from cutcard.engine.wagers import INSURANCE, INSURANCE_PAYS, Wager
from cutcard.store import codec
from cutcard.store.codec import typed
from cutcard.store.database import Database
from cutcard.store.faults import BadValueError, DamagedRoundError, reading_rounds
from cutcard.table.preferences import Standard
from cutcard.table.record import RoundRecord
from cutcard.text.cards import spell

LAST_POSSIBLE_ROUND = 2**63 - 1
ROUNDS_A_SPAN = 1000
IN_SPAN = "round BETWEEN :first AND :last AND coalesce(player = :player, 1)"
# Whatever damage has done to a value, it comes out as the kind that it should be.
_PAST_SEATS = f"""SELECT round, printf('%s', played_at), printf('%s', rules), printf('%s', cards),
    printf('%s', dealer), printf('%s', player), ifnull(seat | 0, 0), ifnull(bet | 0, 0),
    ifnull(insurance | 0, 0), ifnull(net | 0, 0), expected + 0.0, mistakes + 0.0, hands, moves, seat
    FROM seats JOIN rounds ON number = round WHERE {IN_SPAN} ORDER BY round, seat"""
_PAST_SIDE_BETS = f"""SELECT round, seat, name, pays, side_bets.bet, hit, side_bets.net,
    side_bets.expected FROM side_bets CROSS JOIN seats USING (round, seat) WHERE {IN_SPAN}"""
# What is left of a seat's result, after its hands and side bets, is its insurance's.
_NOT_ADDING_UP = f"""SELECT round FROM seats WHERE {IN_SPAN} AND CASE WHEN json_valid(hands) THEN
    net - (SELECT total(value) FROM json_tree(hands) WHERE key = 'net') - (
        SELECT total(net) FROM side_bets WHERE round = seats.round AND seat = seats.seat
    ) NOT IN (0, -insurance, {INSURANCE_PAYS} * insurance) ELSE 1 END"""

Span = dict[str, int]  # its first and last round, as IN_SPAN takes them


class PastSideBet(NamedTuple):
    name: str
    bet: int
    hit: str
    net: int
    expected: float | None


class PastSeat(NamedTuple):
    """One seat of one round. A damaged one still has its bet and result."""

    round: int
    played_at: str
    rules: str
    cards: str
    dealer: str
    player: str
    seat: int  # in the order of play, from 0
    bet: int
    insurance: int
    net: int
    expected: float | None
    mistakes: float | None
    hands: tuple[Hand, ...]
    moves: tuple[Action, ...]
    side_bets: Sequence[PastSideBet]


SideBetsBySeat = dict[tuple[int, int], list[PastSideBet]]  # by round and seat


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, record: RoundRecord, standards: Mapping[str, Standard]) -> None:
        """Players with a standard, by name, are left pending for the coach to grade."""
        self._database.insert(
            "rounds",
            number=record.number,
            played_at=datetime.now(UTC).isoformat(timespec="seconds"),
            rules=str(record.rules),
            seen=codec.write_seen(record.seen),
            cards_left=record.cards_left,
            cards=spell(record.cards),
            moves=codec.write_moves(record.moves),
            dealer=spell(record.dealer.cards),
        )
        for index, (place, seat) in enumerate(zip(record.places, record.seats, strict=True)):
            self._database.insert(
                "seats",
                round=record.number,
                seat=index,
                place=place,
                player=seat.bet.owner,
                bankroll=seat.bet.bankroll,
                bet=seat.bet.cents,
                insurance=seat.insurance,
                net=seat.net,
                hands=codec.write_hands(seat.hands),
                standard=standards.get(seat.bet.owner),
                is_pending=seat.bet.owner in standards,
            )
            for wager in seat.side_bets:
                written = vars(wager) | {"pays": wager.terms.pays_text}
                self._database.insert("side_bets", round=record.number, seat=index, **written)

    def last_number(self) -> int:
        queries = "SELECT max(number) FROM rounds", "SELECT max(round) FROM seats"
        return max(typed(self._database.value(query) or 0, int) for query in queries)

    def round(self, number: int) -> RoundRecord:
        """Opening a save does not check its history, so damage there is found only here."""
        if not 0 < number <= self.last_number():
            raise CutcardError(f"There is no round {quoted(number)} in this save.")
        with reading_rounds(number, number):
            seats = self._database.run(
                "SELECT number, rules, seen, cards_left, cards, moves, dealer,"
                " place, player, bankroll, bet, insurance, net, hands"
                " FROM seats JOIN rounds ON number = round WHERE round = :number ORDER BY seat",
                number=number,
            )
            query = "SELECT seat, name, pays, bet, hit, net FROM side_bets WHERE round = :number"
            return _record(seats, self._database.run(query, number=number))

    def played_at(self, number: int) -> datetime:
        text = self._database.value("SELECT played_at FROM rounds WHERE number = :n", n=number)
        try:
            return datetime.fromisoformat(str(text))
        except ValueError as error:
            raise DamagedRoundError(number) from error

    def seats(
        self, player: str | None, latest: int | None = None, after: int = 0
    ) -> Iterator[PastSeat]:
        """A player's or everyone's, oldest first: so many of the latest, or all after a round."""
        wanted, surplus = self._latest_spans(player, latest, after)
        for span in wanted:
            with reading_rounds(**span):
                rows = self._database.run(_PAST_SEATS, **span, player=player)
                side_bets, _ = side_bets_in(self._database, span, player)
            yield from (_past_seat(row, side_bets) for row in rows[surplus:])
            surplus = 0

    def _latest_spans(
        self, player: str | None, latest: int | None, after: int
    ) -> tuple[list[Span], int]:
        """The spans that hold the seats wanted, and how many more seats the first one has."""
        every = list(spans(self._database, after))
        if latest is None:
            return every, 0
        for start in reversed(range(len(every))):
            query = f"SELECT count(*) FROM seats WHERE {IN_SPAN}"
            with reading_rounds(**every[start]):
                latest -= self._database.value(query, **every[start], player=player)
            if latest <= 0:
                return every[start:], -latest
        return every, 0


def spans(database: Database, after: int = 0) -> Iterator[Span]:
    last, end = min(after, LAST_POSSIBLE_ROUND), History(database).last_number()
    while first := database.value("SELECT min(number) FROM rounds WHERE number > :n", n=last):
        last = max(min(first + ROUNDS_A_SPAN - 1, end), first)
        yield {"first": first, "last": last}


def side_bets_in(
    database: Database, span: Span, player: str | None
) -> tuple[SideBetsBySeat, set[int]]:
    """The side bets of the sound rounds, and the rounds whose stakes and results disagree."""
    found: SideBetsBySeat = {}
    damaged = {round for [round] in database.run(_NOT_ADDING_UP, **span, player=player)}
    for row in database.run(_PAST_SIDE_BETS, **span, player=player):
        try:
            found.setdefault((row["round"], row["seat"]), []).append(_past_side_bet(row))
        except BadValueError:
            damaged.add(row["round"])
    return {seat: bets for seat, bets in found.items() if seat[0] not in damaged}, damaged


def _past_side_bet(row: sqlite3.Row) -> PastSideBet:
    wager, expected = _side_bet(row), row["expected"]
    most = wager.bet * max(wager.terms.paytable.values())
    if not (expected is None or -wager.bet <= typed(expected, float) <= most):
        raise BadValueError("a side bet's value")
    return PastSideBet(wager.name, wager.bet, wager.hit or "", wager.net or 0, expected)


def _past_seat(row: sqlite3.Row, side_bets: SideBetsBySeat) -> PastSeat:
    try:
        hands, moves = codec.read_hands(row["hands"]), codec.read_moves(row["moves"])
    except BadValueError:
        hands, moves = (), ()
    own_moves = tuple(move.action for move in moves if move.seat == row["seat"])
    return PastSeat._make((*row[:-3], hands, own_moves, side_bets.get((row[0], row[-1]), ())))


def _record(seats: list[sqlite3.Row], side_bets: list[sqlite3.Row]) -> RoundRecord:
    if not seats:
        raise BadValueError("no seats")
    round = seats[0]
    rules, moves = codec.read_rules(round["rules"]), codec.read_moves(round["moves"])
    record = RoundRecord(
        number=round["number"],
        rules=rules,
        seen=codec.read_seen(round["seen"], rules.decks),
        cards_left=typed(round["cards_left"], int),
        cards=codec.read_cards(round["cards"]),
        moves=moves,
        places=tuple(typed(seat["place"], int) for seat in seats),
        seats=tuple(
            _seat(row, [_side_bet(each) for each in side_bets if each["seat"] == number])
            for number, row in enumerate(seats)
        ),
        dealer=Hand(codec.read_cards(round["dealer"])),
    )
    if not all(seat.hands for seat in record.seats) or any(m.seat >= len(seats) for m in moves):
        raise BadValueError("a seat")
    return record


def _seat(row: sqlite3.Row, side_bets: list[Wager]) -> Seat:
    """Insurance's result is stored only within the seat's."""
    bet = Bet(typed(row["bet"], int), typed(row["player"], str), typed(row["bankroll"], int))
    hands, insured = codec.read_hands(row["hands"]), typed(row["insurance"], int)
    wagers = sorted(side_bets, key=lambda wager: wager.terms.order)
    nets = [*(hand.net for hand in hands), *(wager.net for wager in wagers)]
    rest = typed(row["net"], int) - sum(filter(None, nets))
    if rest not in (0, -insured, INSURANCE_PAYS * insured):
        raise BadValueError("a result that does not add up")
    return Seat(
        bet, hands, (Wager(INSURANCE, insured, net=rest), *wagers) if insured else (*wagers,)
    )


def _side_bet(row: sqlite3.Row) -> Wager:
    offers = codec.read_offers(f"{row['name']}={row['pays']}")
    if len(offers) != 1 or row["hit"] not in (None, *offers[0].game.lines):
        raise BadValueError("a side bet")
    [terms], hit, bet, net = offers, row["hit"], typed(row["bet"], int), typed(row["net"], int)
    is_returned = not hit and not net  # in a void round
    if bet <= 0 or not (is_returned or net == bet * (terms.paytable[hit] if hit else -1)):
        raise BadValueError("a side bet's result")
    return Wager(terms.name, bet, terms.pays, hit, net)
