"""`regress`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from rerule.api import phrases
from rerule.api.cli import arguments as a
from rerule.api.cli.screen import Screen
from rerule.api.documents import regressions
from rerule.api.service import regressing
from rerule.api.service.regressing import Regressed
from rerule.domain.errors import BadInput, Problem
from rerule.domain.values import counted


def regress(
    context: typer.Context,
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="jsonl exports, or folders. Else the database."),
    ] = None,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, max=61, help="Processes.")] = 1,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML, replacing the file.")
    ] = None,
    db: a.Db = None,
    as_json: a.AsJson = False,
) -> None:
    """Rule stored fights again, and list what now differs."""
    archive = a.archive(context, db)
    names = regressing.names_to_regress(archive, paths or ())
    coming = regressing.regress(names, None if paths else archive.location, jobs)
    is_quiet, console = not sys.stderr.isatty(), Console(stderr=True)
    results = list(
        track(coming, "Ruling", len(names), console=console, transient=True, disable=is_quiet)
    )
    if as_json:
        a.print_json(regressions.regression(results))
    else:
        _show(Screen(), results)
    if junit:
        try:
            junit.write_bytes(regressions.junit(results))
        except OSError as error:
            raise BadInput(Problem(f"cannot be written: {error.strerror}", str(junit))) from None
    if any(each.error for each in results):
        raise typer.Exit(a.BAD_INPUT)
    if any(each.changed for each in results):
        raise typer.Exit(a.FAILED)


def _show(screen: Screen, results: Sequence[Regressed]) -> None:
    for group in regressing.by_rule(results):
        example, fight = group.example, group.smallest
        counts = f"{counted(group.exchanges, 'exchange')} in {counted(group.fights, 'fight')}"
        screen.line((group.rule, "bold red"), f": {counts}")
        where = phrases.place(example.drift.ruling.step, example.line)
        screen.line(f"The smallest is {fight.name}, at {where}", lead="  ")
        screen.line((example.text, "cyan"), lead="  ", hang=2)
        for side, text in phrases.sides(example.drift, fight.release):
            screen.line((f"{side}: ", "dim"), text, lead="  ", hang=2)
        screen.line()
    for each in results:
        if each.error:
            Screen(stderr=True).line(each.error, lead=("error: ", "bold red"))
    changed, errors = sum(bool(e.changed) for e in results), sum(bool(e.error) for e in results)
    tally = f"{changed} changed" + f", {errors} unreadable" * bool(errors)
    style = "red" if changed or errors else "green"
    screen.line(f"{counted(len(results), 'fight')}: ", (tally, style))
