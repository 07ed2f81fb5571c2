"""What a page may send. The protocol is private, and changes with the page.

A command changes one thing. A `place` is a place's id, and a `device` a guest's.
"""

from dataclasses import dataclass
from typing import dataclass_transform

from cutcard.engine.actions import Action
from cutcard.engine.rules import Rules
from cutcard.table.preferences import CoachMode, Speed, Standard, TimeLimits

REQUESTS: dict[str, type["Request"]] = {}  # by the `type` that a page gives


@dataclass_transform(kw_only_default=True, frozen_default=True)
@dataclass(frozen=True, kw_only=True, eq=False)
class Request:
    """Each subclass is a frozen dataclass too."""

    id: int = 0  # comes back in the reply
    type: str = ""

    def __init_subclass__(cls, type: str = "") -> None:
        # With no repr, == or docstring to generate, the terminal starts noticeably sooner.
        cls.__doc__ = cls.__doc__ or type
        dataclass(frozen=True, kw_only=True, repr=False, eq=False)(cls)
        if type:
            REQUESTS[type] = cls


class Command(Request):
    """A request that changes the game."""


class HostCommand(Command):
    """One that only the host may send."""


class Versioned(Command):
    """A request that makes sense only in the state it names."""

    version: int


class Deal(Versioned, type="deal"):
    sits_out: bool = False
    stake: int | None = None  # in all, as its sender saw it


class Act(Versioned, type="act"):
    place: int
    action: Action


class SetBet(Command, type="bet"):
    place: int
    amount: str  # dollars, as typed


class StepBet(Command, type="step"):
    place: int
    up: bool


class AddSideChip(Command, type="side_chip"):
    place: int
    name: str


class SetSideBet(Command, type="side_bet"):
    place: int
    name: str
    amount: str  # dollars, as typed


class TakeBackSideBets(Command, type="take_back"):
    place: int


class OfferSideBet(HostCommand, type="offer"):
    name: str
    paytable: str | None  # None withdraws it, and with nothing typed it is the usual one


class BuyIn(Command, type="buy_in"):
    place: int


class ComeBack(Command, type="back"):
    """Stop sitting out."""


class StartAfresh(Versioned, HostCommand, type="start_afresh"):
    """Begin again, with new bankrolls and no history."""


class SetRules(HostCommand, type="rules"):
    rules: str


class SetRule(HostCommand, type="rule"):
    token: str


class SetBuyIn(HostCommand, type="buy_in_size"):
    amount: str  # dollars, as typed


class SetLimits(HostCommand, type="limits"):
    limits: str


class TakePlace(HostCommand, type="take_place"):
    turn: str


class ChangeHands(HostCommand, type="hands"):
    place: int
    more: bool


class FreshShoe(Versioned, HostCommand, type="fresh_shoe"):
    """Leave this shoe for a new one."""


class PlanCommand(Command):
    """One from the Plan page."""


class EditPlan(PlanCommand, type="edit_plan"):
    key: str
    typed: str  # with none, it is the usual value


class LoadPlan(PlanCommand, type="load_plan"):
    name: str
    content: str  # the file's bytes, in base64


class StartPlanOver(PlanCommand, type="start_over"):
    """Go back to a sound plan for the table's game."""


class UndoPlan(PlanCommand, type="undo_plan"):
    """Go back to the draft that loading or starting over replaced."""


class PinPlan(PlanCommand, type="pin"):
    """Keep the draft as it is now, to compare later ones with."""


class UnpinPlan(PlanCommand, type="unpin"):
    number: int  # among those pinned


class DropPlan(PlanCommand, type="drop_plan"):
    """Stop practising. The draft stays."""


class TakePlansBankroll(HostCommand, type="plans_bankroll"):
    """Buy in or cash out, to have the bankroll that the plan is for."""


class Practise(PlanCommand, type="practise"):
    """Sit down to the game on the Plan page."""


class AddSeat(HostCommand, type="add_seat"):
    name: str  # with none, it is one more for whoever has the host's first


