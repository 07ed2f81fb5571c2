"""The course, line by line. Its hands and its test are played at the terminal's own table."""

from collections.abc import Callable
from random import Random

from cutcard.engine.errors import CutcardError
from cutcard.learning.coach.plan_words import WAITING_FOR_INDICES
from cutcard.learning.course.overview import Activity
from cutcard.learning.course.steps import CASINO_TEST, TEST, parse_step, steps_for
from cutcard.learning.drills.catalog import parse_drill
from cutcard.session import protocol
from cutcard.session.course_page import overview_of
from cutcard.session.events import Json
from cutcard.strategy.plan import PlanInForce
from cutcard.table.preferences import HOST, TimeLimits
from cutcard.terminal.drilling import ask, run_drill
from cutcard.terminal.host import TerminalHost
from cutcard.terminal.lines import say

_HOW = "Enter does that. Or type a step's number, a drill's name, `test`, or Q to quit:"


class TerminalCourse:
    def __init__(
        self, host: TerminalHost, player: str, play: Callable[[], object], has_a_clock: bool
    ) -> None:
        """`play` runs the table until the practice there ends."""
        self._host, self._player, self._play, self._has_a_clock = host, player, play, has_a_clock
        self._taught: set[str] = set()  # the steps whose lessons have been shown

    def run(self, step: str | None, deals: str | None) -> None:
        self._host.ask(protocol.StopPractice())  # which pauses a test that was cut short
        if deals:
            self._do(Activity("", "", practice=deals))
            return
        if step:
            self._take_step(step)
        while (typed := ask(self._overview(course := self._course()))) is not None:
            try:
                self._follow(typed, course)
            except CutcardError as error:
                say(error)

    def _course(self) -> Json:
        return dict(self._host.ask(protocol.AskCourse(player=self._player)))

    def _overview(self, course: Json) -> str:
        say(f"\nThe course, for {self._player}:")
        for number, step in enumerate(course["steps"], start=1):
            say(f"{number}  {step['title']}. {step['progress']}")
        return f"Next: {course['next']['label']}. {course['why']}\n{_HOW}"

    def _follow(self, typed: str, course: Json) -> None:
        if typed.startswith("deal"):
            self._do(Activity("", "", practice=typed.removeprefix("deals").removeprefix("deal")))
        elif typed == "test":
            self._do(Activity("", "", practice=CASINO_TEST))
        elif typed == "switch":
            self._host.ask(protocol.TakeBeatableGame())
        elif typed.isdecimal():
            self._take_step(typed)
        elif typed:
            self._do(Activity("", "", parse_drill(typed)))
        else:
            activity = Activity(**course["next"])
            new = (each for each in course["steps"] if not (each["begun"] or each["passed"]))
            if course["next"] in (each["next"] for each in new if each["name"] not in self._taught):
                self._take_step(activity.step)
            else:
                self._do(activity)

    def _take_step(self, typed: str) -> None:
        name = parse_step(typed, steps_for(self._host.state.game.learner(self._player))).name
        lesson = self._once_ready(protocol.AskLesson(step=name, player=self._player))
        course = self._course()
        [step] = (each for each in course["steps"] if each["name"] == name)
        self._taught.add(name)
        say(f"\n{step['title']}")
        offer = lesson["offer"] and f"{lesson['offer']}: type `switch` at the list of steps."
        cards = [f"{whose}: {' '.join(own)}".lstrip(": ") for whose, own in lesson["cards"]]
        lists = [f"{title}: {'. '.join(lines)}." for title, lines in lesson["lists"]]
        for words in filter(None, [lesson["warning"], offer, *lesson["words"], *cards, *lists]):
            say(f"\n{words}")
        say(f"\nTo pass: {step['goal']} {step['progress'] if step['share'] else ''}".rstrip())
        if step["drills"]:
            say(f"Its drills: {', '.join(step['drills'])}.")
        if name == TEST.name and course["result"]:
            _tell_result(course["result"])
        if ask(f"{step['next']['label']}: Enter starts, and Q goes back.") is not None:
            self._do(Activity(**step["next"]))

    def _do(self, activity: Activity) -> None:
        if activity.drill:
            self._drill(activity)
            return
        host, before = self._host, self._course()
        self._once_ready(protocol.AskReadiness(kind=activity.practice, player=self._player))
        start = protocol.StartPractice(
            kind=activity.practice, player=self._player, hands=tuple(before["weakest"]),
            has_a_clock=self._has_a_clock,
        )  # fmt: skip
        host.ask(start)
        self._play()
        host.ask(protocol.StopPractice())
        if (result := self._course()["result"]) != before["result"]:
            _tell_result(result)
            ask("Enter goes on.")

    def _drill(self, activity: Activity) -> None:
        """Until the learner quits, or the course has something else for them."""
        host, drill = self._host, activity.drill
        if not isinstance(host.state.game.learner(self._player).plan_for(drill), PlanInForce):
            self._once_ready(protocol.AskQuestion(drill=drill, player=self._player))
        game = host.state.game
        plan = (learner := game.learner(self._player)).plan_for(drill)
        assert isinstance(plan, PlanInForce), "its indices have been worked out"
        learner = learner if self._has_a_clock else learner._replace(time_limits=TimeLimits.NONE)
        pace, first = float(game.preferences().countdown_pace), self._course()["next"]
        for _ in run_drill(drill, plan, host.save, learner, Random(), pace, activity.hand):
            if overview_of(host.save, game, learner, HOST).next != Activity(**first):
                return

    def _once_ready(self, query: protocol.Query) -> Json:
        """Its answer, after waiting for any indices that it needs."""
        if "waiting" in (answer := self._host.ask(query)):
            say(f"{WAITING_FOR_INDICES}. That takes some seconds, once.")
            job = self._host.state.index_job(self._host.state.indices_asked[HOST])
            self._host.wait_until(lambda: job not in self._host.state.work.jobs)
            answer = self._host.ask(query)
        return dict(answer)


def _tell_result(result: Json) -> None:
    """The mistakes come first, as they may be more than the screen holds."""
    say("\n".join(["", *(f"- {each}" for each in result["mistakes"])]))
    parts = "; ".join(f"{label} {amount}" for label, amount in result["parts"])
    say("\n".join(["", result["headline"], f"{parts}.", *result["lines"], result["note"]]))
