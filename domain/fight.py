"""The `Fight` aggregate: one stream of events, folded. No rule runs here."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from uuid import UUID

from msgspec import structs

from rerule.domain.chain import GENESIS, BrokenHistory
from rerule.domain.dice import Dice
from rerule.domain.disputes import Claim, Decision, Dispute
from rerule.domain.entries import Amend, Declaration, Entry, Roll
from rerule.domain.errors import BadInput
from rerule.domain.events import Event, Opened, RevisionBegan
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
        if event.previous != (folding.last.hash if folding else GENESIS):
            raise BrokenHistory(f"event {position} does not follow from the one before it")
        if folding:
            folding.take(event)
        elif isinstance(event.body, Opened):
            folding = _Folding(event, event.body, event.body.release, event.header.time)
        else:
            raise BrokenHistory("event 1 does not open a fight")
    return folding.fight() if folding else None


@dataclass
class _Folding:
    last: Event
    opened: Opened
    release: str
    time: str
    entries: list[Entry] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    revisions: list[Revision] = field(default_factory=list)
    disputes: list[Dispute] = field(default_factory=list)

    def take(self, event: Event) -> None:
        self.last, body, time = event, event.body, event.header.time
        match body:
            case Ruling():
                self.rulings.append(body)
            case Entry():
                self.entries.append(body)
            case Dice() if isinstance(entry := self.entries[-1], Declaration | Roll | Amend):
                self.entries[-1] = structs.replace(entry, rolls=(*entry.rolls, body))
            case RevisionBegan():
                self.revisions.append(self._revision(body.cause - 1))
                self.rulings = [each for each in self.rulings if each.exchange < body.from_step]
                self.release, self.time = body.release, time
            case Claim():
                self.disputes.append(Dispute(body, time, len(self.revisions) + 1))
            case Decision():
                dispute = self.disputes[body.number - 1]
                self.disputes[body.number - 1] = replace(dispute, decision=body, decided_at=time)
            case _:
                raise BrokenHistory(f"event {event.header.position} is out of place")

    def _revision(self, steps: int) -> Revision:
        log = Log(tuple(self.entries[:steps]))
        return Revision(len(self.revisions) + 1, self.release, self.time, log, tuple(self.rulings))

    def fight(self) -> Fight:
        header, revisions = self.last.header, (*self.revisions, self._revision(len(self.entries)))
        disputes = tuple(self.disputes)
        return Fight(
            header.fight, header.position, self.last.hash, self.opened, revisions, disputes
        )
