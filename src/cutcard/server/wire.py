"""A request from the JSON that came over a socket, which anyone may have written."""

from typing import Annotated

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from cutcard.engine.errors import CutcardError, quoted
from cutcard.session.protocol import Request

LONGEST_MESSAGE = 36_000  # bytes, enough for the largest plan

_REQUEST: TypeAdapter[Request] = TypeAdapter(
    Annotated[Request, Field(discriminator="type")],
    config=ConfigDict(strict=True, extra="forbid"),  # or `true` would pass for the number 1
)


def parse_message(text: str | bytes) -> Request:
    if len(text.encode() if isinstance(text, str) else text) > LONGEST_MESSAGE:
        raise CutcardError(f"A message can be at most {LONGEST_MESSAGE // 1000} kB.")
    try:
        return _REQUEST.validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        where = quoted(".".join(map(str, problem["loc"])) or "message")
        raise CutcardError(f"Malformed {where}: {problem['type'].replace('_', ' ')}.") from None
