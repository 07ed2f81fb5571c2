"""The native build: machine code for this processor, which is kept in the user's cache folder."""

import ctypes
import os
from array import array
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from cutcard.kernels.arguments import Parameter, slots_of
from cutcard.kernels.interface import Build
from cutcard.kernels.portable import module_bytes
from cutcard.libraries import is_installed

MOST_KEPT = 64  # arguments
_HASH_SIZE = sha256().digest_size
_Entry = ctypes.CFUNCTYPE(None, ctypes.c_void_p)  # which lets go of Python's lock


class NativeBuild(Build):
    def __init__(self, code: bytes) -> None:
        from llvmlite import binding as llvm

        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self._entries: dict[str, Any] = {}
        self._kept: dict[int, tuple[object, list[int]]] = {}  # by id, with the value that has it

    def run(self, name: str, parameters: Sequence[Parameter], arguments: Sequence[Any]) -> None:
        slots, kept = array("q"), self._kept
        for value, (kind, is_kept) in zip(arguments, parameters, strict=True):
            if is_kept and id(value) not in kept:
                kept[id(value)] = value, [*slots_of(value, kind, _address)]
            slots.extend(kept[id(value)][1] if is_kept else slots_of(value, kind, _address))
        if len(kept) > MOST_KEPT:
            self._kept = {}
        if name not in self._entries:
            self._entries[name] = _Entry(self._engine.get_function_address(name))
        self._entries[name](slots.buffer_info()[0])


def _address(values: NDArray[Any]) -> int:
    return values.ctypes.data


def load_native() -> NativeBuild | None:
    """A damaged file counts as missing, as garbled machine code may load and then miscount."""
    try:
        if not (any(folder().glob("*.o")) and is_installed("llvmlite.binding")):
            return None
        content = native_path().read_bytes()
    except OSError:
        return None
    code = content[:-_HASH_SIZE]
    return NativeBuild(code) if with_hash(code) == content else None


def with_hash(code: bytes) -> bytes:
    return code + sha256(code).digest()


def folder() -> Path:
    """It is not under $CUTCARD_HOME, as one build serves every save."""
    from platformdirs import user_cache_path

    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return (
        Path(chosen, "cutcard")
        if chosen
        else user_cache_path("cutcard", appauthor=False) / "kernels"
    )


def native_path() -> Path:
    from llvmlite import __version__
    from llvmlite import binding as llvm

    made_for = f"{__version__} {llvm.get_process_triple()} {_processor()}"
    return folder() / f"{sha256(module_bytes() + made_for.encode()).hexdigest()[:20]}.o"


def this_machine() -> Any:
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*_processor(), opt=3, jit=True)


def _processor() -> tuple[str, str]:
    from llvmlite import binding as llvm

    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list the features on every system
        return llvm.get_host_cpu_name(), ""
