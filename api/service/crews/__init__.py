"""The other processes that a batch can run on: a pool, or a Dask cluster."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from rerule.domain.errors import BadInput

R = TypeVar("R")


class WorkforceError(BadInput):
    """The workers cannot be reached, or cannot do the work."""


class KeptDying(Exception):
    """One piece of work was tried several times, and each time its worker died."""


class Crew(Protocol):
    size: int
    """How many pieces of work it can do at once."""

    def submit(self, work: Callable[[], R]) -> Future[R]: ...

    def check(self) -> None:
        """Called now and then. It raises if waiting longer is of no use."""

    def close(self) -> None:
        """Give up whatever is unfinished."""
