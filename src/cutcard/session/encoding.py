"""News as JSON."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from cutcard.session.events import Json, Letter, News, TableUpdate

_to_json = json.JSONEncoder(separators=(",", ":"), default=vars).encode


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
