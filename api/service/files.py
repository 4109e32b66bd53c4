"""Finding, checking and updating `.fight` files."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from rerule.domain.errors import BadInput, Problem
from rerule.replays import check as checking
from rerule.replays.check import Failure
from rerule.replays.notation.reader import Script, is_roster, read, read_file
from rerule.replays.updating.edits import Edit, updated


@dataclass(frozen=True)
class Checked:
    file: str
    expectations: int = 0
    failures: tuple[Failure, ...] = ()
    problems: tuple[Problem, ...] = ()
    """Why it could not be read."""
    edits: tuple[Edit, ...] = ()


def fight_files(paths: Iterable[str | PathLike[str]]) -> list[Path]:
    """A folder stands for the fights under it. Rosters, which fights include, are passed over."""
    return files_under(paths, ".fight", is_roster)


def files_under(
    paths: Iterable[str | PathLike[str]],
    suffix: str,
    is_passed_over: Callable[[Path], bool] | None = None,
) -> list[Path]:
    found: list[Path] = []
    for path in map(Path, paths):
        if not is_folder(path):
            found.append(path)
            continue
        every = (e for e in sorted(path.rglob("*")) if e.suffix.lower() == suffix and e.is_file())
        wanted = [each for each in every if not (is_passed_over and is_passed_over(each))]
        if not wanted:
            raise BadInput(Problem(f"holds no {suffix} file", str(path)))
        found += wanted
    return found


def is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def check(*paths: str | PathLike[str]) -> Iterator[Checked]:
    """Run each file's `expect` lines."""
    yield from map(check_file, fight_files(paths))


def check_file(path: Path) -> Checked:
    try:
        return _checked(path, read_file(path))
    except BadInput as error:
        return Checked(str(path), problems=error.problems)


def update_file(path: Path) -> Checked:
    """Write its `expect` lines from today's results, and check what then stands."""
    from rerule.replays.updating.saved import SavedText

    def as_script(text: str) -> Script:
        return read(text, file=str(path), folder=path.parent)

    try:
        saved = SavedText.at(path)
        text, edits = updated(saved.text, as_script)
        checked = _checked(path, as_script(text), tuple(edits))
        if edits:
            saved.replace(text)
    except BadInput as error:
        return Checked(str(path), problems=error.at(str(path)).problems)
    return checked


def _checked(path: Path, script: Script, edits: tuple[Edit, ...] = ()) -> Checked:
    failures = tuple(checking.check(script))
    return Checked(str(path), len(script.expectations), failures, edits=edits)
