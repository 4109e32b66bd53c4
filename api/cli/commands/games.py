"""`rules` and `new`."""

from dataclasses import asdict
from typing import Annotated

import typer

from rerule.api import documents
from rerule.api.cli import arguments as a
from rerule.api.cli.screen import Screen
from rerule.api.cli.views import games as views
from rerule.api.service import games
from rerule.domain.errors import BadInput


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
    installed = games.installed()
    if not as_json:
        views.show_games(Screen(), installed)
        return
    listed = [
        {"name": name, "error": str(game)}
        if isinstance(game, BadInput)
        else {"name": name, "title": game.title, "versions": game.version_names}
        for name, game in installed.items()
    ]
    a.print_json({"games": listed})


def _differences(first: str, second: str, as_json: bool) -> None:
    one = games.version(first)
    other = games.version(second, one)
    found = games.differences(one, other)
    if as_json:
        both = [documents.version(one), documents.version(other)]
        a.print_json({"versions": both, "differences": found})
    else:
        views.show_differences(Screen(), one, other, found)


def _vocabulary(name: str, as_json: bool) -> None:
    words = games.vocabulary(games.game_of(name))
    if not as_json:
        views.show_vocabulary(Screen(), words)
        return
    a.print_json(
        {
            "name": words.game.name,
            "versions": words.game.version_names,
            "verbs": [asdict(each) for each in words.verbs],
            "keys": [asdict(each) for each in words.common_keys],
            "fields": {line: list(map(asdict, own)) for line, own in words.sheets.items()},
            "options": [asdict(each) for each in words.options],
        }
    )


def _version(written: str, as_json: bool) -> None:
    version = games.version(written)
    game = games.game_of(version.game)
    if as_json:
        cited = [documents.rule(each) for each in game.rules.values()]
        a.print_json(documents.version(version) | {"rules": cited})
    else:
        views.show_version(Screen(), game, version)


def new(
    game: Annotated[str, typer.Argument(metavar="GAME", help="As `rules` lists it.")],
    output: a.Output = None,
) -> None:
    """Write a commented starter fight, which runs as it is."""
    a.deliver(games.game_of(game).starter, output)
