"""The opening bets, and buying in. Every table asks here why a bet is refused."""

from dataclasses import replace

from cutcard.engine.bets import LARGEST_BET, check_bet
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.money import DOLLAR, money
from cutcard.strategy.limits import Limits
from cutcard.table.players import LARGEST_BUY_IN
from cutcard.table.table import Table
from cutcard.text.numbers import Amount, parse_amount


def opening_bets(table: Table) -> dict[int, int]:
    """What each place would bet now: its last bet, or as much of it as the bankroll covers."""
    spare = {name: player.bankroll for name, player in table.players.items()}
    bets, least = {}, table.least_bet
    for place in table.places:
        covered = min(place.bet, spare[place.player])
        bets[place.number] = covered if covered >= least else 0
        spare[place.player] -= bets[place.number]
    return bets


def largest_bet(table: Table, number: int, bets: dict[int, int]) -> int:
    """The owner's bankroll, less the opening `bets` of their other seats."""
    owner = table.place(number).player
    others = (bets[p.number] for p in table.places if p.player == owner and p.number != number)
    return table.players[owner].bankroll - sum(others)


def why_not_bet(cents: int, most: int, limits: Limits | None) -> str | None:
    if limits and cents < limits.least:
        return f"{money(cents)} is under this table's minimum of {money(limits.least)}."
    if limits and cents > limits.most:
        return f"{money(cents)} is over this table's maximum of {money(limits.most)}."
    if cents > most:
        return f"{money(cents)} is more than the {money(most)} left in the bankroll."
    return None


def why_not_step(bet: int, step: int, most: int, limits: Limits | None) -> str | None:
    """For raising a bet by a step, or lowering it by a negative one."""
    if not bet:
        return "There is nothing left to bet."
    if limits and bet == (limits.most if step > 0 else limits.least):
        return f"That is this table's {'maximum' if step > 0 else 'minimum'}."
    if bet + step <= 0 and not limits:
        return "For a smaller bet, type it in."
    return "That is the whole bankroll." if step > 0 and bet >= most else None


def set_bet(table: Table, number: int, cents: int) -> Table:
    if table.is_dealt_in(table.place(number)):
        table.check_between_rounds("change the bet")
    most = largest_bet(table, number, opening_bets(table))
    if reason := why_not_bet(check_bet(cents), most, table.limits):
        raise CutcardError(reason)
    return table.with_place(replace(table.place(number), bet=cents))


def step_bet(table: Table, number: int, step: int) -> Table:
    """The last step may be a short one."""
    bets = opening_bets(table)
    most = largest_bet(table, number, bets)
    if reason := why_not_step(bets[number], step, most, table.limits):
        raise CutcardError(reason)
    cents = min(bets[number] + step, most, LARGEST_BET)
    return set_bet(table, number, int(table.limits.nearest(cents)) if table.limits else cents)


def match_hands(table: Table, number: int) -> Table:
    """The same bet at all its owner's places."""
    model = table.place(number)
    places = (replace(p, bet=model.bet) if p.player == model.player else p for p in table.places)
    return replace(table, places=tuple(places))


def buy_in(table: Table, name: str) -> Table:
    if any(table.is_dealt_in(place) for place in table.places if place.player == name):
        table.check_between_rounds("buy in")
    if not table.is_broke(name):
        raise CutcardError(
            f"A new buy-in is offered once the bankroll is under {money(table.broke_below)}."
        )
    for place in table.places:
        if place.player == name:
            table = table.with_place(replace(place, bet=table.chips[0], side_stakes=()))
    player, cents = table.players[name], table.buy_in
    return table.with_player(
        replace(player, bankroll=player.bankroll + cents, bought_in=player.bought_in + cents)
    )


def set_limits(table: Table, limits: Limits | None) -> Table:
    """Every bet goes back to the smallest chip."""
    if limits == table.limits:
        return table
    table = replace(table, limits=limits)
    return replace(table, places=tuple(replace(p, bet=table.chips[0]) for p in table.places))


def set_buy_in(table: Table, typed: Amount) -> Table:
    """With nothing typed, it is the usual one again."""
    if not str(typed).strip():
        return replace(table, chosen_buy_in=None)
    cents = parse_amount(typed, "the buy-in") * DOLLAR
    if not table.broke_below <= cents <= LARGEST_BUY_IN or cents % 1:
        raise CutcardError(
            f"A buy-in here is from {money(table.broke_below)} to {money(LARGEST_BUY_IN)}, "
            f"in whole cents, not {quoted(typed)}."
        )
    return replace(table, chosen_buy_in=int(cents))


def set_usual_buy_in(table: Table, dollars: float | None) -> Table:
    cents = None if dollars is None else min(round(dollars * DOLLAR), LARGEST_BUY_IN)
    return table if cents == table.usual_buy_in else replace(table, usual_buy_in=cents)


def set_bankroll(table: Table, name: str, cents: int) -> Table:
    """Buy in for the difference, or take it off the table. The result so far is unchanged."""
    table.check_between_rounds("change the bankroll")
    player = table.players[name]
    bought_in = player.bought_in + cents - player.bankroll
    return table.with_player(replace(player, bankroll=cents, bought_in=bought_in))
