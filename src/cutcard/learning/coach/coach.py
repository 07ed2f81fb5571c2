"""The coach at one screen: when to speak, in the mode that its player chose."""

from random import Random

from cutcard.analysis.side_prices import SidePrice
from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, listed
from cutcard.engine.view import View
from cutcard.learning import jobs
from cutcard.learning.analyst import Analyst
from cutcard.learning.coach.plan_words import (
    bet_hint,
    bet_review,
    bet_warning,
    leaving_review,
    leaving_warning,
)
from cutcard.learning.drills.progress import record_answer
from cutcard.learning.drills.questions import TABLE_CHECK, Question
from cutcard.planning.bets import BetAdvice, advise_bet, bets_of
from cutcard.store.save import SavedGame
from cutcard.table.frames import Frame
from cutcard.table.narration import matchup, whose
from cutcard.table.preferences import HOST, CoachMode
from cutcard.table.scene import Scene
from cutcard.text.numbers import signed

WARMING_UP = "The coach is getting ready."
UNCHECKED = "The coach is still getting ready, so that move was not checked."
CHECK_ONE_ROUND_IN = 5


class Coach:
    def __init__(self, game: SavedGame, analyst: Analyst, screen: str = HOST) -> None:
        self.game, self.analyst, self.screen = game, analyst, screen
        self.rng = Random()
        self._warned: tuple[int, object] | None = None
        self._check: Question | None = None

    def hint(self, scene: Scene) -> str:
        """The move; or before a deal, any plan's bet and the edge. Ask once it is ready."""
        if scene.round and scene.round.turn:
            return self.counsel(scene.round).hint
        edge = self.analyst.work_out(jobs.shoe_edge, scene.rules, scene.shoe.seen)
        plan = self.game.plan(self.screen)
        bets = (f"{who}{bet_hint(advice, plan)}" for who, advice, _ in self._bets(sits_out=False))
        prices = [price.words for price in self.side_prices(scene)]
        sides = [f"Of its stake, {listed(prices, 'and')}."] if prices else []
        return " ".join([*bets, edge, *sides])

    def side_prices(self, scene: Scene) -> list[SidePrice]:
        """From the cards not yet seen; or during a round, those that it was dealt from."""
        if not scene.side_bets:
            return []
        seen = self.game.table.shoe.seen if scene.in_play else scene.shoe.seen
        return self.analyst.work_out(jobs.side_prices, scene.side_bets, scene.rules, seen)

    def counsel(self, view: View) -> jobs.Counsel:
        syllabus = self.game.planner.syllabus(self.screen).with_chart(
            self.analyst.basics(view.rules).chart
        )
        return self.analyst.work_out(jobs.counsel, view, syllabus)

    def check_bets(self, sits_out: bool) -> tuple[bool, str]:
        """Whether the deal may go ahead, and the coach's words. The same bets again may."""
        self.game.table.check_between_rounds("deal again")
        mode, plan = self.game.preferences(self.screen).coach, self.game.plan(self.screen)
        placed = self._bets(sits_out) if self.speaks_unasked else []
        if mode is CoachMode.REVIEW:
            return True, " ".join(
                who + bet_review(advice, plan, bets) for who, advice, bets in placed
            )
        wrong = [(who, advice, bets) for who, advice, bets in placed if not advice.accepts(bets)]
        if not wrong or self._warned == (self.game.table.version, placed):
            return True, ""
        self._warned = self.game.table.version, placed
        return False, " ".join(who + bet_warning(advice, plan, bets) for who, advice, bets in wrong)

    def leave_the_shoe(self) -> str:
        """Go to a fresh one, with the coach's words. After a warning, it goes if asked again."""
        table, plan = self.game.table, self.game.plan(self.screen)
        table.check_between_rounds("leave for a fresh shoe")
        mode = self.game.preferences(self.screen).coach
        advised = self._bets(sits_out=True) if table.shoe.seen else []
        for _, advice, _ in advised if mode is CoachMode.WARN else ():
            if not advice.accepts_leaving and self._warned != (table.version, "leaving"):
                self._warned = table.version, "leaving"
                return leaving_warning(advice, plan)
        self.game.fresh_shoe()
        reviews = (who + leaving_review(advice, plan) for who, advice, _ in advised)
        return " ".join(reviews) if mode is CoachMode.REVIEW else ""

    def _bets(self, sits_out: bool) -> list[tuple[str, BetAdvice, tuple[int, ...]]]:
        """For each player with a bet to make: whom to address, the plan's bet, and their own."""
        table, plan = self.game.table, self.game.plan(self.screen)
        names = dict.fromkeys(place.player for place in table.places_at(self.screen))
        return [
            (
                f"{name}: " if len(names) > 1 else "",
                advice,
                bets_of(table, name, [self.screen] if sits_out else []),
            )
            for name in names
            if not table.is_broke(name) and (advice := advise_bet(table, plan, name))
        ]

    def act(self, move: Action) -> tuple[list[Frame], str]:
        """Make a move, with the coach's words on it. There are no frames if it was held back."""
        scene, mode = self.game.scene, self.game.preferences(self.screen).coach
        if not (self.speaks_unasked and scene.round and move in scene.legal):
            return self.game.act(move), ""
        if not self.analyst.is_ready():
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
        return f"{question.verdict(typed)} {tally}"

    def _warning(self, scene: Scene, view: View, move: Action) -> str:
        """The same move chosen again gets none."""
        warning = self.counsel(view).warnings.get(move)
        if not warning or self._warned == (scene.version, move):
            return ""
        self._warned = scene.version, move
        return warning

    def _review(self, scene: Scene, view: View, move: Action) -> str:
        """It names its hand, as it is read beside the question for the next."""
        assert view.turn, "a hand is waiting for a move"
        return f"{whose(scene, view.turn)} had {matchup(view)}. {self.counsel(view).reviews[move]}"
