"""What a page may send. The protocol is private, and changes with the page.

A command changes one thing. A `place` is a place's id, and a `device` a guest's.
"""

from dataclasses import dataclass
from typing import Literal, TypeVar, dataclass_transform

from cutcard.engine.actions import Action
from cutcard.engine.rules import Rules
from cutcard.table.preferences import CoachMode, Speed, Standard

Class = TypeVar("Class")


@dataclass_transform(kw_only_default=True, frozen_default=True)
def message(kind: type[Class]) -> type[Class]:
    return dataclass(frozen=True, kw_only=True)(kind)


@message
class Numbered:
    id: int = 0  # comes back in the reply


@message
class Command(Numbered):
    """A message that changes the game."""


@message
class HostCommand(Command):
    """One that only the host may send."""


@message
class Versioned(Command):
    """A message that makes sense only in the state it names."""

    version: int


@message
class Deal(Versioned):
    type: Literal["deal"] = "deal"
    sits_out: bool = False


@message
class Act(Versioned):
    type: Literal["act"] = "act"
    place: int
    action: Action


@message
class SetBet(Command):
    type: Literal["bet"] = "bet"
    place: int
    amount: str  # dollars, as typed


@message
class StepBet(Command):
    type: Literal["step"] = "step"
    place: int
    up: bool


@message
class AddSideChip(Command):
    type: Literal["side_chip"] = "side_chip"
    place: int
    name: str


@message
class SetSideBet(Command):
    type: Literal["side_bet"] = "side_bet"
    place: int
    name: str
    amount: str  # dollars, as typed


@message
class TakeBackSideBets(Command):
    type: Literal["take_back"] = "take_back"
    place: int


@message
class OfferSideBet(HostCommand):
    type: Literal["offer"] = "offer"
    name: str
    paytable: str | None  # None withdraws it, and with nothing typed it is the usual one


@message
class BuyIn(Command):
    type: Literal["buy_in"] = "buy_in"
    place: int


@message
class ComeBack(Command):
    type: Literal["back"] = "back"


@message
class StartAfresh(Versioned, HostCommand):
    type: Literal["start_afresh"] = "start_afresh"


@message
class SetRules(HostCommand):
    type: Literal["rules"] = "rules"
    rules: str


@message
class SetRule(HostCommand):
    type: Literal["rule"] = "rule"
    token: str


@message
class SetBuyIn(HostCommand):
    type: Literal["buy_in_size"] = "buy_in_size"
    amount: str  # dollars, as typed


@message
class SetLimits(HostCommand):
    type: Literal["limits"] = "limits"
    limits: str


@message
class TakePlace(HostCommand):
    type: Literal["take_place"] = "take_place"
    turn: str


@message
class ChangeHands(HostCommand):
    type: Literal["hands"] = "hands"
    place: int
    more: bool


@message
class FreshShoe(Versioned, HostCommand):
    type: Literal["fresh_shoe"] = "fresh_shoe"


@message
class PlanCommand(Command):
    """One that changes the sender's plan."""


@message
class EditPlan(PlanCommand):
    type: Literal["edit_plan"] = "edit_plan"
    key: str
    typed: str  # with none, it is the usual value


@message
class LoadPlan(PlanCommand):
    type: Literal["load_plan"] = "load_plan"
    name: str
    content: str  # the file's bytes, in base64


@message
class DropPlan(PlanCommand):
    type: Literal["drop_plan"] = "drop_plan"


@message
class Practise(PlanCommand):
    type: Literal["practise"] = "practise"


@message
class AddSeat(HostCommand):
    type: Literal["add_seat"] = "add_seat"
    name: str  # with none, it is one more for whoever has the host's first


@message
class Prefer(Command):
    type: Literal["prefer"] = "prefer"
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


@message
class Join(Command):
    type: Literal["join"] = "join"
    name: str


@message
class Leave(Command):
    type: Literal["leave"] = "leave"
    place: int


@message
class Rename(HostCommand):
    type: Literal["rename"] = "rename"
    place: int
    name: str


@message
class Release(HostCommand):
    type: Literal["release"] = "release"
    device: str


@message
class Allow(HostCommand):
    type: Literal["allow"] = "allow"
    device: str


@message
class AddBot(HostCommand):
    type: Literal["add_bot"] = "add_bot"


@message
class ReplaceInvitation(HostCommand):
    type: Literal["replace_invitation"] = "replace_invitation"


@message
class Query(Numbered):
    """A question, about one of the sender's own players."""

    player: str | None = None


@message
class AskHint(Query):
    type: Literal["hint"] = "hint"


@message
class AskChart(Query):
    type: Literal["chart"] = "chart"


@message
class AskBasicStrategy(Query):
    """From the terminal alone, which reads plans' files itself."""

    rules: Rules


@message
class AskPlan(Query):
    type: Literal["plan"] = "plan"


@message
class AskDraft(Query):
    type: Literal["draft"] = "draft"


@message
class AskFigures(Query):
    type: Literal["figures"] = "figures"


@message
class AskSideOdds(Query):
    type: Literal["side_odds"] = "side_odds"


@message
class AskScores(Query):
    type: Literal["scores"] = "scores"


@message
class QuestionId:
    """What a page keeps of its question, so that a drill outlives the session that began it."""

    item: str
    seed: int
    rules: str


@message
class AskQuestion(Query):
    type: Literal["question"] = "question"
    drill: str
    last_item: str = ""


@message
class AnswerQuestion(Query):
    type: Literal["answer"] = "answer"
    drill: str
    question: QuestionId
    answer: str
    seconds: float  # that it took
    so_far: tuple[int, int, float, int, int] | None = None  # the sitting's score, as last given


@message
class AnswerCheck(Query):
    type: Literal["count_check"] = "count_check"
    answer: str
    seconds: float  # that it took


@message
class AskReport(Query):
    type: Literal["report"] = "report"


@message
class AskReplay(Query):
    type: Literal["replay"] = "replay"
    round: int


@message
class AskExport(Query):
    type: Literal["export"] = "export"
    after: int  # the last round that the page already has


@message
class Ping(Numbered):
    type: Literal["ping"] = "ping"


Request = (
    Deal | Act | SetBet | StepBet | BuyIn | ComeBack | Prefer | Join | Leave
    | SetRules | SetRule | AddSeat | AddBot | Rename | Release | Allow | StartAfresh
    | ReplaceInvitation | AskHint | AskChart | AskScores | AskQuestion | AnswerQuestion
    | AnswerCheck | AskReport | AskReplay | AskExport | Ping | SetBuyIn | SetLimits | TakePlace
    | ChangeHands | FreshShoe | EditPlan | LoadPlan | DropPlan | Practise | AskPlan | AskDraft
    | AskFigures | AddSideChip | SetSideBet | TakeBackSideBets | OfferSideBet | AskSideOdds
)  # fmt: skip
