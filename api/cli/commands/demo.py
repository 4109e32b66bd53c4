"""`demo`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from rerule.api.cli.screen import Screen
from rerule.api.cli.views.comparisons import show_comparison
from rerule.api.service import analysis
from rerule.api.service.archive import Archive
from rerule.api.service.examples import DISPUTE, EXAMPLES, record_examples


def demo(
    context: typer.Context,
    db: Annotated[
        str | None,
        typer.Option("--db", metavar="URL", help="Keep the examples here, not in a scratch file."),
    ] = None,
) -> None:
    """Store the example fights, and show a dispute under two versions."""
    db, screen = db or context.find_root().obj, Screen()
    scratch = Path(context.with_resource(TemporaryDirectory(prefix="rerule-"))) / "demo.db"
    archive = context.with_resource(Archive(db or scratch))
    fights = record_examples(archive)
    screen.line((f"Stored in {db or 'a scratch SQLite file'}", "bold"))
    rows = [[str(each.id)[:8], each.log.version.name, each.title] for each in fights.values()]
    screen.table(["id", "rules", "title"], rows)
    screen.heading("The dispute")
    screen.line(DISPUTE.story)
    screen.line()
    fight = fights[DISPUTE.file]
    show_comparison(screen, fight.title, analysis.compare(fight, DISPUTE.rules))
    screen.heading("Try next")
    screen.line(f"cd {EXAMPLES}", lead="  ")
    for command in (
        f"explain {DISPUTE.file} {DISPUTE.label}",
        f"replay {DISPUTE.file} --step",
        f"compare {DISPUTE.file} --each-option",
    ):
        screen.line(f"rerule {command}", lead="  ", hang=4)
