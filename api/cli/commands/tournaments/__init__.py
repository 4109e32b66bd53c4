"""`tournament`, and the commands under it."""

from collections.abc import Callable

import typer

from rerule.api.cli.commands.tournaments import organizing, reviewing

app = typer.Typer(no_args_is_help=True, help="Run a tournament, and replay it under other rules.")

_COMMANDS: dict[str, Callable[..., None]] = {
    "create": organizing.create,
    "add": organizing.add,
    "enter": organizing.enter,
    "withdraw": organizing.withdraw,
    "declare": organizing.declare,
    "list": reviewing.list_tournaments,
    "standings": reviewing.standings,
    "log": reviewing.log,
    "exceptions": reviewing.exceptions,
    "replay": reviewing.replay,
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)
