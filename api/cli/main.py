"""The commands."""

import gc
import os
import sys
from collections.abc import Iterable, Sequence
from pkgutil import resolve_name
from typing import Annotated

import typer

from rerule.api.cli import arguments
from rerule.api.cli.exits import reporting_errors
from rerule.api.cli.screen import Screen
from rerule.api.cli.usage import Commands
from rerule.replays.recording.release import release


def _print_release(is_asked: bool) -> None:
    if is_asked:
        Screen().line(f"rerule {release()}")
        raise typer.Exit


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


OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""At Python's own threshold, a server spends a quarter of its start on collecting garbage."""

COMMANDS = {
    "demo": "demo.demo",
    "new": "games.new",
    "rules": "games.rules",
    "ask": "asking.ask",
    "check": "checks.check",
    "shrink": "checks.shrink",
    "record": "fights.record",
    "import": "chat_logs.import_log",
    "list": "fights.list_fights",
    "log": "fights.log",
    "export": "fights.export",
    "replay": "replays.replay",
    "compare": "comparisons.compare",
    "what-if": "comparisons.what_if",
    "audit": "questions.audit",
    "explain": "questions.explain",
    "odds": "questions.odds",
    "dice": "fairness.dice",
    "void": "corrections.void",
    "amend": "corrections.amend",
    "dispute": "disputes.dispute",
    "decide": "disputes.decide",
    "disputes": "disputes.list_disputes",
    "precedents": "disputes.precedents",
    "report": "disputes.report",
    "seal": "proofs.seal",
    "verify": "proofs.verify",
    "load": "proofs.load",
    "regress": "regressions.regress",
    "tournament": "tournaments.app",
    "serve": "server.serve",
    "register-discord": "discord.register",
    "rebuild": "server.rebuild",
    "copy": "server.copy",
}
"""Where each is, under `commands`. Only the one that is run is imported."""


def make_app(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        cls=Commands,
        callback=_options,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        command = resolve_name(f"rerule.api.cli.commands.{COMMANDS[name]}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(arguments.expanded(command))
    return app


def _with_draft_valued(words: list[str]) -> list[str]:
    """`import --draft` may name no game, and Typer has no option whose value may be left out."""
    if "import" not in words or "--draft" not in words:
        return words
    start, after = words.index("import") + 1, words.index("--draft") + 1
    rest = words[after:]
    is_its_file = after == start + 1 and (len(rest) < 2 or rest[1].startswith("-"))
    if not rest or rest[0].startswith("-") or (is_its_file and os.path.lexists(rest[0])):
        return [*words[:after], "", *rest]
    return words


def main(argv: Sequence[str] | None = None) -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    words = _with_draft_valued(list(sys.argv[1:] if argv is None else argv))
    with reporting_errors():
        make_app([word for word in words[:1] if word in COMMANDS] or COMMANDS)(
            words, prog_name="rerule"
        )
