"""The eventsourcing application: append to a fight's stream, and load it."""

import re
import secrets
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, cast
from uuid import UUID, uuid4

from eventsourcing.application import AggregateNotFoundError, Application
from eventsourcing.persistence import IntegrityError, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from rerule.domain import chain
from rerule.domain.errors import BadInput, quoted
from rerule.domain.events import Draft, Event
from rerule.domain.fight import Fight, fold
from rerule.projections.store.database import Database
from rerule.projections.store.recorder import Recorder

ID_PREFIX = re.compile(r"[0-9a-f]{4}[0-9a-f-]{0,32}")

_SALT_BYTES = 16
_PAGE = 500


class Conflict(BadInput):
    """Somebody else appended to a fight after it was loaded."""


class _EventMapper(Mapper[UUID]):
    def __init__(self) -> None:
        """Events carry their own bytes, so there is no transcoder."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        header = domain_event.header
        return StoredEvent(header.fight, header.position, header.type, domain_event.stored)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        row = (stored_event.originator_id, stored_event.originator_version, stored_event.topic)
        try:
            event = chain.unseal(stored_event.state)
            if row != (event.header.fight, event.header.position, event.header.type):
                raise chain.BrokenHistory("it was written for another place")
        except BadInput as error:
            raise type(error)(f"event {stored_event.originator_version}: {error}") from None
        return event


class FightStore(Application[UUID]):
    name = "rerule"
    recorder: Recorder

    def __init__(self, location: str, *, create: bool = True) -> None:
        self.database = Database(location, create=create)
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library would read os.environ, where another program's settings may stand.
        return Environment(name, {})

    def construct_mapper(self) -> Mapper[UUID]:
        return _EventMapper()

    def construct_recorder(self) -> Recorder:
        return Recorder(self.database)

    def close(self) -> None:
        super().close()
        self.database.close()

    def open(self, drafts: Iterable[Draft], import_key: str | None = None) -> tuple[UUID, bool]:
        """Store a new fight, unless its import key is taken. Give its id, and whether it is new."""
        if import_key and (known := self.recorder.imported_as(import_key)):
            return known, False
        fight = uuid4()
        try:
            self.save(*_sealed(drafts, fight, 0, chain.GENESIS), import_key=import_key)
        except IntegrityError:
            if import_key and (known := self.recorder.imported_as(import_key)):
                return known, False
            raise
        return fight, True

    def append(self, fight: Fight, drafts: Iterable[Draft]) -> Fight:
        """Add events to a fight as it was loaded, all or none, and give the fight after them."""
        try:
            self.save(*_sealed(drafts, fight.id, fight.version, fight.head))
        except IntegrityError:
            raise Conflict(f"fight {fight.id} has changed meanwhile; try again") from None
        return self.load(fight.id)

    def load(self, fight: UUID) -> Fight:
        """The fight, with its whole hash chain checked."""
        try:
            loaded = self.repository.get(fight, projector_func=cast(Any, _project))
        except AggregateNotFoundError:
            raise BadInput(f"no fight is stored under the id {fight}") from None
        except BadInput as error:
            raise _naming(fight, error) from None
        return cast(Fight, loaded)

    def stream(self, fight: UUID, through: int) -> Iterator[Event]:
        return cast(Iterator[Event], self.events.get(fight, lte=through))

    def of_type(self, *types: str) -> Iterator[Event]:
        """Every fight's events of these types, oldest first."""
        last: int | None = None
        while page := self.recorder.select_notifications(
            last, _PAGE, topics=types, inclusive_of_start=False
        ):
            for notification in page:
                try:
                    yield cast(Event, self.mapper.to_domain_event(notification))
                except BadInput as error:
                    raise _naming(notification.originator_id, error) from None
            last = page[-1].id

    def find(self, prefix: str) -> UUID | None:
        """The fight whose id starts so."""
        if not ID_PREFIX.fullmatch(prefix.lower()):
            return None
        found = self.recorder.ids_starting(prefix.lower(), 2)
        if len(found) > 1:
            raise BadInput(f"several fights' ids start with {quoted(prefix)}: give more of it")
        return found[0] if found else None


def _project(_: None, events: Iterable[Event]) -> Fight | None:
    return fold(events)


def _naming(fight: UUID | str, error: BadInput) -> BadInput:
    state = "has been altered" if isinstance(error, chain.BrokenHistory) else "cannot be opened"
    return type(error)(f"fight {fight} {state}: {error}")


def _sealed(drafts: Iterable[Draft], fight: UUID, last: int, head: str) -> Iterator[Any]:
    time = datetime.now(UTC).isoformat(timespec="milliseconds")
    for position, draft in enumerate(drafts, last + 1):
        event = chain.seal(draft, fight, position, head, secrets.token_hex(_SALT_BYTES), time)
        head = event.hash
        yield event
