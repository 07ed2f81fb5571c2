"""A hash of all that the kernels are compiled from. The portable build carries its own."""

import inspect
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from cutcard.kernels.arguments import ArrayType, TupleType, Type
from cutcard.kernels.kernel import HELPERS, KERNELS

_COMPILER = ("compiling.py", "intrinsics.py", "vectors.py")


def fingerprint() -> bytes:
    """As a custom section, to go at the end of a WebAssembly module."""
    parts = [Path(__file__).with_name(name).read_text("utf-8") for name in _COMPILER]
    parts += [_layout(each.type) for kernel in KERNELS for each in kernel.parameters]
    for function in (*HELPERS, *(kernel.function for kernel in KERNELS)):
        parts += [inspect.getsource(function), *_constants(function)]
    content = b"\x06source" + sha256("\n".join(sorted(parts)).encode()).digest()
    return bytes([0, len(content)]) + content


def _layout(kind: Type) -> str:
    if isinstance(kind, TupleType):
        return f"{[*kind.cls.__annotations__]} {[*map(_layout, kind.fields)]}"
    return f"{kind.dtype.descr} {kind.axes}" if isinstance(kind, ArrayType) else kind.__name__


def _constants(function: Callable[..., Any]) -> Iterator[str]:
    for name in function.__code__.co_names:
        if isinstance(value := function.__globals__.get(name), int | float | np.number):
            yield f"{name}: {type(value).__name__} = {value}"
