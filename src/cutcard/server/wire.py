"""The session's messages as the JSON that goes over a socket."""

import json
from collections.abc import Iterator
from typing import Annotated

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from cutcard.engine.errors import CutcardError, quoted
from cutcard.session.news import Json, Letter, TableUpdate
from cutcard.session.protocol import Request

LONGEST_MESSAGE = 16_000  # bytes

_REQUEST: TypeAdapter[Request] = TypeAdapter(
    Annotated[Request, Field(discriminator="type")],
    config=ConfigDict(strict=True, extra="forbid"),  # or `true` would pass for the number 1
)
_to_json = json.JSONEncoder(separators=(",", ":"), default=vars).encode


def parse_message(text: str | bytes) -> Request:
    if len(text.encode() if isinstance(text, str) else text) > LONGEST_MESSAGE:
        raise CutcardError(f"A message can be at most {LONGEST_MESSAGE // 1000} kB.")
    try:
        return _REQUEST.validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        where = quoted(".".join(map(str, problem["loc"])) or "message")
        raise CutcardError(f"Malformed {where}: {problem['type'].replace('_', ' ')}.") from None


def encode(letters: list[Letter]) -> Iterator[str]:
    """Each letter's news. A part that many of them share is encoded once."""
    known: dict[int, str] = {}

    def members(part: Json) -> str:
        if id(part) not in known:
            known[id(part)] = _to_json(part)[1:-1]
        return known[id(part)]

    for _, news in letters:
        if isinstance(news, TableUpdate):
            yield f'{{"type":"{news.type}",{members(news.common)},{members(news.own)}}}'
        else:
            yield _to_json({"type": news.type, **vars(news)})
