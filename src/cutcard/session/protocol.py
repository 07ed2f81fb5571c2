"""What a page may send. The protocol is private, and changes with the page.

An order changes one thing. A `place` is a place's id, and a `device` a guest's.
"""

from dataclasses import dataclass
from typing import Literal, TypeVar, dataclass_transform

from cutcard.engine.actions import Action
from cutcard.table.preferences import CoachMode, Speed, Standard

Class = TypeVar("Class")


@dataclass_transform(kw_only_default=True, frozen_default=True)
def message(kind: type[Class]) -> type[Class]:
    return dataclass(frozen=True, kw_only=True)(kind)


@message
class Message:
    id: int = 0  # comes back in the reply


@message
class Order(Message):
    """A message that changes the game."""


@message
class HostOrder(Order):
    """One that only the host may send."""


@message
class Versioned(Order):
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
class SetBet(Order):
    type: Literal["bet"] = "bet"
    place: int
    amount: str  # dollars, as typed


@message
class StepBet(Order):
    type: Literal["step"] = "step"
    place: int
    up: bool


@message
class AddSideChip(Order):
    type: Literal["side_chip"] = "side_chip"
    place: int
    name: str


@message
class SetSideBet(Order):
    type: Literal["side_bet"] = "side_bet"
    place: int
    name: str
    amount: str  # dollars, as typed


@message
class TakeBackSideBets(Order):
    type: Literal["take_back"] = "take_back"
    place: int


@message
class OfferSideBet(HostOrder):
    type: Literal["offer"] = "offer"
    name: str
    paytable: str | None  # None withdraws it, and with nothing typed it is the usual one


@message
class BuyIn(Order):
    type: Literal["buy_in"] = "buy_in"
    place: int


@message
class ComeBack(Order):
    type: Literal["back"] = "back"


@message
class StartAfresh(Versioned, HostOrder):
    type: Literal["start_afresh"] = "start_afresh"


@message
class SetRules(HostOrder):
    type: Literal["rules"] = "rules"
    rules: str


@message
class SetRule(HostOrder):
    type: Literal["rule"] = "rule"
    token: str


@message
class SetBuyIn(HostOrder):
    type: Literal["buy_in_size"] = "buy_in_size"
    amount: str  # dollars, as typed


@message
class SetLimits(HostOrder):
    type: Literal["limits"] = "limits"
    limits: str


@message
class TakePlace(HostOrder):
    type: Literal["take_place"] = "take_place"
    turn: str


@message
class ChangeHands(HostOrder):
    type: Literal["hands"] = "hands"
    place: int
    more: bool


@message
class FreshShoe(Versioned, HostOrder):
    type: Literal["fresh_shoe"] = "fresh_shoe"


@message
class PlanOrder(Order):
    """One that changes the sender's plan."""


@message
class EditPlan(PlanOrder):
    type: Literal["edit_plan"] = "edit_plan"
    key: str
    typed: str  # with none, it is the usual value


@message
class LoadPlan(PlanOrder):
    type: Literal["load_plan"] = "load_plan"
    name: str
    content: str  # the file's bytes, in base64


@message
class DropPlan(PlanOrder):
    type: Literal["drop_plan"] = "drop_plan"


@message
class Practise(PlanOrder):
    type: Literal["practise"] = "practise"


@message
class AddSeat(HostOrder):
    type: Literal["add_seat"] = "add_seat"
    name: str  # with none, it is one more for whoever has the host's first


@message
class Prefer(Order):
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
class Join(Order):
    type: Literal["join"] = "join"
    name: str


@message
class Leave(Order):
    type: Literal["leave"] = "leave"
    place: int


@message
class Rename(HostOrder):
    type: Literal["rename"] = "rename"
    place: int
    name: str


@message
class Release(HostOrder):
    type: Literal["release"] = "release"
    device: str


@message
class Allow(HostOrder):
    type: Literal["allow"] = "allow"
    device: str


@message
class AddBot(HostOrder):
    type: Literal["add_bot"] = "add_bot"


@message
class ReplaceInvitation(HostOrder):
    type: Literal["replace_invitation"] = "replace_invitation"


@message
class Lesson(Message):
    """A question, about one of the sender's own players."""

    player: str | None = None


@message
class AskHint(Lesson):
    type: Literal["hint"] = "hint"


@message
class AskChart(Lesson):
    type: Literal["chart"] = "chart"


@message
class AskPlan(Lesson):
    type: Literal["plan"] = "plan"


@message
class AskProspect(Lesson):
    type: Literal["prospect"] = "prospect"


@message
class AskOutlook(Lesson):
    type: Literal["outlook"] = "outlook"


@message
class AskSideOdds(Lesson):
    type: Literal["side_odds"] = "side_odds"


@message
class AskScores(Lesson):
    type: Literal["scores"] = "scores"


@message
class Stub:
    """What a page keeps of its question, so that a drill outlives the session that began it."""

    item: str
    seed: int
    rules: str


@message
class AskQuestion(Lesson):
    type: Literal["question"] = "question"
    drill: str
    last_item: str = ""


@message
class AnswerQuestion(Lesson):
    type: Literal["answer"] = "answer"
    drill: str
    stub: Stub
    answer: str
    seconds: float  # that it took
    so_far: tuple[int, int, float, int, int] | None = None  # the sitting's score, as last given


@message
class AnswerCheck(Lesson):
    type: Literal["count_check"] = "count_check"
    answer: str
    seconds: float  # that it took


@message
class AskReport(Lesson):
    type: Literal["report"] = "report"


@message
class AskReplay(Lesson):
    type: Literal["replay"] = "replay"
    round: int


@message
class AskExport(Lesson):
    type: Literal["export"] = "export"
    after: int  # the last round that the page already has


@message
class Ping(Message):
    type: Literal["ping"] = "ping"


CHANGES_WHO_IS_WHO = Join | Leave | Release | Allow | ReplaceInvitation | StartAfresh
Request = (
    Deal | Act | SetBet | StepBet | BuyIn | ComeBack | Prefer | Join | Leave
    | SetRules | SetRule | AddSeat | AddBot | Rename | Release | Allow | StartAfresh
    | ReplaceInvitation | AskHint | AskChart | AskScores | AskQuestion | AnswerQuestion
    | AnswerCheck | AskReport | AskReplay | AskExport | Ping | SetBuyIn | SetLimits | TakePlace
    | ChangeHands | FreshShoe | EditPlan | LoadPlan | DropPlan | Practise | AskPlan | AskProspect
    | AskOutlook | AddSideChip | SetSideBet | TakeBackSideBets | OfferSideBet | AskSideOdds
)  # fmt: skip
