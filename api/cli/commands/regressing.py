"""`regress`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from rerule.api import phrases
from rerule.api.cli import arguments as a
from rerule.api.cli import batching
from rerule.api.cli.screen import Screen, emit
from rerule.api.documents import regressions
from rerule.api.phrases.corpora import sides_of
from rerule.api.service.batches import Workforce
from rerule.api.service.files import files_under
from rerule.api.service.regressing import regress_exports, regress_stored
from rerule.api.service.regression_tally import Regression
from rerule.domain.errors import BadInput, Problem
from rerule.domain.values import counted


def regress(
    context: typer.Context,
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="jsonl exports, or folders. Else the database."),
    ] = None,
    jobs: batching.Jobs = 1,
    scheduler: batching.Scheduler = None,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write JUnit XML, replacing the file.")
    ] = None,
    db: a.Db = None,
    as_json: a.AsJson = False,
) -> None:
    """Rule stored fights again, and list what now differs."""
    workforce = Workforce(jobs, scheduler)
    if paths:
        files = files_under(paths, ".jsonl")
        total, results = len(files), regress_exports(files, workforce)
    else:
        from rerule.projections.fight_ids import FightIds

        archive = a.archive(context, db)
        ids = FightIds(archive.existing_store())
        total, results = len(ids), regress_stored(archive, ids, workforce)
    found = context.with_resource(Regression())
    with closing(results):
        found.take(batching.with_progress(results, "Ruling", total))
    if as_json:
        for piece in regressions.as_json(found):
            emit(piece)
    else:
        _show(Screen(), found)
    if junit:
        _write_junit(junit, found)
    if found.errors:
        raise typer.Exit(a.BAD_INPUT)
    if found.changed:
        raise typer.Exit(a.FAILED)


def _write_junit(path: Path, found: Regression) -> None:
    try:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(regressions.junit(found))
    except OSError as error:
        raise BadInput(Problem(f"cannot be written: {error.strerror}", str(path))) from None


def _show(screen: Screen, found: Regression) -> None:
    for group in found.by_rule():
        example, fight = group.example, group.smallest
        counts = f"{counted(group.exchanges, 'exchange')} in {counted(group.fights, 'fight')}"
        screen.line((group.rule, "bold red"), f": {counts}")
        where = phrases.place(example.drift.ruling.step, example.line)
        screen.line(f"The smallest is {fight.name}, at {where}", lead="  ")
        screen.line((example.text, "cyan"), lead="  ", hang=2)
        for side, text in sides_of(example.drift, fight.release):
            screen.line((f"{side}: ", "dim"), text, lead="  ", hang=2)
        screen.line()
    for each in found if found.errors else ():
        if each.error:
            Screen(stderr=True).line(each.error, lead=("error: ", "bold red"))
    tally = f"{found.changed} changed" + f", {found.errors} not ruled" * bool(found.errors)
    style = "red" if found.changed or found.errors else "green"
    screen.line(f"{counted(found.fights, 'fight')}: ", (tally, style))
