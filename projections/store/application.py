"""The eventsourcing application: append to a fight's stream, and load it."""

import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple, cast
from uuid import UUID, uuid4

from eventsourcing.application import AggregateNotFoundError, Application, Repository
from eventsourcing.persistence import IntegrityError, Mapper
from eventsourcing.utils import Environment, EnvType

from rerule.domain.history import chain
from rerule.domain.history.events import Draft, Event, Opened
from rerule.domain.history.fight import Fight
from rerule.domain.history.fold import fold, fold_onto
from rerule.domain.history.store_errors import Overtaken
from rerule.domain.text.errors import BadInput, StoreError, quoted
from rerule.projections.store.database import Database
from rerule.projections.store.fight_cache import FightCache
from rerule.projections.store.mapping import EventMapper, WholeStreams
from rerule.projections.store.recorder import Recorder

_ID_PREFIX = re.compile(r"[0-9a-f]{4}[0-9a-f-]{0,32}")
WHOLE_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SALT_DIGITS = 32
_PAGE = 500


class Staged(NamedTuple):
    events: list[Event]
    fight: Fight
    """As it will be once they are stored."""


class FightStore(Application[UUID]):
    name = "rerule"
    recorder: Recorder

    def __init__(self, location: str, *, create: bool = True) -> None:
        self.database = Database(location, create=create)
        self._recent = FightCache()
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The library would read os.environ, where another program's settings may stand.
        return Environment(name, {})

    def construct_mapper(self) -> Mapper[UUID]:
        return EventMapper(chain.unseal)

    def construct_recorder(self) -> Recorder:
        return Recorder(self.database)

    def construct_repository(self) -> Repository[UUID]:
        return Repository(WholeStreams(self.mapper, self.recorder))

    def close(self) -> None:
        super().close()
        self.database.close()

    def open(self, drafts: Iterable[Draft], import_key: str | None = None) -> tuple[UUID, bool]:
        """Store a new fight, unless its import key is taken. Give its id, and whether it is new."""
        if import_key and (known := self.recorder.imported_as(import_key)):
            return known, False
        fight = uuid4()
        try:
            self._write(_sealed(drafts, fight, 0, chain.GENESIS), import_key)
        except IntegrityError as error:
            if import_key and (known := self.recorder.imported_as(import_key)):
                return known, False
            raise StoreError(
                f"the database cannot be used: it refuses the events ({error})"
            ) from None
        return fight, True

    def stage(self, fight: Fight, drafts: Iterable[Draft]) -> Staged:
        """Seal events to follow a fight as it was loaded. Nothing is stored yet."""
        events = _sealed(drafts, fight.id, fight.version, fight.head)
        return Staged(events, fold_onto(fight, events))

    def commit(self, events: Sequence[Event], import_key: str | None = None) -> None:
        """Store sealed events, and any import key that is not taken: all of it, or none."""
        fight = events[0].header.fight
        is_free = import_key and not self.recorder.imported_as(import_key)
        try:
            self._write(events, import_key if is_free else None)
        except IntegrityError:
            raise Overtaken(f"fight {fight} has changed meanwhile; try again") from None

    def _write(self, events: Sequence[Event], import_key: str | None) -> None:
        # `save` would test each event against a protocol, which takes longer than storing it.
        self.events.put(cast(Any, events), head=events[-1].hash, import_key=import_key)

    def load(self, fight: UUID) -> Fight:
        """The fight, with its whole hash chain checked."""
        try:
            loaded = self.repository.get(fight, projector_func=cast(Any, _project))
        except AggregateNotFoundError:
            raise self._not_found(str(fight)) from None
        except BadInput as error:
            raise _naming(fight, error) from None
        return cast(Fight, loaded)

    def recent(self, fight: UUID) -> Fight:
        """As `load`, but of a fight that was lately asked for, only the new events are read."""
        known = kept = self._recent.get(fight)
        head = self.recorder.head_of(fight)
        if known and head and head[0] > known.version:
            with suppress(BadInput):  # The whole load below will say what is wrong.
                known = fold_onto(known, self.stream(fight, head[0], known.version))
        if known is None or (known.version, known.head) != head:
            known = self.load(fight)
        if known is not kept:
            self.keep(known)
        return known

    def keep(self, fight: Fight, latest: Sequence[Event] = ()) -> None:
        """For `recent`, which holds it against the stored head before it trusts it. Its `latest`
        events are what its listeners are about to ask for."""
        self.database.once_committed(lambda: self._recent.put(fight, latest))

    def opened(self, fight: UUID) -> Opened | None:
        """A fight's first event, which says where it belongs. Nothing else of it is read."""
        if known := self._recent.get(fight):
            return known.opened
        try:
            first = next(self.stream(fight, 1), None)
        except BadInput as error:
            raise _naming(fight, error) from None
        return first.body if first and isinstance(first.body, Opened) else None

    def stream(self, fight: UUID, through: int, after: int = 0) -> Iterator[Event]:
        return cast(Iterator[Event], self.events.get(fight, gt=after, lte=through))

    def events_of(self, fight: Fight, after: int) -> list[Event]:
        """Those past a position. The fight may be from memory, so the rows are held against it."""
        if after >= fight.version:
            return []
        if len(latest := self._recent.latest_of(fight)) >= fight.version - after:
            return list(latest[after - fight.version :])
        events = list(self.stream(fight.id, fight.version, after))
        hashes = [*(each.previous for each in events[1:]), fight.head]
        if len(events) != fight.version - after or [each.hash for each in events] != hashes:
            self.load(fight.id)  # It names the fault, if it finds one.
            raise chain.BrokenHistory(
                f"fight {fight.id} has been altered since this server read it"
            )
        return events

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

    def find(self, prefix: str) -> UUID:
        """The fight whose id starts so. A whole id is taken as it is."""
        if WHOLE_ID.fullmatch(prefix.lower()):
            return UUID(prefix)
        is_prefix = _ID_PREFIX.fullmatch(prefix.lower())
        found = self.recorder.ids_starting(prefix.lower(), 2) if is_prefix else []
        if len(found) > 1:
            raise BadInput(f"several fights' ids start with {quoted(prefix)}: give more of it")
        if not found:
            raise self._not_found(prefix)
        return found[0]

    def _not_found(self, id: str) -> BadInput:
        return BadInput(f"no fight has the id {quoted(id)} in {self.database.name}")


def _project(_: None, events: Iterable[Event | chain.Rulings]) -> Fight | None:
    return fold(events)


def _naming(fight: UUID | str, error: BadInput) -> BadInput:
    if isinstance(error, StoreError):
        return error
    state = "has been altered" if isinstance(error, chain.BrokenHistory) else "cannot be opened"
    return type(error)(f"fight {fight} {state}: {error}")


def _sealed(drafts: Iterable[Draft], fight: UUID, last: int, head: str) -> list[Event]:
    time, events, every = datetime.now(UTC).isoformat(timespec="milliseconds"), [], list(drafts)
    salts = secrets.token_hex(len(every) * _SALT_DIGITS // 2)
    for place, draft in enumerate(every):
        salt = salts[place * _SALT_DIGITS : (place + 1) * _SALT_DIGITS]
        events.append(chain.seal(draft, fight, last + place + 1, head, salt, time))
        head = events[-1].hash
    return events
