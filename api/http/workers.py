"""Long questions run in other processes, so that they hold up no other request."""

import os
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

import anyio
from anyio import to_process
from starlette.exceptions import HTTPException

P = ParamSpec("P")
T = TypeVar("T")

SECONDS_FOR_A_QUESTION = 60


class Workers:
    def __init__(self) -> None:
        self._limiter = anyio.CapacityLimiter(max(4, os.cpu_count() or 1))

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`work` is a module's own function. Past the time limit its process is killed."""
        with anyio.move_on_after(SECONDS_FOR_A_QUESTION):
            job = partial(work, *args, **kwargs)
            return await to_process.run_sync(job, cancellable=True, limiter=self._limiter)
        raise HTTPException(503, f"it took over {SECONDS_FOR_A_QUESTION} seconds, waiting included")