class Prefer(Command, type="prefer"):
    speed: Speed | None = None
    sound: bool | None = None
    show_count: bool | None = None
    show_totals: bool | None = None
    bet_step: str | None = None
    count_system: str | None = None
    count_checks: bool | None = None
    coach: CoachMode | None = None
    standard: Standard | None = None
    countdown_pace: str | None = None
    time_limits: TimeLimits | None = None


class StartPractice(HostCommand, type="start_practice"):
    """Go to the practice table, or back to a test that was paused."""

    kind: str = "first-hands"
    player: str | None = None
    hands: tuple[str, ...] = ()  # for the weakest, their items
    has_a_clock: bool = True  # which a table that goes line by line cannot show


class StopPractice(HostCommand, type="stop_practice"):
    """Go back to the real table."""


class CallPayout(Versioned, HostCommand, type="call_payout"):
    """In the casino test, say that the last round was paid wrongly."""


class TakeBeatableGame(HostCommand, type="beatable_game"):
    """Change to a game that counting can beat."""


class Join(Command, type="join"):
    name: str


class Leave(Command, type="leave"):
    place: int


class Rename(Command, type="rename"):
    place: int
    name: str


class Release(HostCommand, type="release"):
    device: str


class Allow(HostCommand, type="allow"):
    device: str


class AddBot(HostCommand, type="add_bot"):
    """Seat a bot at the first free place."""


class ReplaceInvitation(HostCommand, type="replace_invitation"):
    """The old link then lets nobody new in."""


class Query(Request):
    """A question, about one of the sender's own players."""

    player: str | None = None


class AskHint(Query, type="hint"):
    """The best move, or before a deal the bet and the shoe's edge."""


class AskStake(Query, type="stake"):
    """What Deal would stake in all, with this bet."""

    place: int
    amount: str  # dollars, as typed so far


class AskChart(Query, type="chart"):
    """This table's strategy chart."""


class AskBasicStrategy(Query):
    """Any game's chart. Only the terminal asks, as it reads plans' files itself."""

    rules: Rules


class AskPlan(Query, type="plan"):
    """The plan as it is played at this table, for Help."""


class AskDraft(Query, type="draft"):
    """The plan as the Plan page has it."""


class AskFigures(Query, type="figures"):
    """What the Plan page's plan wins, and its risk."""


class AskTrip(Query, type="trip"):
    """How a visit ends. Everything is as typed, and with nothing typed it is the usual value."""

    rules: str = ""
    bankroll: str = ""
    bet: str = ""
    hours: str = ""
    goal: str = ""
    stop_loss: str = ""
    system: str = ""
    maximum: str = ""
    rounds_per_hour: str = ""


class AskSideOdds(Query, type="side_odds"):
    """The side bets' odds, from the cards not yet seen."""


class AskCourse(Query, type="course"):
    """The player's progress and scores, and what to do next."""


class AskReadiness(Query, type="readiness"):
    """Whether that kind of practice can start, or is waiting for its indices."""

    kind: str


class AskLesson(Query, type="lesson"):
    step: str


@dataclass(frozen=True)
class QuestionId:
    """What a page keeps of its question, so that a drill outlives the session that began it."""

    item: tuple[str, str]
    seed: int
    rules: str


class AskQuestion(Query, type="question"):
    drill: str
    last_item: tuple[str, str] | None = None
    hand: str = ""  # to dwell on


class AnswerQuestion(Query, type="answer"):
    drill: str
    question: QuestionId
    answer: str
    seconds: float  # that it took
    so_far: tuple[int, int, float, int, int] | None = None  # the sitting's score, as last given


class AnswerCheck(Query, type="count_check"):
    version: int  # of the table that it was asked at
    answer: str
    seconds: float  # that it took


class AskReport(Query, type="report"):
    """The report of luck and skill."""


class AskReplay(Query, type="replay"):
    round: int


class AskExport(Query, type="export"):
    after: int  # the last round that the page already has


class Ping(Request, type="ping"):
    """Asks only for a reply."""
