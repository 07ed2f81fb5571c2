"""One sitting at a drill."""

from random import Random

from cutcard.engine.count import CountSystem
from cutcard.engine.errors import CutcardError, listed, quoted
from cutcard.engine.rules import Rules
from cutcard.store.scores import Score, Scores
from cutcard.training import counting_drills as counting
from cutcard.training.progress import choose_item, record_answer
from cutcard.training.questions import DRILLS, Question, introduction


def parse_drill(name: str) -> str:
    typed = name.strip().lower().replace(" ", "-").replace("_", "-").replace("index", "indices")
    matches = [drill for drill in DRILLS if typed and drill.startswith(typed)]
    if len(matches) != 1:
        raise CutcardError(f"{quoted(name)} is not a drill. Choose {listed(DRILLS)}.")
    return matches[0]


class Drill:
    def __init__(
        self, name: str, scores: Scores, player: str, rules: Rules, system: CountSystem, rng: Random
    ) -> None:
        self.name, self.score = parse_drill(name), Score()
        self.introduction = introduction(self.name, system)
        self._scores, self._player = scores, player
        self._rules, self._system, self._rng = rules, system, rng
        self._question: Question | None = None
        self._last_item = ""

    @staticmethod
    def needs_analyzer(name: str) -> bool:
        return name not in ("countdown", "decks", "true-count")

    def ask(self) -> Question:
        question = self._question = self._make_question()
        self._last_item = question.item
        return question

    def answer(self, typed: str, seconds: float) -> tuple[bool, str]:
        """Whether it was right, and the verdict. Junk is refused, and the question stands."""
        if (question := self._question) is None:
            raise CutcardError("That question has been answered.")
        is_right = question.is_answered_by(typed)
        self._question, self.score = None, self.score.with_answer(is_right, seconds)
        record_answer(self._scores, self._player, question, is_right, seconds)
        return is_right, question.verdict(is_right)

    def _make_question(self) -> Question:
        rules, rng = self._rules, self._rng
        if self.name == "countdown":
            return counting.countdown_question(self._system, rng)
        if not self.needs_analyzer(self.name):
            item = self._choose(counting.half_decks(rules.decks))
            if self.name == "decks":
                return counting.decks_question(item, rules.decks, rng)
            return counting.true_count_question(item, self._system, rng)
        from cutcard.training import strategy_drills as strategy  # loads the analyzer

        if self.name == "indices":
            return strategy.index_question(self._choose(strategy.INDEX_ITEMS), rules, rng)
        item = self._choose(strategy.chart_items(self.name))
        return strategy.chart_question(self.name, item, rules, rng)

    def _choose(self, items: list[str]) -> str:
        fresh = [item for item in items if item != self._last_item]
        return choose_item(self._scores, self._player, self.name, fresh, self._rng)
