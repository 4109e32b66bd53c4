"""What the commands that run a batch share: `--jobs`, `--scheduler` and the progress bar."""

import sys
from collections.abc import Iterable
from typing import Annotated, TypeVar

import typer

T = TypeVar("T")

Jobs = Annotated[
    int, typer.Option("--jobs", metavar="N", min=1, max=256, help="Processes for a batch.")
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run a batch on this Dask cluster."),
]


def with_progress(results: Iterable[T], label: str, total: int) -> Iterable[T]:
    """The same results. They move a bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, label, total, console=Console(stderr=True), transient=True)
