"""Bad input: what is wrong, where, and the nearest valid word."""

from collections.abc import Iterable
from difflib import get_close_matches
from heapq import nlargest

from msgspec import Struct, structs

_LONGEST_QUOTE = 60
_MOST_CHOICES_LISTED = 12
_MOST_CHOICES_WEIGHED = 40


class Problem(Struct, frozen=True):
    """One thing wrong with the input."""

    cause: str
    file: str | None = None
    line: int | None = None
    nearest: str | None = None

    def __str__(self) -> str:
        if self.file is None:
            place = "" if self.line is None else f"line {self.line}: "
        else:
            place = f"{self.file}: " if self.line is None else f"{self.file}:{self.line}: "
        hint = f"; did you mean {quoted(self.nearest)}?" if self.nearest else ""
        return f"{place}{self.cause}{hint}"


class BadInput(Exception):
    """Input that cannot be used. It carries every problem that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = tuple(Problem(p) if isinstance(p, str) else p for p in problems)
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def at(self, file: str | None = None, line: int | None = None) -> "BadInput":
        """The same problems, placed here unless they already name a file."""
        return BadInput(
            *(
                p if p.file else structs.replace(p, file=file, line=p.line or line)
                for p in self.problems
            )
        )

    def about(self, subject: str) -> "BadInput":
        """The same problems, with what was being read put before each cause."""
        return BadInput(
            *(
                p if p.file else structs.replace(p, cause=f"{subject}: {p.cause}")
                for p in self.problems
            )
        )


class StoreError(BadInput):
    """The database cannot be used: it is unreachable, damaged, locked, full or read-only."""


class Conflict(BadInput):
    """The fight is no longer as the writer saw it."""


def quoted(word: str) -> str:
    """A user's word as a message shows it."""
    return f'"{word}"' if len(word) <= _LONGEST_QUOTE else f'"{word[:_LONGEST_QUOTE]}…"'


def _likeliest(typed: str, choices: list[str]) -> list[str]:
    """difflib is slow, so of many choices it gets those that share most pairs of letters."""
    if len(choices) <= _MOST_CHOICES_WEIGHED:
        return choices
    pairs = {typed[at : at + 2] for at in range(len(typed) - 1)}
    return nlargest(
        _MOST_CHOICES_WEIGHED // 4, choices, lambda c: (sum(map(c.__contains__, pairs)), -len(c))
    )


def unknown(what: str, word: str, choices: Iterable[str]) -> BadInput:
    """The error for a word that is none of `choices`."""
    by_key = {choice.casefold(): choice for choice in choices}
    typed = word.casefold()[:_LONGEST_QUOTE]
    cause = f"unknown {what} {quoted(word)}"
    likely = _likeliest(typed, list(by_key))
    close = get_close_matches(typed, likely, n=1, cutoff=0.6)
    if not close and by_key:
        if len(by_key) <= _MOST_CHOICES_LISTED:
            cause += f" (known: {', '.join(by_key.values())})"
        close = get_close_matches(typed, likely, n=1, cutoff=0.3)
    return BadInput(Problem(cause, nearest=by_key[close[0]] if close else None))
