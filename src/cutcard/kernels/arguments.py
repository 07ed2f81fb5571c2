"""How a kernel's arguments reach either build: as numbers of eight bytes, in Numba's order.

An array is annotated with its axes, as in `Annotated[Ints, "hand, rank"]`, unless it has only one.
"""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Value = TypeVar("Value")
_KEPT = object()
# For tables that never change, and for scratch space. It is handed over once, and never read back.
Kept = Annotated[Value, _KEPT]


class ArrayType(NamedTuple):
    dtype: np.dtype[Any]
    axes: int


class TupleType(NamedTuple):
    cls: type
    fields: tuple["Type", ...]


Type = ArrayType | TupleType | type[int]  # a bool is an int too
Place = Callable[[NDArray[Any]], int]  # gives the address at which the kernel finds an array


class Parameter(NamedTuple):
    type: Type
    is_kept: bool


def parameters_of(function: Callable[..., None]) -> list[Parameter]:
    hints = get_type_hints(function, include_extras=True)
    del hints["return"]
    return [Parameter(_type_of(hint), _KEPT in get_args(hint)) for hint in hints.values()]


def slots_of(value: Any, kind: Type, place: Place) -> Iterator[int]:
    if isinstance(kind, TupleType):
        for field, own in zip(value, kind.fields, strict=True):
            yield from slots_of(field, own, place)
    elif isinstance(kind, ArrayType):
        if (value.dtype, value.ndim) != kind or not value.flags.c_contiguous:
            raise TypeError(f"a kernel takes a contiguous {kind}, not {value.dtype}{value.shape}")
        # The first two are for counting references, which no kernel does.
        yield from (0, 0, value.size, value.itemsize, place(value), *value.shape, *value.strides)
    else:
        yield int(value)


def _type_of(hint: Any) -> Type:
    hint, *notes = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    if hint in (int, bool):
        return bool if hint is bool else int
    if hasattr(hint, "_fields"):
        fields = get_type_hints(hint, include_extras=True).values()
        return TupleType(hint, tuple(map(_type_of, fields)))
    while get_args(hint):  # down to the type of an element
        hint = get_args(hint)[-1]
    dtype = next((note for note in notes if isinstance(note, np.dtype)), np.dtype(hint))
    return ArrayType(dtype, 1 + sum(note.count(",") for note in notes if isinstance(note, str)))
