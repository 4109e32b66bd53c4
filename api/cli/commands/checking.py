"""`check`."""

import typer

from rerule.api.cli import arguments as a
from rerule.api.cli.screen import Screen
from rerule.api.cli.views.checks import show_checked, show_tally
from rerule.api.service import files


def check(paths: a.Paths, as_json: a.AsJson = False) -> None:
    """Test the `expect` lines of fight files."""
    screen, results = Screen(), []
    for checked in files.check(*paths):
        results.append(checked)
        if not as_json:
            show_checked(screen, checked)
    if as_json:
        a.print_json({"files": [_document(each) for each in results]})
    else:
        show_tally(screen, results)
    if any(each.problems for each in results):
        raise typer.Exit(a.BAD_INPUT)
    if any(each.failures for each in results):
        raise typer.Exit(a.FAILED)


def _document(checked: files.Checked) -> dict[str, object]:
    return {
        "file": checked.file,
        "expectations": checked.expectations,
        "failures": [vars(each) for each in checked.failures],
        "problems": [
            {"file": each.file, "line": each.line, "cause": each.cause, "nearest": each.nearest}
            for each in checked.problems
        ],
    }
