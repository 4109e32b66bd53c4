"""The commands."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from rerule.api.cli import arguments
from rerule.api.cli.commands import (
    checking,
    correcting,
    demo,
    disputing,
    games,
    importing,
    proving,
    questioning,
    regressing,
    replaying,
    serving,
    storing,
    tournaments,
)
from rerule.api.cli.exits import reporting_errors
from rerule.api.cli.screen import Screen
from rerule.api.cli.usage import Commands
from rerule.replays.release import release

app = typer.Typer(
    cls=Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_release(is_asked: bool) -> None:
    if is_asked:
        Screen().line(f"rerule {release()}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    db: arguments.Db = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_release, help="Print the release.")
    ] = False,
) -> None:
    """Record a tabletop RPG fight, audit its rulings, and replay it under other rules.

    Exit status: 0 done, 1 a check failed, 2 bad input.
    """
    context.obj = db


_COMMANDS: dict[str, Callable[..., None]] = {
    "demo": demo.demo,
    "new": games.new,
    "rules": games.rules,
    "check": checking.check,
    "shrink": checking.shrink,
    "record": storing.record,
    "import": importing.import_log,
    "list": storing.list_fights,
    "log": storing.log,
    "export": storing.export,
    "replay": replaying.replay,
    "compare": replaying.compare,
    "what-if": replaying.what_if,
    "audit": questioning.audit,
    "explain": questioning.explain,
    "odds": questioning.odds,
    "void": correcting.void,
    "amend": correcting.amend,
    "dispute": disputing.dispute,
    "decide": disputing.decide,
    "disputes": disputing.disputes,
    "precedents": disputing.precedents,
    "report": disputing.report,
    "seal": proving.seal,
    "verify": proving.verify,
    "load": proving.load,
    "regress": regressing.regress,
    "serve": serving.serve,
    "rebuild": serving.rebuild,
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)
app.add_typer(tournaments.app, name="tournament")


def main(argv: Sequence[str] | None = None) -> None:
    with reporting_errors():
        app(argv, prog_name="rerule")
