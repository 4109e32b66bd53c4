"""Work on many items, a chunk at a time: here, on a pool of processes, or on a cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from itertools import islice
from multiprocessing import get_context
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_ITEMS_IN_A_CHUNK = 25


@dataclass(frozen=True)
class Workforce:
    jobs: int = 1
    """Processes on this machine. With 1, the work is done in this one."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers do the work instead."""


def run_batch(
    work: Callable[[Sequence[T]], list[R]], items: Iterable[T], workforce: Workforce
) -> Generator[R, None, None]:
    """The results, in the order of the items. Closing the generator stops the batch.

    `work` and what it takes and gives must pickle. It may be run twice on a chunk, so it must
    write nothing. It reaches the database through a `SharedDatabase`.
    """
    chunks = _chunks(iter(items))
    if workforce.jobs == 1:
        for chunk in chunks:
            yield from work(chunk)
        return
    with ProcessPoolExecutor(workforce.jobs, get_context("spawn")) as pool:
        flying: deque[Future[list[R]]] = deque()
        for chunk in chunks:
            flying.append(pool.submit(work, chunk))
            if len(flying) > 4 * workforce.jobs:
                yield from flying.popleft().result()
        while flying:
            yield from flying.popleft().result()


def _chunks(items: Iterator[T]) -> Iterator[list[T]]:
    while chunk := list(islice(items, _ITEMS_IN_A_CHUNK)):
        yield chunk
