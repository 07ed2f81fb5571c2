"""The coach at one screen: when to speak, in the mode that its player chose."""

from random import Random
from time import monotonic

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError
from cutcard.game.game import Frame, Game
from cutcard.game.narration import signed
from cutcard.game.preferences import HOST, CoachMode
from cutcard.game.scene import Scene
from cutcard.training.background import Background
from cutcard.training.progress import record_answer
from cutcard.training.questions import TABLE_CHECK, Question

WARMING_UP = "The coach is getting ready. The first time, that takes some seconds."
CHECK_ONE_ROUND_IN = 5


class Tutor:
    """The analyzer is imported only once it is ready, as loading it would hold up the table."""

    def __init__(self, game: Game, background: Background, screen: str = HOST) -> None:
        self.game, self.background, self.screen = game, background, screen
        self.rng = Random()
        self._warned: tuple[int, Action] | None = None
        self._check: tuple[Question, float] | None = None

    def hint(self, scene: Scene) -> str:
        """The move; or before a bet, the edge of the shoe. It waits until the coach is ready."""
        self.background.wait()
        from cutcard.training import advice, coach

        if not (scene.round and scene.round.turn):
            return coach.shoe_edge(scene)
        standard = self.game.preferences(self.screen).standard
        return coach.hint(advice.advise(scene.round, standard), standard)

    def act(self, move: Action) -> tuple[list[Frame], str]:
        """Make a move, with the coach's words on it. There are no frames if it was held back."""
        scene = self.game.scene
        if warning := self._warning(scene, move):
            return [], warning
        review = self._review(scene, move)
        return self.game.act(move), review

    def surprise_check(self) -> str:
        """Call it as a round ends. Now and then it asks for the running count."""
        scene, system = self.game.scene, self.game.count_system(self.screen)
        wanted = self.game.preferences(self.screen).count_checks and scene.shoe.seen
        if not wanted or self.rng.randrange(CHECK_ONE_ROUND_IN):
            return ""
        running = scene.count(system).running
        prompt = f"What is the {system.name} running count?"
        answer = f"The running count is {signed(running)}."
        self._check = Question(TABLE_CHECK, "count", prompt, running, answer), monotonic()
        return prompt

    def answer_check(self, player: str, typed: str) -> str:
        if self._check is None:
            raise CutcardError("No count was asked for.")
        question, asked_at = self._check
        is_right = question.is_answered_by(typed)
        self._check = None
        record_answer(self.game.save, player, question, is_right, monotonic() - asked_at)
        return question.verdict(is_right)

    def _warning(self, scene: Scene, move: Action) -> str:
        """The same move chosen again gets none."""
        is_again = self._warned == (scene.version, move)
        if is_again or not (scene.round and self._speaks(CoachMode.WARN, scene, move)):
            return ""
        from cutcard.training import advice, coach

        advised = advice.advise(scene.round, self.game.preferences(self.screen).standard)
        if advised.accepts(move):
            return ""
        self._warned = scene.version, move
        return coach.warning(advised, move)

    def _review(self, scene: Scene, move: Action) -> str:
        if not (scene.round and self._speaks(CoachMode.REVIEW, scene, move)):
            return ""
        from cutcard.training import advice, coach

        standard = self.game.preferences(self.screen).standard
        return coach.review(advice.advise(scene.round, standard), move, standard)

    def _speaks(self, mode: CoachMode, scene: Scene, move: Action) -> bool:
        wanted = self.game.preferences(self.screen).coach is mode and move in scene.legal
        return wanted and self.background.is_ready()
