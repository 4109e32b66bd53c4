"""What the commands that run a batch share: `--jobs`, `--scheduler` and the progress bar."""

import sys
from collections.abc import Iterable
from typing import Annotated, TypeVar

import typer

T = TypeVar("T")

# Windows can wait on no more processes than 61.
Jobs = Annotated[int, typer.Option("--jobs", metavar="N", min=1, max=61, help="Processes.")]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead."),
]


def with_progress(results: Iterable[T], label: str, total: int) -> Iterable[T]:
    """The same results. They move a bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, label, total, console=Console(stderr=True), transient=True)
