"""One sitting at a drill."""

from random import Random
from typing import NamedTuple

from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.rules import Rules
from cutcard.learning.analyst import ON_THE_SPOT, Analyst
from cutcard.learning.drills import counting_drills as counting
from cutcard.learning.drills import strategy_drills as strategy
from cutcard.learning.drills.progress import choose_item, record_answer
from cutcard.learning.drills.questions import DRILLS, Question, introduction
from cutcard.store.scores import Score, Scores
from cutcard.strategy.plan import Plan


def parse_drill(name: str) -> str:
    typed = name.strip().lower().replace(" ", "-").replace("_", "-").replace("index", "indices")
    matches = [drill for drill in DRILLS if typed and drill.startswith(typed)]
    if len(matches) != 1:
        raise CutcardError(f"{quoted(name)} is not a drill. Choose {listed(DRILLS)}.")
    return matches[0]


def needs_analyzer(drill: str) -> bool:
    return drill not in ("countdown", "decks", "true-count", "bets")


class Ticket(NamedTuple):
    """All that makes one question, so that it can be made again to be marked."""

    drill: str
    item: str
    seed: int
    rules: Rules
    plan: Plan

    def question(self, analyst: Analyst = ON_THE_SPOT) -> Question:
        drill, item, seed, rules, plan = self
        rng = Random(seed)
        if item not in _items(drill, rules, plan):
            raise CutcardError(f"{quoted(item)} is not a question of that drill.")
        match drill:
            case "countdown":
                return counting.countdown_question(plan.counting.system, rules, rng)
            case "decks":
                return counting.decks_question(item, rules, rng)
            case "true-count":
                return counting.true_count_question(item, plan.counting, rules, rng)
            case "bets":
                return counting.bet_question(item, plan, rules, rng)
        if drill == "indices":
            return strategy.index_question(item, rules, plan, rng, analyst)
        return strategy.chart_question(drill, item, rules, plan, rng, analyst)


class Drill:
    def __init__(
        self, name: str, scores: Scores, player: str, rules: Rules, plan: Plan, rng: Random
    ) -> None:
        self.name, self.player, self.score = parse_drill(name), player, Score()
        self.introduction = introduction(self.name, plan.counting.system)
        _items(self.name, rules, plan)  # so that one with no questions is refused at once
        self._scores, self._rules, self._plan, self._rng = scores, rules, plan, rng

    def draw(self, last_item: str = "") -> Ticket:
        """For the next question, which is not about the last one's item."""
        items = _items(self.name, self._rules, self._plan)
        fresh = [item for item in items if item != last_item] or items
        item = choose_item(self._scores, self.player, self.name, fresh, self._rng)
        return Ticket(self.name, item, self._rng.getrandbits(32), self._rules, self._plan)

    def answer(self, question: Question, typed: str, seconds: float) -> bool:
        """Whether it was right. Junk is refused, and not recorded."""
        is_right = question.is_answered_by(typed)
        record_answer(self._scores, self.player, question, is_right, seconds)
        self.score = self.score.with_answer(is_right, seconds)
        return is_right


def _items(drill: str, rules: Rules, plan: Plan) -> list[str]:
    match drill:
        case "countdown":
            return [plan.counting.system.name]
        case "decks" | "true-count":
            return counting.half_decks(rules.decks)
        case "bets":
            return counting.bet_items(plan)
        case "indices":
            return list(strategy.index_items(plan, rules))
    return strategy.chart_items(drill)
