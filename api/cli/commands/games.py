"""`rules` and `new`."""

from typing import Annotated

import typer

from rerule.api import documents
from rerule.api.cli import arguments as a
from rerule.api.cli.output import deliver, print_json
from rerule.api.cli.screen import Screen
from rerule.api.cli.views import games as views
from rerule.api.service import games


def rules(
    first: Annotated[
        str | None,
        typer.Argument(metavar="[GAME|VERSION]", help="A game's verbs, or a version's rules."),
    ] = None,
    second: Annotated[
        str | None, typer.Argument(metavar="[VERSION]", help="How this one differs from it.")
    ] = None,
    as_json: a.AsJson = False,
) -> None:
    """Show games, verbs, versions, and how two versions differ."""
    if first is None:
        _games(as_json)
    elif second is not None:
        _differences(first, second, as_json)
    elif games.is_game(first):
        _vocabulary(first, as_json)
    else:
        _version(first, as_json)


def _games(as_json: bool) -> None:
    if as_json:
        print_json(documents.games(games.installed()))
    else:
        views.show_games(Screen(), games.installed())


def _differences(first: str, second: str, as_json: bool) -> None:
    one = games.version(first)
    other = games.version(second, one)
    found = games.differences(one, other)
    if as_json:
        print_json(documents.version_differences(one, other, found))
    else:
        views.show_differences(Screen(), one, other, found)


def _vocabulary(name: str, as_json: bool) -> None:
    words = games.vocabulary(games.game_of(name))
    if as_json:
        print_json(documents.vocabulary(words))
    else:
        views.show_vocabulary(Screen(), words)


def _version(written: str, as_json: bool) -> None:
    version = games.version(written)
    game = games.game_of(version.game)
    if as_json:
        print_json(documents.rulebook(game, version))
    else:
        views.show_version(Screen(), game, version)


def new(
    game: Annotated[str, typer.Argument(metavar="GAME", help="As `rules` lists it.")],
    output: a.Output = None,
) -> None:
    """Write a commented starter fight, which runs as it is."""
    deliver(games.game_of(game).starter, output)
