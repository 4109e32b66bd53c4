"""The `Fight` aggregate: one stream of events, folded. No rule runs here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from uuid import UUID

from msgspec import structs

from rerule.domain.chain import GENESIS, BrokenHistory
from rerule.domain.dice import Dice
from rerule.domain.disputes import Claim, Decision, Dispute
from rerule.domain.entries import Amend, Declaration, Entry, Roll
from rerule.domain.errors import BadInput
from rerule.domain.events import Consequences, Event, Opened, Origin, RevisionBegan
from rerule.domain.log import Log
from rerule.domain.rulings import Ruling


@dataclass(frozen=True)
class Revision:
    """One set of rulings on the whole fight. A correction makes a new one, and keeps the old."""

    number: int
    release: str
    time: str
    log: Log
    """The entries that it knew."""
    rulings: tuple[Ruling, ...]


@dataclass(frozen=True)
class Fight:
    id: UUID
    version: int
    """The position of its last event, which the next append must follow."""
    head: str
    """The hash of its last event, and so of all its history."""
    opened: Opened
    revisions: tuple[Revision, ...]
    disputes: tuple[Dispute, ...]
    origins: Mapping[int, tuple[Origin, ...]]
    """By step: of each pair of brackets on its line."""

    @property
    def log(self) -> Log:
        return self.revisions[-1].log

    def revision(self, number: int | None = None) -> Revision:
        """Without a number, the latest."""
        if number is not None and not 1 <= number <= len(self.revisions):
            last = len(self.revisions)
            raise BadInput(f"there is no revision {number}: this fight has 1 to {last}")
        return self.revisions[-1 if number is None else number - 1]

    def dispute(self, number: int) -> Dispute:
        if not 1 <= number <= len(self.disputes):
            raise BadInput(f"there is no dispute {number}: this fight has {len(self.disputes)}")
        return self.disputes[number - 1]


def fold(events: Iterable[Event]) -> Fight | None:
    """Rebuild a fight, checking that no event is missing, moved or taken from another stream."""
    folding: _Folding | None = None
    for position, event in enumerate(events, 1):
        if event.header.position != position:
            raise BrokenHistory(f"event {position} is missing")
        if event.previous != (folding.head if folding else GENESIS):
            raise BrokenHistory(f"event {position} does not follow from the one before it")
        if folding:
            folding.take(event)
        elif isinstance(event.body, Opened):
            header, opened = event.header, event.body
            folding = _Folding(header.fight, 1, event.hash, opened, opened.release, header.time)
        else:
            raise BrokenHistory("event 1 does not open a fight")
    return folding.fight() if folding else None


def fold_onto(fight: Fight, events: Iterable[Event]) -> Fight:
    """The fight after events that were sealed to follow it."""
    *earlier, last = fight.revisions
    folding = _Folding(fight.id, fight.version, fight.head, fight.opened, last.release, last.time)
    folding.entries, folding.rulings = list(last.log.entries), list(last.rulings)
    folding.revisions, folding.disputes = earlier, list(fight.disputes)
    folding.origins = dict(fight.origins)
    for event in events:
        folding.take(event)
    return folding.fight()


@dataclass
class _Folding:
    id: UUID
    version: int
    head: str
    opened: Opened
    release: str
    time: str
    entries: list[Entry] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    revisions: list[Revision] = field(default_factory=list)
    disputes: list[Dispute] = field(default_factory=list)
    origins: dict[int, tuple[Origin, ...]] = field(default_factory=dict)

    def take(self, event: Event) -> None:
        """An export may come from anyone, so each event must also make sense where it stands."""
        body, time = event.body, event.header.time
        self.version, self.head = event.header.position, event.hash
        steps, entry = range(1, len(self.entries) + 1), self.entries[-1] if self.entries else None
        match body:
            case Ruling() if body.step in steps and body.exchange in steps:
                self.rulings.append(body)
            case Entry() if body.step == len(steps) + 1 and body.held is None:
                self.entries.append(body)
            case Dice() if isinstance(entry, Declaration | Roll | Amend):
                self.entries[-1] = structs.replace(entry, rolls=(*entry.rolls, body))
                self.origins[entry.step] = (*self.origins.get(entry.step, ()), event.header.origin)
            case Consequences():
                pass
            case RevisionBegan() if body.cause in steps[1:]:
                self.revisions.append(self._revision(body.cause - 1))
                self.rulings = [each for each in self.rulings if each.exchange < body.from_step]
                self.release, self.time = body.release, time
            case Claim() if body.number == len(self.disputes) + 1 and body.step in steps:
                self.disputes.append(Dispute(body, time, len(self.revisions) + 1))
            case Decision() if self._is_open(body.number) and set(body.corrections) <= set(steps):
                dispute = self.disputes[body.number - 1]
                self.disputes[body.number - 1] = replace(dispute, decision=body, decided_at=time)
            case _:
                raise BrokenHistory(f"event {event.header.position} is out of place")

    def _is_open(self, number: int) -> bool:
        return 1 <= number <= len(self.disputes) and self.disputes[number - 1].decision is None

    def _revision(self, steps: int) -> Revision:
        log = Log(tuple(self.entries[:steps]))
        return Revision(len(self.revisions) + 1, self.release, self.time, log, tuple(self.rulings))

    def fight(self) -> Fight:
        return Fight(
            id=self.id,
            version=self.version,
            head=self.head,
            opened=self.opened,
            revisions=(*self.revisions, self._revision(len(self.entries))),
            disputes=tuple(self.disputes),
            origins=self.origins,
        )
