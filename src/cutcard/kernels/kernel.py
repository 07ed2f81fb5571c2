"""A kernel is a hot loop, written in the Python that Numba compiles. Calling it runs a build of it.

It allocates nothing, returns nothing and raises nothing. Its annotations say how it is called.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeVar

from cutcard.kernels import builds
from cutcard.kernels.arguments import Parameter, parameters_of

Arguments = ParamSpec("Arguments")
Function = TypeVar("Function", bound=Callable[..., Any])

KERNELS: list["Kernel[...]"] = []
HELPERS: dict[Callable[..., Any], bool] = {}  # and whether each is inlined


class Kernel(Generic[Arguments]):
    def __init__(self, function: Callable[Arguments, None]) -> None:
        self.function, self.name = function, function.__name__

    @cached_property
    def parameters(self) -> list[Parameter]:
        return parameters_of(self.function)

    def __call__(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> None:
        builds.current().run(self.name, self.parameters, arguments)

    def run_each(self, calls: Sequence[Sequence[Any]]) -> Iterator[None]:
        """Makes these calls side by side where the build can. It yields while it waits."""
        return builds.current().run_each(self.name, self.parameters, calls)


def kernel(function: Callable[Arguments, None]) -> Kernel[Arguments]:
    KERNELS.append(made := Kernel(function))
    return made


def inlined(function: Function) -> Function:
    """For a function that kernels call."""
    HELPERS[function] = True
    return function


def not_inlined(function: Function) -> Function:
    HELPERS[function] = False
    return function
