"""How kernels are compiled: once, into a cache, with word of it for whoever is waiting."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import IndexDataCacheFile

Function = TypeVar("Function", bound=Callable[..., Any])

# Fused multiply-add and no check for division by zero let the inner loops vectorise.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}
_HASH_SIZE = sha256().digest_size


def kernel(function: Function, **options: Any) -> Function:
    try:
        compiled = numba.njit(cache=True, **_OPTIONS, **options)(function)
    except RuntimeError:  # no folder can be written, so it is compiled on every run
        return cast(Function, numba.njit(**_OPTIONS, **options)(function))
    # Numba has no setting for this. With its compiler switched off, there is no cache.
    if kept := getattr(compiled, "_cache", None):
        stamp = _hash_of_sources(Path(function.__code__.co_filename).parent)
        kept._cache_file = _CheckedFiles(kept.cache_path, kept._impl.filename_base, stamp)
    return cast(Function, compiled)


@cache
def _hash_of_sources(package: Path) -> bytes:
    """Numba watches only a kernel's own file, but compiles in its helpers and constants too."""
    return sha256(b"".join(path.read_bytes() for path in sorted(package.glob("*.py")))).digest()


_NumbasFiles: Any = IndexDataCacheFile  # it has no annotations


class _CheckedFiles(_NumbasFiles):  # type: ignore[misc]
    """A kernel's cache, in which a damaged file counts as missing, and so is made again.

    Each file ends with its own hash, as garbled machine code may load and then crash or miscount.
    """

    def save(self, key: object, data: object) -> None:
        with suppress(OSError):  # the kernel is compiled, and runs as well without being kept
            super().save(key, (self._source_stamp, key, data))

    def load(self, key: object) -> object:
        """A new index numbers its files from 1 again, and so may name one of an old index's."""
        stamp, own_key, data = super().load(key) or (None, None, None)
        return data if (stamp, own_key) == (self._source_stamp, key) else None

    def _load_index(self) -> object:
        return super()._load_index() if _is_intact(self._index_path) else {}

    def _load_data(self, name: str) -> object:
        return super()._load_data(name) if _is_intact(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[BytesIO]:
        yield (content := BytesIO())
        with super()._open_for_write(filepath) as file:
            file.write(content.getvalue() + sha256(content.getvalue()).digest())


def _is_intact(path: str) -> bool:
    try:
        content = Path(path).read_bytes()
    except OSError:
        return False
    return sha256(content[:-_HASH_SIZE]).digest() == content[-_HASH_SIZE:]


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
