"""What a page may send. The protocol is private, and changes with the page."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from cutcard.engine.actions import Action
from cutcard.engine.errors import CutcardError, quoted
from cutcard.engine.round import MOST_SEATS
from cutcard.game.preferences import Speed

LONGEST_MESSAGE = 16_000  # bytes


class Message(BaseModel):
    # Strict, or `true` would pass for the number 1.
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Answer(Message):
    """A message that makes sense only in the state it names."""

    version: int


class Deal(Answer):
    type: Literal["deal"]


class Act(Answer):
    type: Literal["act"]
    place: int
    action: Action


class SetBet(Answer):
    type: Literal["bet"]
    place: int
    amount: str  # dollars, as typed


class BuyIn(Answer):
    type: Literal["buy_in"]
    place: int


class StartAfresh(Answer):
    type: Literal["start_afresh"]


class SetRules(Message):
    type: Literal["rules"]
    rules: str


class SetSeats(Message):
    type: Literal["seats"]
    names: Annotated[list[str], Field(max_length=MOST_SEATS + 1)]


class Prefer(Message):
    type: Literal["prefer"]
    speed: Speed | None = None
    sound: bool | None = None
    show_count: bool | None = None
    show_totals: bool | None = None
    bet_step: str | None = None


class Ping(Message):
    type: Literal["ping"]


Request = Deal | Act | SetBet | BuyIn | StartAfresh | SetRules | SetSeats | Prefer | Ping
_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def parse_message(text: str | bytes) -> Request:
    if len(text.encode() if isinstance(text, str) else text) > LONGEST_MESSAGE:
        raise CutcardError(f"A message can be at most {LONGEST_MESSAGE // 1000} kB.")
    try:
        return _REQUEST.validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        where = quoted(".".join(map(str, problem["loc"])) or "message")
        raise CutcardError(f"Malformed {where}: {problem['type'].replace('_', ' ')}.") from None
