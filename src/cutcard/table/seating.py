"""What happens between rounds: taking seats, leaving them, and sitting out."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cutcard.engine.errors import CutcardError, listed
from cutcard.engine.round import MOST_SEATS
from cutcard.table.players import Kind, Place, name_key, parse_name
from cutcard.table.preferences import HOST
from cutcard.table.table import Table
from cutcard.text.numbers import parse_whole

BOT_NAMES = tuple(f"Bot {number}" for number in range(1, 1000))


def sit(table: Table, name: str, kind: Kind = Kind.LOCAL, bet: int | None = None) -> Table:
    """Give a player the first free seat. A new name gets a new bankroll."""
    name = name if name in table.players else parse_name(name)
    player = table.find_player(name) or table.new_player(name, kind)
    if player.kind is not kind:
        raise CutcardError(table.why_taken(player, kind))
    free = set(range(MOST_SEATS)) - {place.number for place in table.places}
    if not free:
        raise CutcardError(f"The table has only {MOST_SEATS} seats.")
    place = Place(table.places_given, min(free), player.name, bet or table.chips[0])
    return replace(table, places_given=place.id + 1).with_player(player).with_place(place)


def seat_locals(table: Table, names: Sequence[str]) -> Table:
    """Seat exactly these players at the host's screen. A name given twice plays two seats."""
    local = table.places_at(HOST)
    if _are_seated(table, names):
        return table
    if not names:
        raise CutcardError("Name at least one player.")
    if table.play:
        playing = listed(dict.fromkeys(place.player for place in table.places), "and")
        raise CutcardError(f"A round is in play for {playing}. Finish it, then change the seats.")
    table = _without(table, local)
    for name in names:
        before = [place for place in local if name_key(place.player) == name_key(name)]
        local = [place for place in local if place not in before[:1]]
        table = sit(table, name, bet=before[0].bet if before else None)
        if before:
            seated = table.place_with(table.places_given - 1)
            table = table.with_place(replace(seated, side_stakes=before[0].side_stakes))
    return table


def rename(table: Table, old: str, new: str) -> Table:
    table.check_between_rounds("change a name")
    if (other := table.find_player(new)) and other.name != old:
        raise CutcardError(table.why_taken(other, table.players[old].kind))
    everyone = (replace(p, name=new) if p.name == old else p for p in table.players.values())
    places = (replace(p, player=new) if p.player == old else p for p in table.places)
    last = table.last and table.last.with_name(old, new)
    return replace(table, players={p.name: p for p in everyone}, places=tuple(places), last=last)


def leave(table: Table, number: int) -> Table:
    """Free a seat: at once, or when its cards have been settled."""
    place = table.place(number)
    if table.places_at(HOST) == [place]:
        raise CutcardError("The host's screen keeps at least one seat.")
    if not table.is_dealt_in(place):
        return _without(table, [place])
    if table.screen_of(place) == HOST:
        table.check_between_rounds("remove that seat")
    return table.with_place(replace(place, sitting_out=True, leaving=True))


def add_hand(table: Table, number: int) -> Table:
    """One more seat for this place's player, next after it and with the same bet."""
    table.check_between_rounds("add a hand")
    place = table.place(number)
    larger = sit(table, place.player, table.players[place.player].kind, place.bet)
    order, added = list(table.places), larger.place_with(table.places_given)
    order.insert(order.index(place) + 1, added)
    return larger if order == list(larger.places) else _in_order(larger, order)


def drop_hand(table: Table, number: int) -> Table:
    """The last seat of this place's player."""
    table.check_between_rounds("drop a hand")
    own = [place for place in table.places if place.player == table.place(number).player]
    if len(own) < 2:
        raise CutcardError("That is your only hand. To miss a round, sit it out.")
    return _without(table, own[-1:])


def take_place(table: Table, typed: str) -> Table:
    """Move the host's seats, side by side, to "first", "last" or a number in the order of play."""
    own = table.places_at(HOST)
    others = [place for place in table.places if place not in own]
    word = {"first": "1", "last": str(MOST_SEATS)}.get(typed.strip().lower(), typed)
    before = parse_whole(word, "your place, unless it is first or last,", 1, MOST_SEATS) - 1
    order = [*others[:before], *own, *others[before:]]
    if order == list(table.places) and (others or table.play or before < MOST_SEATS - 1):
        return table
    table.check_between_rounds("change your place")
    return _in_order(table, order, keeps_last_free=before < len(others) or not before)


def _in_order(table: Table, order: list[Place], keeps_last_free: bool | None = None) -> Table:
    """Whoever sits down later gets a free seat, so a host who is last takes the highest ones."""
    if keeps_last_free is None:
        keeps_last_free = table.places[-1].number < MOST_SEATS - 1
    numbers = list(range(len(order)))
    for index in reversed(range(0 if keeps_last_free else len(order))):
        if table.screen_of(order[index]) != HOST:
            break
        numbers[index] += MOST_SEATS - len(order)
    places = (replace(place, number=n) for place, n in zip(order, numbers, strict=True))
    return replace(table, places=tuple(places))


def add_bot(table: Table) -> Table:
    people = {name_key(p.name) for p in table.players.values() if p.kind is not Kind.BOT}
    taken = people | {name_key(place.player) for place in table.places}
    return sit(table, next(name for name in BOT_NAMES if name_key(name) not in taken), Kind.BOT)


def with_a_stand_in(table: Table, passing: Collection[str]) -> Table:
    """A bot plays the rounds that everyone sits out, and leaves when anyone bets again."""
    others = [place for place in table.places if not place.stands_in]
    if not (passing and all(p.sitting_out or table.screen_of(p) in passing for p in others)):
        return replace(table, places=tuple(others))
    if len(others) < len(table.places):
        return table
    larger = add_bot(table)
    return larger.with_place(replace(larger.place_with(table.places_given), stands_in=True))


def arrange(table: Table, names: Sequence[str], bots: int | None) -> Table:
    """Seat these players, if any. If `bots` is said, up to that many fill the seats left."""
    if bots is None:
        return seat_locals(table, names) if names else table
    if not 0 <= bots < MOST_SEATS:
        raise CutcardError(f"A table has room for 0 to {MOST_SEATS - 1} bots.")
    if names and not table.play and not _are_seated(table, names):
        table = _without(table, table.places_at(None))  # people get the first seats
    table = seat_locals(table, names) if names else table
    staying = [place for place in table.places_at(None) if not place.leaving]
    for place in staying[bots:]:
        table = leave(table, place.number)
    for _ in range(min(bots - len(staying), MOST_SEATS - len(table.places))):
        table = add_bot(table)
    return table


def sit_out(table: Table, screens: Collection[str]) -> Table:
    for place in [place for screen in screens for place in table.places_at(screen)]:
        table = table.with_place(replace(place, sitting_out=True))
    return table


def sit_in(table: Table, screen: str) -> Table:
    for place in table.places_at(screen):
        if place.sitting_out and not place.leaving:
            table = table.with_place(replace(place, sitting_out=False))
    return table


def stay(table: Table, screen: str) -> Table:
    """For someone who was to leave after this round."""
    for place in table.places_at(screen):
        table = table.with_place(replace(place, sitting_out=False, leaving=False))
    return table


def _are_seated(table: Table, names: Sequence[str]) -> bool:
    seated = [name_key(place.player) for place in table.places_at(HOST)]
    return [name_key(parse_name(name)) for name in names] == seated


def _without(table: Table, gone: Collection[Place]) -> Table:
    return replace(table, places=tuple(place for place in table.places if place not in gone))
