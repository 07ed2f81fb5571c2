"""`dataclasses.replace` was a third of a round's time. This is the same, without its checks."""

from typing import TYPE_CHECKING

__all__ = ["changed"]

if TYPE_CHECKING:  # so that the fields' names and types are still checked
    from dataclasses import replace as changed
else:
    _blank = object.__new__

    def changed(value, /, **fields):
        """Anything cached on the value is kept, so it must not depend on these fields."""
        new = _blank(value.__class__)
        own = new.__dict__
        own.update(value.__dict__)
        own.update(fields)
        return new
