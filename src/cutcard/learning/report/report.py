"""How much of a player's result was to be expected, how much was mistakes, and how much luck."""

from dataclasses import dataclass
from heapq import nlargest
from itertools import chain
from typing import Any

from cutcard.engine.actions import Action, move_name
from cutcard.engine.errors import listed
from cutcard.engine.money import dollars, money
from cutcard.learning.coach.plan_words import overbet_words
from cutcard.learning.report.bankroll_path import BankrollPath, Point
from cutcard.store.bets import Betting, WrongBet
from cutcard.store.grades import Grades, Mistake
from cutcard.store.history import PastSideBet
from cutcard.strategy.chart_rows import (
    ALL_SECTIONS,
    RESCUE_ROWS,
    ROWS,
)
from cutcard.strategy.indices import cell_words

MOST_MISTAKES, MOST_DAMAGED_NAMED = 10, 5
PARTS = {
    "expected": "What your bets were worth, played right",
    "mistakes": "The exact value that wrong moves gave up",
    "luck": "The rest of what your hands won or lost",
    "side_bets": "What they won or lost",
    "result": "What you won or lost",
}


def mistake_words(mistake: Mistake) -> str:
    row, hand = mistake.row, cell_words(mistake.row, mistake.upcard)
    made, right = (
        move_name(Action(m), row in RESCUE_ROWS) for m in (mistake.move, mistake.advised)
    )
    choice = f"you chose {made}; {right} was right"
    return f"{hand[0].upper()}{hand[1:]}: {choice}. Cost {money(mistake.cost)}."


def wrong_bet_words(bet: WrongBet) -> str:
    round, staked, planned, cost, left_the_shoe = bet
    done = f"you bet {money(staked)}" if staked else "you sat out"
    done = (
        f"After round {round}, you left the shoe" if left_the_shoe else f"In round {round}, {done}"
    )
    says = money(planned) if planned else "no bet"
    says = "to spread it otherwise" if planned == staked else says
    says = "to leave the shoe" if not (planned or staked) else says
    price = f"Cost {money(cost)}." if cost else ""
    sentences = f"{done}, where your plan says {says}.", price, overbet_words(staked, planned)
    return " ".join(filter(None, sentences))


@dataclass
class SideRecord:
    """A player's totals on one side bet, in cents."""

    placed: int = 0
    won: int = 0
    staked: int = 0
    net: int = 0
    expected: float = 0
    pending: int = 0  # not valued yet, and so not in `expected`

    def add(self, bet: PastSideBet) -> None:
        self.placed, self.won = self.placed + 1, self.won + 1 if bet.hit else self.won
        self.staked, self.net = self.staked + bet.bet, self.net + bet.net
        self.expected += bet.expected or 0
        self.pending += 1 if bet.expected is None else 0

    def words(self, name: str) -> str:
        net, expected = (money(round(cents), signed=True) for cents in (self.net, self.expected))
        words = f"{name.capitalize()} won {self.won:,} of {self.placed:,}"
        worth = "" if self.pending else f", where {expected} was to be expected"
        return f"{words}: {net} on {money(self.staked)} staked{worth}."

    def to_dict(self) -> dict[str, Any]:
        sums = {name: dollars(round(vars(self)[name])) for name in ("staked", "net", "expected")}
        return vars(self) | sums


