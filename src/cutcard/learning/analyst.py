"""Who does the analyzer's jobs for a table."""

from collections.abc import Callable
from typing import Any, ParamSpec

from cutcard.analysis.pausable import Pausable, Result, finished
from cutcard.engine.actions import Action
from cutcard.engine.rules import Rules
from cutcard.engine.view import View
from cutcard.learning import jobs
from cutcard.strategy.plan import Plan

NO_SIMULATOR = (
    "What a plan wins, its risk and the best bets need the installed version of Cutcard, "
    "which has the simulator. Save the plan here, and load it there."
)

Arguments = ParamSpec("Arguments")


class Analyst:
    """This one does each job on the spot, however long it takes."""

    has_failed = False  # for good, so that nothing should wait for it
    index_progress = 0.0  # the share done of the indices that the game awaits

    def is_ready(self) -> bool:
        """Whether the coach can answer at once. If not, asking hurries it."""
        return True

    def has_chart(self) -> bool:
        """The same for the bots, Help and the drills."""
        return self.is_ready()

    def work_out(
        self,
        job: Callable[Arguments, Pausable[Result]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        return finished(job(*args, **kwargs))

    def basics(self, rules: Rules) -> jobs.Basics:
        return self.work_out(jobs.basics, rules)

    def outlook(self, plan: Plan) -> dict[str, Any]:
        """What a plan would win, as far as is yet known."""
        return {"status": NO_SIMULATOR}

    def bot_move(self, view: View) -> Action:
        """By the chart. If none can be made for these rules, the usual one finishes the round."""
        return self.basics(Rules() if self.has_failed else view.rules).chart.move(view)


ON_THE_SPOT = Analyst()
