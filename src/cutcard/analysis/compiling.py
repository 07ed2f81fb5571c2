"""How kernels are compiled: once, into a cache, with word of it for whoever is waiting."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# Fused multiply-add and no check for division by zero let the inner loops vectorise.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}


def kernel(function: Function, **options: Any) -> Function:
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS, **options)(function))
    except RuntimeError:  # no folder can be written, so it is compiled on every run
        return cast(Function, numba.njit(**_OPTIONS, **options)(function))


def inlined(function: Function, **options: Any) -> Function:
    """For a helper in a hot loop."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS, **options)(function))


def bare_kernel(function: Function) -> Function:
    """It can make no arrays, and so counts no references: that would cost more than a card."""
    return kernel(function, _nrt=False)


def inlined_bare(function: Function) -> Function:
    return inlined(function, _nrt=False)


class _Listener(event.Listener):
    def __init__(self, notify: Callable[[], None]) -> None:
        self._notify = notify

    def on_start(self, event: event.Event) -> None:
        self._notify()

    def on_end(self, event: event.Event) -> None:
        pass


def on_compile(notify: Callable[[], None]) -> AbstractContextManager[object]:
    """Call `notify` once if a kernel turns out not to be in the cache."""
    return _at_each_compile(cache(notify))


def _at_each_compile(notify: Callable[[], None]) -> AbstractContextManager[object]:
    return event.install_listener("numba:compile", _Listener(notify))


class _NotCachedError(Exception):
    pass


def runs_from_cache(work: Callable[[], object]) -> bool:
    """Do it, unless a kernel would have to be compiled."""
    this_thread = threading.current_thread()

    def refuse() -> None:
        if threading.current_thread() is this_thread:
            raise _NotCachedError

    with suppress(_NotCachedError), _at_each_compile(refuse):
        work()
        return True
    return False
