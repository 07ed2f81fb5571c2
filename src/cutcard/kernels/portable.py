"""The portable build: a WebAssembly module, whose arguments are copied into its own memory."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutcard.kernels.arguments import Parameter, slots_of

MODULE_PATH = Path(__file__).with_name("kernels.wasm")
STACK = 1 << 16  # bytes, at the start of the memory
MOST_KEPT = 1 << 25  # bytes
ALIGNMENT = 64

Bytes = NDArray[np.uint8]


def module_bytes() -> bytes:
    return MODULE_PATH.read_bytes()


class Instance(ABC):
    """One copy of the module. Its memory has the stack, the kept arguments, and then the rest."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[object, list[int]]] = {}  # by id, with the value that has it
        self._kept_end = self._end = STACK
        self._results: list[tuple[int, Bytes]] = []

    @abstractmethod
    def write(self, address: int, content: Bytes) -> None:
        """The memory grows to hold it."""

    @abstractmethod
    def read(self, address: int, into: Bytes) -> None: ...

    def place(self, parameters: Sequence[Parameter], arguments: Sequence[Any]) -> int:
        """Copies a call's arguments in. Gives the address to call the kernel with."""
        if self._kept_end > MOST_KEPT:
            self._kept, self._kept_end = {}, STACK
        given, self._end = [*zip(arguments, parameters, strict=True)], self._kept_end
        for value, (kind, is_kept) in given:
            if is_kept and id(value) not in self._kept:
                own = [*slots_of(value, kind, self._copy)]
                self._kept_end = self._end  # first, as Ctrl-C may come at any point
                self._kept[id(value)] = value, own
        self._results, slots = [], array("q")
        for value, (kind, is_kept) in given:
            slots.extend(self._kept[id(value)][1] if is_kept else slots_of(value, kind, self._lend))
        return self._copy(np.frombuffer(slots, np.uint8))

    def read_results(self) -> None:
        for address, into in self._results:
            self.read(address, into)
        self._results = []

    def _copy(self, values: NDArray[Any]) -> int:
        address = self._end
        self.write(address, values.reshape(-1).view(np.uint8))
        self._end += values.nbytes + -values.nbytes % ALIGNMENT
        return address

    def _lend(self, values: NDArray[Any]) -> int:
        if values.flags.writeable:
            self._results.append((self._end, values.reshape(-1).view(np.uint8)))
        return self._copy(values)
