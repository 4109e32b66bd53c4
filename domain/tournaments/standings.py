"""Points, tie-breaks and ranks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rerule.domain.tournaments.bouts import Bout
from rerule.domain.tournaments.history import History
from rerule.domain.tournaments.names import name_key
from rerule.domain.tournaments.results import Kind

POINTS = {"won": 3, "drawn": 1, "lost": 0, "open": 0}


@dataclass(frozen=True)
class Standing:
    rank: int
    entrant: str
    points: int
    won: int
    drawn: int
    lost: int
    open: int
    """Fights that are unfinished or undecided."""


def standings(history: History, bouts: Iterable[Bout]) -> tuple[Standing, ...]:
    """By points, then points won against those level on points, then wins. Ties share a rank."""
    names = {name_key(each.name): each.name for each in history.entrants}
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    earned: list[tuple[str, int, set[str]]] = []
    for bout in (each for each in bouts if each.result.kind is not Kind.VOID):
        everyone = {name_key(name) for side in bout.entrants.values() for name in side}
        for side, entrants in bout.entrants.items():
            fate, opponents = _fate(bout, side), everyone - set(map(name_key, entrants))
            for name in entrants:
                names.setdefault(key := name_key(name), name)
                tallies[key][fate] += 1
                earned.append((key, POINTS[fate], opponents))
    points = {key: sum(POINTS[fate] * n for fate, n in tallies[key].items()) for key in names}
    against_equals: Counter[str] = Counter()
    for key, gain, opponents in earned:
        if any(points[other] == points[key] for other in opponents):
            against_equals[key] += gain

    def merit(key: str) -> tuple[int, int, int]:
        return -points[key], -against_equals[key], -tallies[key]["won"]

    rows, ranks = [], dict[tuple[int, int, int], int]()
    for place, key in enumerate(sorted(names, key=lambda key: (merit(key), key)), 1):
        counts = {fate: tallies[key][fate] for fate in POINTS}
        rows.append(
            Standing(ranks.setdefault(merit(key), place), names[key], points[key], **counts)
        )
    return tuple(rows)


def _fate(bout: Bout, side: str) -> str:
    if not bout.result.is_scored:
        return "open"
    if side.casefold() not in map(str.casefold, bout.result.sides):
        return "lost"
    return "won" if bout.result.kind is Kind.WIN else "drawn"
