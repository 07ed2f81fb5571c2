"""A request from the JSON that came over a socket, which anyone may have written."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import ConfigDict, Discriminator, Tag, TypeAdapter, ValidationError

from cutcard.engine.errors import CutcardError, quoted
from cutcard.session.protocol import REQUESTS, Request

LONGEST_MESSAGE = 36_000  # bytes, enough for the largest plan

_ANY_REQUEST: Any = reduce(or_, (Annotated[kind, Tag(name)] for name, kind in REQUESTS.items()))
_BY_TYPE = Discriminator(lambda sent: str(sent.get("type")) if isinstance(sent, dict) else None)
_REQUEST: TypeAdapter[Request] = TypeAdapter(
    Annotated[_ANY_REQUEST, _BY_TYPE],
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
