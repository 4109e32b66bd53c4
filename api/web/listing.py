"""The list of fights, where one is also recorded or started."""

from rerule.api.service import games
from rerule.api.service.hosting.callers import Caller
from rerule.api.web.rendering import render

_PAGE = 30


def page(
    caller: Caller,
    after: int | None,
    search: str | None,
    game: str | None,
    findings: bool,
    disputes: bool,
) -> str:
    found = caller.queries(after, _PAGE).fights(
        game=game or None,
        search=search,
        has_findings=findings or None,
        has_open_disputes=disputes or None,
    )
    asked = {"search": search, "game": game, "findings": findings, "disputes": disputes}
    return render(
        "fights",
        grant=caller.grant,
        found=found,
        asked={name: value for name, value in asked.items() if value},
        games=games.usable(),
        may_record=caller.may_record,
    )