@dataclass(frozen=True)
class Report:
    """In cents. `expected`, `mistakes` (never positive), `luck` and `side_bets` make `result`."""

    player: str
    rounds: int
    pending: int  # rounds not valued yet, whose results count as luck until they are
    result: int
    expected: int
    mistakes: int
    path: list[Point]
    buy_ins: list[tuple[int, int]]  # after which round, and the cents
    accuracy: dict[str, dict[str, tuple[int, int]]]  # by row and upcard: right, and in all
    costliest: list[Mistake]
    betting: Betting
    by_side_bet: dict[str, SideRecord]
    damaged: list[int]  # rounds

    @property
    def side_bets(self) -> int:
        return sum(record.net for record in self.by_side_bet.values())

    @property
    def rows(self) -> list[str]:
        """To show the accuracy in: every chart's, and any other section with a move in it."""
        played = (rows for rows in ALL_SECTIONS.values() if self.accuracy.keys() & {*rows})
        return [*ROWS, *chain(*played)]

    @property
    def luck(self) -> int:
        return self.result - self.side_bets - self.expected - self.mistakes

    @property
    def parts(self) -> list[tuple[str, int, str]]:
        """Each one's title, cents and meaning."""
        shown = (name for name in PARTS if name != "side_bets" or self.by_side_bet)
        return [(n.replace("_", " ").capitalize(), getattr(self, n), PARTS[n]) for n in shown]

    @property
    def side_bet_lines(self) -> list[str]:
        return [record.words(name) for name, record in self.by_side_bet.items()]

    @property
    def summary(self) -> str:
        if not self.rounds and self.betting.bets:
            return "Every round so far was sat out."
        if not self.rounds:
            return "No rounds yet. Play some, and see here how much of the result was luck."
        cells = [cell for row in self.accuracy.values() for cell in row.values()]
        right, moves = sum(cell[0] for cell in cells), sum(cell[1] for cell in cells)
        words = "1 round." if self.rounds == 1 else f"{self.rounds:,} rounds."
        if moves:
            words += f" {right:,} of {moves:,} moves were right ({right / moves:.1%})."
        if self.pending:
            words += (
                f" {self.pending:,} pending: a round's result counts as luck until it is valued."
            )
        return f"{words} {self._damage_words}".strip()

    @property
    def _damage_words(self) -> str:
        if not self.damaged:
            return ""
        named, more = self.damaged[:MOST_DAMAGED_NAMED], len(self.damaged) - MOST_DAMAGED_NAMED
        rounds = listed([*map(str, named), *([f"{more:,} more"] if more > 0 else [])], "and")
        which = f"Round {rounds} is" if len(self.damaged) == 1 else f"Rounds {rounds} are"
        return f"{which} damaged in the save, so any side bets there count as luck."

    @property
    def betting_words(self) -> str:
        bets, right, cost, overbets, _ = self.betting
        if not bets:
            return ""
        words = f"{right:,} of {bets:,} bets followed your plan ({right / bets:.1%})."
        if cost:
            words += f" Wrong bets gave up {money(cost)} of expected value."
        if overbets:
            were = "was" if overbets == 1 else "were"
            words += f" {overbets:,} {were} over your plan, which raises your risk of ruin."
        return words

    def to_dict(self) -> dict[str, Any]:
        """In dollars."""
        bets, right, cost, overbets, farthest = self.betting
        return {
            "player": self.player,
            "rounds": self.rounds,
            "pending": self.pending,
            **{name: dollars(getattr(self, name)) for name in PARTS},
            "accuracy": self.accuracy,
            "betting": {"bets": bets, "right": right, "cost": dollars(cost)},
            "overbets": overbets,
            "wrong_bets": [*map(_wrong_bet_dict, farthest)],
            "damaged": self.damaged,
            "by_side_bet": {name: record.to_dict() for name, record in self.by_side_bet.items()},
            "costliest": [each._asdict() | {"cost": dollars(each.cost)} for each in self.costliest],
        }


def _wrong_bet_dict(bet: WrongBet) -> dict[str, Any]:
    sums = {"staked": bet.staked, "planned": bet.planned, "cost": bet.cost}
    return bet._asdict() | {name: cents and dollars(cents) for name, cents in sums.items()}


def read_report(grades: Grades, player: str) -> Report:
    path, costliest, damaged = BankrollPath(), list[Mistake](), list[int]()
    accuracy: dict[str, dict[str, tuple[int, int]]] = {}
    by_side_bet: dict[str, SideRecord] = {}
    pending, result, expected, mistakes = 0, 0, 0.0, 0.0
    for part in grades.results(player, MOST_MISTAKES):
        path.extend(part)
        damaged += part.damaged
        pending, result = sum(part.pending, pending), sum(part.nets, result)
        expected, mistakes = sum(part.expected, expected), sum(part.mistakes, mistakes)
        for row, upcard, right, moves in part.cells:
            earlier_right, earlier_moves = accuracy.setdefault(row, {}).get(upcard, (0, 0))
            accuracy[row][upcard] = earlier_right + right, earlier_moves + moves
        for bet in chain.from_iterable(part.side_bets.values()):
            by_side_bet.setdefault(bet.name, SideRecord()).add(bet)
        costliest = nlargest(MOST_MISTAKES, costliest + part.costliest, key=lambda each: each.cost)
    return Report(
        player=player,
        rounds=path.rounds,
        pending=pending,
        result=result,
        expected=round(expected),
        mistakes=-round(mistakes),
        path=path.points,
        buy_ins=path.buy_ins,
        accuracy=accuracy,
        costliest=costliest,
        betting=grades.betting(player, MOST_MISTAKES),
        damaged=damaged,
        by_side_bet=by_side_bet,
    )
