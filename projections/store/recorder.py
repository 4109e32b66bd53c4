"""eventsourcing's recorder interface, on SQLAlchemy Core.

`eventsourcing-sqlalchemy` is not used: it holds SQLAlchemy below 2.1, and a fight's import key
must go into the same transaction as its events.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias
from uuid import UUID

from eventsourcing.persistence import (
    AggregateRecorder,
    ApplicationRecorder,
    Notification,
    StoredEvent,
    Subscription,
)
from sqlalchemy import Column, func, select

from rerule.domain.text.errors import StoreError
from rerule.projections.store.database import Database
from rerule.projections.store.direct import execute, execute_many, fetch
from rerule.projections.store.tables import EVENTS, HEADS, IMPORTS

Head: TypeAlias = tuple[int, str]
"""The position and hash at which a fight's last append left it."""

_HEAD = "SELECT position, hash FROM rerule_heads WHERE fight = ? ORDER BY position DESC LIMIT 1"
_ROWS = (
    "SELECT position, type, event FROM rerule_events"
    " WHERE fight = ? AND position <= ? ORDER BY position"
)
_INSERT = "INSERT INTO rerule_events (id, fight, position, type, event) VALUES (?, ?, ?, ?, ?)"
_FIGHTS_FROM = "SELECT id, fight FROM rerule_events WHERE id >= ?"
_LAST_ID = "SELECT max(id) FROM rerule_events"
_INSERT_HEAD = "INSERT INTO rerule_heads (fight, position, hash) VALUES (?, ?, ?)"
_INSERT_KEY = "INSERT INTO rerule_imports (key, fight) VALUES (?, ?)"
_IMPORTED_AS = "SELECT fight FROM rerule_imports WHERE key = ?"


class StreamRecorder(AggregateRecorder):
    """Reads one table of events. `stream` is its column that says whose each event is."""

    def __init__(self, database: Database, stream: Column[str]) -> None:
        self._database, self._stream = database, stream

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        query = (
            f"SELECT position, type, event FROM {self._stream.table.name}"
            f" WHERE {self._stream.name} = ?"
        )
        values: list[object] = [str(originator_id)]
        for words, value in (("AND position > ?", gt), ("AND position <= ?", lte)):
            if value is not None:
                query, values = f"{query} {words}", [*values, value]
        query += (
            " ORDER BY position" + " DESC" * desc + ("" if limit is None else f" LIMIT {limit:d}")
        )
        with self._database.reading() as connection:
            rows = fetch(connection, query, *values)
        return [StoredEvent(originator_id, at, kind, _as_bytes(event)) for at, kind, event in rows]


class Recorder(StreamRecorder, ApplicationRecorder):
    def __init__(self, database: Database) -> None:
        super().__init__(database, EVENTS.c.fight)

    def insert_events(
        self,
        stored_events: Sequence[StoredEvent],
        *,
        head: str | None = None,
        import_key: str | None = None,
        **kwargs: Any,
    ) -> Sequence[int]:
        """All of them, with the hash of the last and its fight's import key, or none of that.

        A key or a place that is taken: `IntegrityError`.
        """
        if not stored_events:
            return []
        names = {id: str(id) for id in {event.originator_id for event in stored_events}}
        last = stored_events[-1]
        with self._database.writing() as connection:
            if import_key:
                execute(connection, _INSERT_KEY, import_key, names[last.originator_id])
            if head:
                place = names[last.originator_id], last.originator_version
                execute(connection, _INSERT_HEAD, *place, head)
            first = (fetch(connection, _LAST_ID)[0][0] or 0) + 1
            rows = [
                (number, names[each.originator_id], each.originator_version, each.topic, each.state)
                for number, each in enumerate(stored_events, first)
            ]
            execute_many(connection, _INSERT, rows)
        return list(range(first, first + len(rows)))

    def through_head(self, fight: UUID) -> tuple[Head | None, list[tuple[int, str, bytes]]]:
        """Its head, and each event's position, type and bytes as far as that."""
        with self._database.reading() as connection:
            heads = fetch(connection, _HEAD, str(fight))
            rows = fetch(connection, _ROWS, str(fight), heads[0][0]) if heads else []
        return heads[0] if heads else None, rows

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        query = select(EVENTS).order_by(EVENTS.c.id).limit(limit)
        if start is not None:
            query = query.where(EVENTS.c.id >= start + (not inclusive_of_start))
        if stop is not None:
            query = query.where(EVENTS.c.id <= stop)
        if topics:
            query = query.where(EVENTS.c.type.in_(topics))
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        return [
            Notification(_id(r.fight), r.position, r.type, _as_bytes(r.event), r.id) for r in rows
        ]

    def max_notification_id(self) -> int | None:
        with self._database.reading() as connection:
            last: int | None = fetch(connection, _LAST_ID)[0][0]
        return last

    def moved_since(self, event: int | None) -> tuple[int | None, set[str] | None]:
        """The last event's id, and the fights with one after `event`. None for those if any may
        have: no event was given, or the database has been put back to a copy from before it."""
        rows = []
        if event is not None:
            with self._database.reading() as connection:
                rows = fetch(connection, _FIGHTS_FROM, event)
        if not rows:
            return self.max_notification_id(), None
        return max(id for id, _ in rows), {fight for id, fight in rows if id != event}

    def subscribe(
        self, gt: int | None = None, topics: Sequence[str] = ()
    ) -> Subscription[ApplicationRecorder]:
        raise NotImplementedError("there are no subscriptions: poll the notification log")

    def imported_as(self, import_key: str) -> UUID | None:
        with self._database.reading() as connection:
            found = fetch(connection, _IMPORTED_AS, import_key)
        return _id(found[0][0]) if found else None

    def head_of(self, fight: UUID | str) -> Head | None:
        with self._database.reading() as connection:
            heads = fetch(connection, _HEAD, str(fight))
        return heads[0] if heads else None

    def as_stored(self, fight: str) -> tuple[Head | None, Sequence[StoredEvent]]:
        """A fight's head and all its rows, read again if it is appended to in between."""
        while True:
            head, rows = self.head_of(fight), self.select_events(fight)
            if self.head_of(fight) == head:
                return head, rows

    def every_fight(self) -> list[str]:
        """Each id that any table of the history names, in the order first stored."""
        firsts = select(EVENTS.c.fight).group_by(EVENTS.c.fight).order_by(func.min(EVENTS.c.id))
        others = select(HEADS.c.fight).union(select(IMPORTS.c.fight))
        with self._database.reading() as connection:
            named = [*connection.scalars(firsts), *connection.scalars(others)]
        return list(dict.fromkeys(map(str, named)))

    def ids_starting(self, prefix: str, limit: int) -> list[UUID]:
        fight = HEADS.c.fight
        query = select(fight).where(fight.startswith(prefix, autoescape=True)).distinct()
        with self._database.reading() as connection:
            return [_id(each) for each in connection.scalars(query.limit(limit))]


def _id(value: object) -> UUID:
    try:
        return UUID(str(value))
    except ValueError:
        raise StoreError("the database is damaged: a row names no fight; run verify") from None


def _as_bytes(value: object) -> bytes:
    """SQLite lets a column hold any type, and an edit by hand may have left text there."""
    return value if isinstance(value, bytes) else str(value).encode()
