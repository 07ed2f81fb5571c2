"""How a player's bets compared with their plan, over the whole history."""

from heapq import nlargest
from operator import add
from typing import NamedTuple

from cutcard.store.database import Database
from cutcard.store.faults import reading_rounds
from cutcard.store.history import IN_SPAN, spans

# Leaving a shoe is a bet of nothing, where the plan may have had one.
_BETS = f"""SELECT round, is_bet_right != 0 AS is_right, ifnull(short_by | 0, 0) AS short_by, cost,
    0 AS has_left FROM planned_rounds WHERE {IN_SPAN} AND is_bet_right IS NOT NULL
    UNION ALL SELECT round, stake = 0, stake | 0, cost, 1 FROM left_shoes WHERE {IN_SPAN}"""
_SUMS = f"""SELECT count(*), total(is_right) | 0, total(cost), total(short_by < 0) | 0
    FROM ({_BETS})"""
_FARTHEST = f"""SELECT round, has_left, short_by, CAST(round(cost) AS INTEGER),
    (SELECT total(bet) | 0 FROM seats WHERE seats.round = bets.round AND player = :player)
    FROM ({_BETS}) AS bets WHERE NOT is_right ORDER BY abs(short_by) DESC, round LIMIT :most"""


class WrongBet(NamedTuple):
    """A bet that was not the plan's, in cents, on all the player's hands together."""

    round: int
    staked: int
    planned: int
    cost: int | None  # until it is worked out
    left_the_shoe: bool  # after that round


class Betting(NamedTuple):
    bets: int
    right: int
    cost: int  # cents
    overbets: int
    farthest: list[WrongBet]  # from the plan


def read_betting(database: Database, player: str, most: int) -> Betting:
    bets, right, cost, overbets, farthest = 0, 0, 0.0, 0, list[WrongBet]()
    for span in spans(database):
        with reading_rounds(**span):
            [row] = database.run(_SUMS, **span, player=player)
            wrong = database.run(_FARTHEST, **span, player=player, most=most)
        bets, right, cost, overbets = map(add, (bets, right, cost, overbets), row)
        farthest += (_wrong_bet(*each) for each in wrong)
        farthest = nlargest(most, farthest, key=lambda bet: abs(bet.staked - bet.planned))
    return Betting(bets, right, round(cost), overbets, farthest)


def _wrong_bet(round: int, left: int, short_by: int, cost: int | None, bet: int) -> WrongBet:
    staked = 0 if left else bet
    return WrongBet(round, staked, staked + short_by, cost, bool(left))
