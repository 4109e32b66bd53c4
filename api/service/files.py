"""Finding and checking `.fight` files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from rerule.domain.errors import BadInput, Problem
from rerule.replays import check as checking
from rerule.replays.check import Failure
from rerule.replays.notation.reader import is_roster, read_file


@dataclass(frozen=True)
class Checked:
    file: str
    expectations: int = 0
    failures: tuple[Failure, ...] = ()
    problems: tuple[Problem, ...] = ()
    """Why it could not be read."""


def fight_files(paths: Iterable[str | PathLike[str]]) -> list[Path]:
    """A folder stands for the fights under it. Rosters, which fights include, are passed over."""
    found: list[Path] = []
    for path in map(Path, paths):
        if not is_folder(path):
            found.append(path)
            continue
        every = (each for each in sorted(path.rglob("*")) if each.suffix.lower() == ".fight")
        fights = [each for each in every if each.is_file() and not is_roster(each)]
        if not fights:
            raise BadInput(Problem("holds no .fight file", str(path)))
        found += fights
    return found


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def check(*paths: str | PathLike[str]) -> Iterator[Checked]:
    """Run each file's `expect` lines."""
    for path in fight_files(paths):
        try:
            script = read_file(path)
            yield Checked(str(path), len(script.expectations), tuple(checking.check(script)))
        except BadInput as error:
            yield Checked(str(path), problems=error.problems)
