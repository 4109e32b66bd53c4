"""A fight's result: the last side standing, or what was declared."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rerule.domain.tournaments.endings import Ending
from rerule.domain.tournaments.events import Call, Declared


class Kind(StrEnum):
    WIN = "win"
    DRAW = "draw"
    UNFINISHED = "unfinished"
    UNDECIDED = "undecided"
    """Only in a replay: the log cannot say how it would have ended."""
    VOID = "void"


@dataclass(frozen=True)
class Result:
    kind: Kind
    sides: tuple[str, ...] = ()
    """The winner, or those that drew. Every other side lost."""
    is_declared: bool = False
    """It rests on somebody's word, and not on who is standing."""
    reason: str | None = None

    @property
    def is_scored(self) -> bool:
        return self.kind in (Kind.WIN, Kind.DRAW)

    def is_like(self, other: "Result") -> bool:
        mine, theirs = ({side.casefold() for side in each.sides} for each in (self, other))
        return (self.kind, mine) == (other.kind, theirs)


def by_standing(ending: Ending) -> Result:
    """If all have fallen, it is a draw."""
    standing = ending.sides_standing
    if len(standing) > 1 or len(ending.sides) < 2:
        return Result(Kind.UNFINISHED)
    if standing:
        return Result(Kind.WIN, standing)
    return Result(Kind.DRAW, tuple(side.name for side in ending.sides))


def as_played(ending: Ending, declared: Declared | None) -> Result:
    """The tournament's declaration, else the fight's `end` line, else who is standing."""
    natural, stated = by_standing(ending), _stated(ending, declared)
    # An `end` line that only says who is left standing is a report, and no decision.
    is_report = declared is None and stated is not None and stated.is_like(natural)
    return natural if stated is None or is_report else stated


def _stated(ending: Ending, declared: Declared | None) -> Result | None:
    if declared:
        everyone = tuple(side.name for side in ending.sides)
        sides = {Call.WIN: (str(declared.winner),), Call.DRAW: everyone}.get(declared.result, ())
        return Result(Kind(declared.result), sides, True, declared.reason)
    if ending.end and ending.end.winner:
        return Result(Kind.WIN, (ending.end.winner,), True, ending.end.reason)
    if ending.end and len(ending.sides_standing) > 1:
        return Result(Kind.DRAW, ending.sides_standing, True, ending.end.reason)
    return None


def replayed(result: Result, played: Ending, run: Ending, lack: str | None) -> Result:
    """What a run makes of a `result` as played. `lack` is the dice for want of which it stopped.

    Nobody can say what the GM would have declared of another fight, or what a survivor would
    have gone on to do.
    """
    if result.kind is Kind.VOID:
        return result
    natural = by_standing(run)
    if lack:
        is_open = result.kind is Kind.UNFINISHED
        return replace(result, reason=lack) if is_open else Result(Kind.UNDECIDED, reason=lack)
    if result.is_declared:
        if run.standing == played.standing:
            return result
        if natural.is_like(result):
            return natural
        why = "the result was declared, and others are now standing at the end"
        return Result(Kind.UNDECIDED, reason=why)
    if natural.is_scored or result.kind is Kind.UNFINISHED:
        return natural
    survivors = ", ".join(sorted(run.standing - played.standing)) or "another side"
    why = f"{survivors} would still be up, and the log holds no more of the fight"
    return Result(Kind.UNDECIDED, reason=why)
