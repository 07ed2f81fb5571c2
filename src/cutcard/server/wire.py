"""The session's messages as the JSON that goes over a socket."""

import json
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from cutcard.engine.errors import CutcardError, quoted
from cutcard.session.news import Json, Letter, News, TableUpdate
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
    """Each letter's news. What many of them share is encoded once."""
    known: dict[int, str] = {}

    def once(part: Json | News, encoding: Callable[[Any], str]) -> str:
        if id(part) not in known:
            known[id(part)] = encoding(part)
        return known[id(part)]

    def encoded(news: News) -> str:
        if not isinstance(news, TableUpdate):
            return _to_json({"type": news.type, **vars(news)})
        own = _to_json({"type": news.type, **news.own})
        return f"{own.removesuffix('}')},{once(news.common, _to_json).removeprefix('{')}"

    return (once(news, encoded) for _, news in letters)
