"""A request from its JSON. Only the page can have sent it, so it is not checked."""

import json
from dataclasses import fields, is_dataclass
from enum import EnumType
from typing import Any, get_args

from cutcard.session.protocol import Request

_KINDS = {kind.type: kind for kind in get_args(Request)}


def read_request(text: str) -> Request:
    sent = json.loads(text)
    request: Request = _built(_KINDS[sent["type"]], sent)
    return request


def _built(kind: Any, sent: Any) -> Any:
    if sent is None:
        return None
    if isinstance(kind, type) and is_dataclass(kind):
        types = {field.name: field.type for field in fields(kind)}
        return kind(**{name: _built(types[name], value) for name, value in sent.items()})
    for choices in (kind, *get_args(kind)):
        if isinstance(choices, EnumType):
            return choices(sent)
    return tuple(sent) if isinstance(sent, list) else sent
