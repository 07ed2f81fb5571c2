"""What happens between rounds: taking seats, leaving them, and sitting out."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cutcard.engine.bets import DEFAULT_BET
from cutcard.engine.errors import CutcardError, listed
from cutcard.engine.round import MOST_SEATS
from cutcard.game.bots import BOT_NAMES
from cutcard.game.players import Kind, Place, Player, parse_name
from cutcard.game.table import Table


def sit(table: Table, name: str, kind: Kind = Kind.LOCAL, bet: int = DEFAULT_BET) -> Table:
    """Give a player the first free seat. A new name gets a new bankroll."""
    name = parse_name(name)
    player = table.find_player(name) or Player(name, kind)
    if player.kind is not kind:
        raise CutcardError(f"The name {player.name} is taken. Choose another.")
    free = set(range(MOST_SEATS)) - {place.number for place in table.places}
    if not free:
        raise CutcardError(f"The table has only {MOST_SEATS} seats.")
    return table.with_player(player).with_place(Place(min(free), player.name, bet))


def seat_locals(table: Table, names: Sequence[str]) -> Table:
    """Seat exactly these players at the host's screen. A name given twice plays two seats."""
    local = [p for p in table.places if table.players[p.player].kind is Kind.LOCAL]
    if [parse_name(name).casefold() for name in names] == [p.player.casefold() for p in local]:
        return table
    if not names:
        raise CutcardError("Name at least one player.")
    if table.play:
        seated = listed(dict.fromkeys(place.player for place in table.places), "and")
        raise CutcardError(f"A round is in play for {seated}. Finish it, then change the seats.")
    table = replace(table, places=tuple(place for place in table.places if place not in local))
    for name in names:
        before = [place for place in local if place.player.casefold() == name.strip().casefold()]
        local = [place for place in local if place not in before[:1]]
        table = sit(table, name, bet=before[0].bet if before else DEFAULT_BET)
    return table


def rename(table: Table, old: str, new: str) -> Table:
    table.check_between_rounds("change a name")
    if table.find_player(new) not in (None, table.players[old]):
        raise CutcardError(f"The name {new} is taken. Choose another.")
    everyone = (replace(p, name=new) if p.name == old else p for p in table.players.values())
    places = (replace(p, player=new) if p.player == old else p for p in table.places)
    last = table.last and table.last.with_name(old, new)
    return replace(table, players={p.name: p for p in everyone}, places=tuple(places), last=last)


def leave(table: Table, number: int) -> Table:
    """Free a seat: at once, or when its cards have been settled."""
    place = table.place(number)
    if table.play and number in table.play.places:
        return table.with_place(replace(place, sitting_out=True, leaving=True))
    return replace(table, places=tuple(other for other in table.places if other != place))


def set_bots(table: Table, bots: int) -> Table:
    seated = [
        place for place in table.places if table.screen_of(place) is None and not place.leaving
    ]
    if not 0 <= bots <= (room := MOST_SEATS - len(table.places) + len(seated)):
        raise CutcardError(f"The table has room for 0 to {room} bots.")
    for place in seated[bots:]:
        table = leave(table, place.number)
    for _ in range(bots - len(seated)):
        people = {p.name.casefold() for p in table.players.values() if p.kind is not Kind.BOT}
        taken = people | {place.player.casefold() for place in table.places}
        table = sit(
            table, next(name for name in BOT_NAMES if name.casefold() not in taken), Kind.BOT
        )
    return table


def arrange(table: Table, names: Sequence[str], bots: int | None) -> Table:
    """Seat these players, if any, and this many bots, if it is said. People get the first seats."""
    if bots is not None and not table.play:
        table = set_bots(table, 0)
    table = seat_locals(table, names) if names else table
    return table if bots is None else set_bots(table, bots)


def sit_out(table: Table, screens: Collection[str]) -> Table:
    for place in table.places:
        if table.screen_of(place) in screens:
            table = table.with_place(replace(place, sitting_out=True))
    return table


def sit_in(table: Table, screen: str) -> Table:
    for place in table.places:
        if table.screen_of(place) == screen:
            table = table.with_place(replace(place, sitting_out=place.leaving))
    return table
