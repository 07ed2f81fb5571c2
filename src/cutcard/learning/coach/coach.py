"""What the coach says unasked, in the mode that its player chose."""

from random import Random
from typing import NamedTuple

from cutcard.engine.count import CountSystem
from cutcard.learning.coach.plan_words import (
    bet_hint,
    bet_review,
    bet_warning,
    leaving_review,
    leaving_warning,
)
from cutcard.learning.drills.catalog import TABLE_CHECK
from cutcard.learning.drills.questions import Question
from cutcard.planning.bets import BetAdvice, advise_bet, bets_of
from cutcard.strategy.plan import Plan
from cutcard.table.preferences import CoachMode
from cutcard.table.scene import Scene
from cutcard.table.table import Table
from cutcard.text.numbers import signed

WARMING_UP = "The coach is getting ready."
UNCHECKED = "The coach is still getting ready, so that move was not checked."
CHECK_ONE_ROUND_IN = 5
SPEAKS_UNASKED = (CoachMode.WARN, CoachMode.REVIEW)


class PlayersBet(NamedTuple):
    address: str  # the player's name, where the screen has several
    advice: BetAdvice
    placed: tuple[int, ...]


def bets_at(table: Table, plan: Plan, screen: str, sits_out: bool = False) -> list[PlayersBet]:
    """For each of the screen's players who has a ramp and can bet."""
    names = dict.fromkeys(place.player for place in table.places_at(screen))
    return [
        PlayersBet(
            f"{name}: " if len(names) > 1 else "",
            advice,
            bets_of(table, name, [screen] if sits_out else []),
        )
        for name in names
        if not table.is_broke(name) and (advice := advise_bet(table, plan, name))
    ]


def bet_hints(bets: list[PlayersBet], plan: Plan) -> list[str]:
    return [who + bet_hint(advice, plan) for who, advice, _ in bets]


def words_on_bets(bets: list[PlayersBet], plan: Plan, mode: CoachMode) -> str:
    if mode is CoachMode.REVIEW:
        return " ".join(who + bet_review(advice, plan, placed) for who, advice, placed in bets)
    wrong = [bet for bet in bets if mode is CoachMode.WARN and not bet.advice.accepts(bet.placed)]
    return " ".join(who + bet_warning(advice, plan, placed) for who, advice, placed in wrong)


def words_on_leaving(bets: list[PlayersBet], plan: Plan, mode: CoachMode) -> str:
    if mode is CoachMode.REVIEW:
        return " ".join(who + leaving_review(advice, plan) for who, advice, _ in bets)
    wrong = [bet for bet in bets if mode is CoachMode.WARN and not bet.advice.accepts_leaving]
    return leaving_warning(wrong[0].advice, plan) if wrong else ""


def checks_the_count(scene: Scene, rng: Random) -> bool:
    """As a round ends, the coach now and then asks for the running count."""
    return bool(scene.shoe.seen) and not rng.randrange(CHECK_ONE_ROUND_IN)


def count_check(scene: Scene, system: CountSystem) -> Question:
    running = scene.count(system).running
    prompt = f"What is the {system.name} running count?"
    answer = f"The running count is {signed(running)}."
    return Question(TABLE_CHECK, "count", prompt, running, answer, step=system.step)
