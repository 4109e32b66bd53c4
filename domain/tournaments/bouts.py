"""A fight as its tournament sees it: who played which side, and whether and how it counts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rerule.domain.tournaments import results
from rerule.domain.tournaments.endings import Ending, Side
from rerule.domain.tournaments.history import History
from rerule.domain.tournaments.results import Kind, Result


@dataclass(frozen=True)
class Member:
    """What a fight's first event says. With no `game`, that event cannot be read."""

    id: str
    title: str | None = None
    game: str | None = None
    version: str | None = None
    campaign: str | None = None
    parent: str | None = None


@dataclass(frozen=True)
class Bar:
    """Why a fight cannot count, whatever is declared."""

    kind: str
    text: str


@dataclass(frozen=True)
class Bout:
    member: Member
    ending: Ending | None
    """None if the fight does not open."""
    entrants: Mapping[str, tuple[str, ...]]
    """By side."""
    result: Result
    bar: Bar | None = None

    @property
    def id(self) -> str:
        return self.member.id

    @property
    def title(self) -> str:
        return self.member.title or "Untitled fight"


def bout_of(history: History, member: Member, ending: Ending | str) -> Bout:
    """In place of its ending, a fight that does not open has the reason."""
    if isinstance(ending, str):
        unplaced = "; it is not known which tournament it is in" * (member.game is None)
        broken = Bar("broken-chain", ending + unplaced)
        return Bout(member, None, {}, Result(Kind.VOID, reason=broken.text), broken)
    entrants = {side.name: _entrants_of(history, member.id, side) for side in ending.sides}
    if bar := next(_bars(history, member, entrants), None):
        return Bout(member, ending, entrants, Result(Kind.VOID, reason=bar.text), bar)
    result = results.as_played(ending, history.declared.get(member.id))
    return Bout(member, ending, entrants, result)


def _bars(
    history: History, member: Member, entrants: Mapping[str, tuple[str, ...]]
) -> Iterator[Bar]:
    created = history.created
    if member.parent:
        yield Bar("fork", f"it is a fork of {member.parent}")
    if created.campaign and member.campaign not in (None, created.campaign):
        yield Bar("campaign", f"it is in another campaign, {member.campaign}")
    if member.game != created.version.game:
        yield Bar("version", f"it is of another game, {member.game}")
    if len(entrants) < 2:
        yield Bar("sides", "it has fewer than two sides")
    everyone = [name for names in entrants.values() for name in names]
    for name in everyone:
        if everyone.count(name) > 1:
            yield Bar("sides", f"{name} plays on more than one side")


def _entrants_of(history: History, fight: str, side: Side) -> tuple[str, ...]:
    """Until somebody is entered, each side stands for itself."""
    if not history.entrants:
        return (side.name,)
    each = (history.claimants(fight, side.name, combatant) for combatant in side.combatants)
    return tuple(dict.fromkeys(name for names in each for name in names))
