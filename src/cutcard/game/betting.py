"""The opening bets, and buying in. Every table asks here why a bet is refused."""

from dataclasses import replace

from cutcard.engine.bets import DEFAULT_BET, LARGEST_BET, check_bet
from cutcard.engine.errors import CutcardError
from cutcard.engine.text.money import money
from cutcard.game.players import BROKE_BELOW, BUY_IN
from cutcard.game.table import Table


def opening_bets(table: Table) -> dict[int, int]:
    """What each place would bet now: its last bet, or as much of it as the bankroll covers."""
    spare = {name: player.bankroll for name, player in table.players.items()}
    bets = {}
    for place in table.places:
        bets[place.number] = min(place.bet, spare[place.player])
        spare[place.player] -= bets[place.number]
    return bets


def largest_bet(table: Table, number: int, bets: dict[int, int]) -> int:
    """The owner's bankroll, less the opening `bets` of their other seats."""
    owner = table.place(number).player
    others = (bets[p.number] for p in table.places if p.player == owner and p.number != number)
    return table.players[owner].bankroll - sum(others)


def why_not_bet(cents: int, most: int) -> str | None:
    if cents > most:
        return f"{money(cents)} is more than the {money(most)} left in the bankroll."
    return None


def why_not_step(bet: int, step: int, most: int) -> str | None:
    """For raising a bet by a step, or lowering it by a negative one."""
    if not most:
        return "There is nothing left to bet."
    if bet + step <= 0:
        return "For a smaller bet, type it in."
    return "That is the whole bankroll." if step > 0 and bet >= most else None


def set_bet(table: Table, number: int, cents: int) -> Table:
    if table.is_dealt_in(table.place(number)):
        table.check_between_rounds("change the bet")
    if reason := why_not_bet(check_bet(cents), largest_bet(table, number, opening_bets(table))):
        raise CutcardError(reason)
    return table.with_place(replace(table.place(number), bet=cents))


def step_bet(table: Table, number: int, step: int) -> Table:
    """The last step up may be a short one."""
    bets = opening_bets(table)
    most = largest_bet(table, number, bets)
    if reason := why_not_step(bets[number], step, most):
        raise CutcardError(reason)
    return set_bet(table, number, min(bets[number] + step, most, LARGEST_BET))


def buy_in(table: Table, name: str) -> Table:
    if any(table.is_dealt_in(place) for place in table.places if place.player == name):
        table.check_between_rounds("buy in")
    player = table.players[name]
    if not player.is_broke:
        raise CutcardError(
            f"A new buy-in is offered once the bankroll is under {money(BROKE_BELOW)}."
        )
    for place in table.places:
        if place.player == name:
            table = table.with_place(replace(place, bet=DEFAULT_BET))
    return table.with_player(
        replace(player, bankroll=player.bankroll + BUY_IN, bought_in=player.bought_in + BUY_IN)
    )
