"""Side bets between rounds: what is on offer, and each place's stakes, which stay."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from cutcard.engine.bets import check_side_stake
from cutcard.engine.errors import CutcardError
from cutcard.engine.money import money
from cutcard.engine.side_bets.offers import SideBet, in_order, usual_offer
from cutcard.table.betting import opening_bets
from cutcard.table.table import Table
from cutcard.text.numbers import parse_bet, parse_number
from cutcard.text.side_bets import side_game, with_paytable

Stakes = dict[SideBet, int]


def set_offers(table: Table, offers: Iterable[SideBet]) -> Table:
    """Nobody's stake goes on under a paytable that they did not choose."""
    if (offered := in_order(offers)) == table.side_bets:
        return table
    same = {terms.name for terms in offered if terms in table.side_bets}
    places = (
        replace(place, side_stakes=tuple(stake for stake in place.side_stakes if stake[0] in same))
        for place in table.places
    )
    return replace(table, side_bets=offered, places=tuple(places))


def change_offer(table: Table, name: str, paytable: str | None) -> Table:
    """With None it is withdrawn, and with nothing typed it has the usual paytable."""
    game = side_game(name)
    others = [terms for terms in table.side_bets if terms.game is not game]
    if paytable is None:
        return set_offers(table, others)
    terms = with_paytable(game, paytable) if paytable.strip() else usual_offer(game)
    return set_offers(table, [*others, terms])


def opening_stakes(table: Table, bets: Mapping[int, int]) -> dict[int, Stakes]:
    """By place: its last stakes, as far as its main bet and the rest of the bankroll allow."""
    stakes: dict[int, Stakes] = {place.number: {} for place in table.places}
    if not table.side_bets:
        return stakes
    spare = {place.player: table.players[place.player].bankroll for place in table.places}
    for place in table.places:
        spare[place.player] -= bets[place.number]
    for place in table.places:
        for terms in table.side_bets:
            wanted = dict(place.side_stakes).get(terms.name, 0)
            if cents := min(wanted, bets[place.number], spare[place.player]):
                stakes[place.number][terms] = cents
                spare[place.player] -= cents
    return stakes


def set_stake(table: Table, number: int, name: str, typed: str) -> Table:
    """With nothing typed, or 0, the stake is taken back."""
    is_none = not typed.strip() or not parse_number(typed, "a bet")
    return _staking(table, number, _offered(table, name), 0 if is_none else parse_bet(typed))


def add_chip(table: Table, number: int, name: str, chip: int) -> Table:
    """The last chip may be a short one."""
    terms, bets = _offered(table, name), opening_bets(table)
    stake = opening_stakes(table, bets)[number].get(terms, 0)
    most = min(bets[number], _covered(table, number, terms))
    return _staking(table, number, terms, min(stake + chip, most) if stake < most else stake + chip)


def take_back(table: Table, number: int) -> Table:
    _check_open(table, number)
    return with_stakes(table, number, {})


def with_stakes(table: Table, number: int, stakes: Stakes) -> Table:
    named = tuple((terms.name, cents) for terms, cents in stakes.items() if cents)
    return table.with_place(replace(table.place(number), side_stakes=named))


def _staking(table: Table, number: int, terms: SideBet, cents: int) -> Table:
    _check_open(table, number)
    bets = opening_bets(table)
    if cents:
        check_side_stake(terms.game.title, cents, bets[number])
    if cents > (most := _covered(table, number, terms)):
        raise CutcardError(f"{money(cents)} is more than the {money(most)} left in the bankroll.")
    wanted = dict(table.place(number).side_stakes) | {terms.name: cents}
    return with_stakes(table, number, {each: wanted.get(each.name, 0) for each in table.side_bets})


def _covered(table: Table, number: int, terms: SideBet) -> int:
    """The owner's bankroll, less all else that they are about to bet."""
    owner, bets = table.place(number).player, opening_bets(table)
    stakes = opening_stakes(table, bets)
    own = [place.number for place in table.places if place.player == owner]
    placed = sum(bets[each] + sum(stakes[each].values()) for each in own)
    return table.players[owner].bankroll - placed + stakes[number].get(terms, 0)


def _offered(table: Table, name: str) -> SideBet:
    game = side_game(name)
    for terms in table.side_bets:
        if terms.game is game:
            return terms
    raise CutcardError(f"{game.title} is not on offer at this table.")


def _check_open(table: Table, number: int) -> None:
    if table.is_dealt_in(table.place(number)):
        table.check_between_rounds("change a side bet")
