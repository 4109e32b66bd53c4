"""Problems with input, and the results of `check`."""

from collections.abc import Iterable, Sequence

from rerule.api.cli.screen import Screen
from rerule.api.service.files import Checked
from rerule.domain.errors import Problem
from rerule.domain.values import counted


def show_problems(problems: Iterable[Problem]) -> None:
    screen = Screen(stderr=True)
    for problem in problems:
        screen.line(str(problem), lead=("error: ", "bold red"))


def show_checked(screen: Screen, checked: Checked) -> None:
    show_problems(checked.problems)
    for failure in checked.failures:
        place = checked.file if failure.line is None else f"{checked.file}:{failure.line}"
        under = (f" (under {failure.version})", "dim")
        screen.line(f"{place}: {failure.cause}", under, lead=("FAIL ", "bold red"))


def show_tally(screen: Screen, results: Sequence[Checked]) -> None:
    unread = sum(bool(each.problems) for each in results)
    failed = sum(bool(each.failures) for each in results)
    checks = counted(sum(each.expectations for each in results), "expectation")
    parts = [f"{len(results) - unread - failed} passed"]
    parts += [f"{failed} failed"] * bool(failed) + [f"{unread} unreadable"] * bool(unread)
    style = "red" if unread or failed else "green"
    screen.line(f"{counted(len(results), 'file')}, {checks}: ", (", ".join(parts), style))
