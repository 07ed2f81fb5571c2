"""The coach at one screen: when to speak, in the mode that its player chose."""

from random import Random
from typing import Protocol

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError
from cutcard.engine.text.numbers import signed
from cutcard.engine.view import View
from cutcard.game.frames import Frame
from cutcard.game.narration import matchup, whose
from cutcard.game.preferences import HOST, CoachMode
from cutcard.game.scene import Scene
from cutcard.store.save import SavedGame
from cutcard.training.progress import record_answer
from cutcard.training.questions import TABLE_CHECK, Question

WARMING_UP = "The coach is getting ready."
UNCHECKED = "The coach is still getting ready, so that move was not checked."
CHECK_ONE_ROUND_IN = 5


class Readiness(Protocol):
    def is_ready(self) -> bool:
        """Whether the coach and the bots can answer at once. If not, asking hurries them."""


class Coach:
    """The analyzer is imported only once it is ready, as loading it would hold up the table."""

    def __init__(self, game: SavedGame, analyzer: Readiness, screen: str = HOST) -> None:
        self.game, self.analyzer, self.screen = game, analyzer, screen
        self.rng = Random()
        self._warned: tuple[int, Action] | None = None
        self._check: Question | None = None

    def hint(self, scene: Scene) -> str:
        """The move; or before a bet, the edge of the shoe. Ask once the analyzer is ready."""
        from cutcard.training import advice, remarks

        if not (scene.round and scene.round.turn):
            return remarks.shoe_edge(scene)
        standard = self.game.preferences(self.screen).standard
        return remarks.hint(advice.advise(scene.round, standard), standard)

    def act(self, move: Action) -> tuple[list[Frame], str]:
        """Make a move, with the coach's words on it. There are no frames if it was held back."""
        scene, mode = self.game.scene, self.game.preferences(self.screen).coach
        if not (self.speaks_unasked and scene.round and move in scene.legal):
            return self.game.act(move), ""
        if not self.analyzer.is_ready():
            return self.game.act(move), UNCHECKED
        if mode is CoachMode.REVIEW:
            review = self._review(scene, scene.round, move)
            return self.game.act(move), review
        if warning := self._warning(scene, scene.round, move):
            return [], warning
        return self.game.act(move), ""

    @property
    def speaks_unasked(self) -> bool:
        return self.game.preferences(self.screen).coach in (CoachMode.WARN, CoachMode.REVIEW)

    def surprise_check(self) -> str:
        """Call it as a round ends. Now and then it asks for the running count."""
        scene, system = self.game.scene, self.game.count_system(self.screen)
        wanted = self.game.preferences(self.screen).count_checks and scene.shoe.seen
        if not wanted or self.rng.randrange(CHECK_ONE_ROUND_IN):
            return ""
        running = scene.count(system).running
        prompt = f"What is the {system.name} running count?"
        answer = f"The running count is {signed(running)}."
        self._check = Question(TABLE_CHECK, "count", prompt, running, answer)
        return prompt

    def answer_check(self, player: str, typed: str, seconds: float) -> str:
        if self._check is None:
            raise CutcardError("No count was asked for.")
        question = self._check
        is_right = question.is_answered_by(typed)
        self._check = None
        record_answer(self.game.save.scores, player, question, is_right, seconds)
        score = self.game.save.scores.of(player)[TABLE_CHECK]
        tally = f"{player} has {score.right_answers} of {score.answers} checks right."
        return f"{question.verdict(is_right)} {tally}"

    def _warning(self, scene: Scene, view: View, move: Action) -> str:
        """The same move chosen again gets none."""
        from cutcard.training import advice, remarks

        advised = advice.advise(view, self.game.preferences(self.screen).standard)
        if advised.accepts(move) or self._warned == (scene.version, move):
            return ""
        self._warned = scene.version, move
        return remarks.warning(advised, move)

    def _review(self, scene: Scene, view: View, move: Action) -> str:
        """It names its hand, as it is read beside the question for the next."""
        from cutcard.training import advice, remarks

        assert view.turn, "a hand is waiting for a move"
        standard = self.game.preferences(self.screen).standard
        verdict = remarks.review(advice.advise(view, standard), move, standard)
        return f"{whose(scene, view.turn)} had {matchup(view)}. {verdict}"
