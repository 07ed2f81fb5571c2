"""The portable build beside Pyodide. site/web/kernels.js is its other half."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from cutcard.kernels.arguments import Parameter
from cutcard.kernels.interface import Build
from cutcard.kernels.portable import STACK, Bytes, Instance, module_bytes


class BrowserBuild(Build):
    def __init__(self) -> None:
        content = import_module("pyodide.ffi").to_js(module_bytes())
        self._kernels = import_module("browser_kernels").open(content, STACK)
        self._instance = _InBrowser(self._kernels.instance)
        self.calls_at_once = self._kernels.callsAtOnce

    def run(self, name: str, parameters: Sequence[Parameter], arguments: Sequence[Any]) -> None:
        self._instance.own.call(name, self._instance.place(parameters, arguments))
        self._instance.read_results()

    def run_each(
        self, name: str, parameters: Sequence[Parameter], calls: Sequence[Sequence[Any]]
    ) -> Iterator[None]:
        """Each call goes to another worker, with a whole memory of its own."""
        instances = [_InBrowser(self._kernels.elsewhere()) for _ in calls]
        for instance, arguments in zip(instances, calls, strict=True):
            instance.own.call(name, instance.place(parameters, arguments))
        while not all(instance.own.isDone() for instance in instances):
            yield None
        for instance in instances:
            instance.read_results()


class _InBrowser(Instance):
    def __init__(self, own: Any) -> None:
        super().__init__()
        self.own = own

    def write(self, address: int, content: Bytes) -> None:
        self.own.bytesAt(address, len(content)).assign(content)

    def read(self, address: int, into: Bytes) -> None:
        self.own.bytesAt(address, len(into)).assign_to(into)
