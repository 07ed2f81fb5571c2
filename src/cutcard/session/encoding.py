"""Events as JSON."""

import json
from collections.abc import Hashable, Iterator, Sequence

from cutcard.session.events import Send, TableUpdate
from cutcard.session.table_json import common_update

_to_json = json.JSONEncoder(separators=(",", ":"), default=vars).encode


def encode(sends: Sequence[Send]) -> Iterator[str]:
    """Each one's event. What many of them share is encoded once."""
    known: dict[Hashable, str] = {}
    for _, event in sends:
        if id(event) not in known and isinstance(event, TableUpdate):
            if (alike := (id(event.status), event.counting)) not in known:
                common = common_update(event.frames, event.scene, event.counting)
                known[alike] = _to_json(common | event.status).removeprefix("{")
            own = _to_json({"type": event.type, **event.own}).removesuffix("}")
            known[id(event)] = f"{own},{known[alike]}"
        elif id(event) not in known:
            known[id(event)] = _to_json({"type": event.type, **vars(event)})
        yield known[id(event)]
