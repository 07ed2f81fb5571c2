"""What each build of the kernels can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from cutcard.kernels.arguments import Parameter


class Build(ABC):
    calls_at_once = 1  # from one thread

    @abstractmethod
    def run(self, name: str, parameters: Sequence[Parameter], arguments: Sequence[Any]) -> None: ...

    def run_each(
        self, name: str, parameters: Sequence[Parameter], calls: Sequence[Sequence[Any]]
    ) -> Iterator[None]:
        for arguments in calls:
            self.run(name, parameters, arguments)
            yield None
