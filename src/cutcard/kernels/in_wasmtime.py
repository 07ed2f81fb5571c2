"""The portable build under wasmtime."""

import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import wasmtime

from cutcard.kernels.arguments import Parameter
from cutcard.kernels.interface import Build
from cutcard.kernels.portable import MOST_KEPT, STACK, Bytes, Instance, module_bytes

PAGE = 1 << 16  # bytes


class _LeftAtExit:
    """wasmtime prints an error if one of its objects is freed as Python shuts down."""

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            self.close()  # type: ignore[attr-defined]


class _Engine(_LeftAtExit, wasmtime.Engine): ...


class _Module(_LeftAtExit, wasmtime.Module): ...


class _Store(_LeftAtExit, wasmtime.Store): ...


class WasmtimeBuild(Build):
    def __init__(self) -> None:
        self._engine = _Engine(_config())
        self._module = _Module(self._engine, module_bytes())
        self._own = threading.local()  # a store belongs to one thread

    def run(self, name: str, parameters: Sequence[Parameter], arguments: Sequence[Any]) -> None:
        if not hasattr(self._own, "instance"):
            self._own.instance = _InWasmtime(_Store(self._engine), self._module)
        instance: _InWasmtime = self._own.instance
        instance.call(name, instance.place(parameters, arguments))
        instance.read_results()


def _config() -> wasmtime.Config:
    """Each memory usually has 4 GB of addresses set aside, which spares it checks. A batch system
    may not allow that."""
    config = wasmtime.Config()
    if sys.platform != "win32":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            config.memory_reservation = config.memory_reservation_for_growth = MOST_KEPT
            config.memory_guard_size = PAGE
    return config


class _InWasmtime(Instance):
    def __init__(self, store: wasmtime.Store, module: wasmtime.Module) -> None:
        super().__init__()
        self._store, self._bytes = store, np.zeros(0, np.uint8)
        self._memory = wasmtime.Memory(store, wasmtime.MemoryType(wasmtime.Limits(1, None)))
        pointer = wasmtime.GlobalType(wasmtime.ValType.i32(), True)
        table = wasmtime.TableType(wasmtime.ValType.funcref(), wasmtime.Limits(1, None))
        offered: dict[str | None, Any] = {
            "__linear_memory": self._memory,
            "__stack_pointer": wasmtime.Global(store, pointer, STACK),
            "__indirect_function_table": wasmtime.Table(store, table, None),
        }
        imports = [offered[wanted.name] for wanted in module.imports]
        self._exports: dict[str, Any] = dict(
            wasmtime.Instance(store, module, imports).exports(store)
        )

    def call(self, name: str, address: int) -> None:
        self._exports[name](self._store, address)

    def write(self, address: int, content: Bytes) -> None:
        if (end := address + len(content)) > len(self._bytes):
            self._memory.grow(self._store, end // PAGE + 1 - self._memory.size(self._store))
            self._bytes = np.asarray(memoryview(self._memory.get_buffer_ptr(self._store)))
        self._bytes[address:end] = content

    def read(self, address: int, into: Bytes) -> None:
        into[:] = self._bytes[address : address + len(into)]
