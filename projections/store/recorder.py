"""eventsourcing's recorder interface, on SQLAlchemy Core.

`eventsourcing-sqlalchemy` is not used: it holds SQLAlchemy below 2.1, and a fight's import key
must go into the same transaction as its events.
"""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from eventsourcing.persistence import ApplicationRecorder, Notification, StoredEvent, Subscription
from sqlalchemy import Insert, bindparam, func, insert, select

from rerule.domain.errors import StoreError
from rerule.projections.store.database import Database
from rerule.projections.store.tables import EVENTS, HEADS, IMPORTS

_COLUMNS = (EVENTS.c.fight, EVENTS.c.position, EVENTS.c.type, EVENTS.c.event)

# Building a statement costs more than running it, so those that every load needs are built once.
_ROWS = (
    select(EVENTS.c.position, EVENTS.c.type, EVENTS.c.event)
    .where(EVENTS.c.fight == bindparam("fight"))
    .where(EVENTS.c.position > bindparam("after"), EVENTS.c.position <= bindparam("through"))
    .order_by(EVENTS.c.position)
)
_HEAD = (
    select(HEADS.c.position, HEADS.c.hash)
    .where(HEADS.c.fight == bindparam("fight"))
    .order_by(HEADS.c.position.desc())
    .limit(1)
)
_LAST_ID = select(func.max(EVENTS.c.id))


class Recorder(ApplicationRecorder):
    def __init__(self, database: Database) -> None:
        self._database = database

    def insert_events(
        self, stored_events: Sequence[StoredEvent], *, beside: Sequence[Insert] = (), **kwargs: Any
    ) -> Sequence[int]:
        """All of them and the rows `beside`, or none. A key that is taken: `IntegrityError`."""
        if not stored_events:
            return []
        with self._database.writing() as connection:
            for statement in beside:
                connection.execute(statement)
            first = (connection.scalar(_LAST_ID) or 0) + 1
            rows = [
                {
                    "id": number,
                    "fight": str(event.originator_id),
                    "position": event.originator_version,
                    "type": event.topic,
                    "event": event.state,
                }
                for number, event in enumerate(stored_events, first)
            ]
            connection.execute(insert(EVENTS), rows)
        return list(range(first, first + len(rows)))

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        position = EVENTS.c.position
        query = select(*_COLUMNS).where(EVENTS.c.fight == str(originator_id))
        if gt is not None:
            query = query.where(position > gt)
        if lte is not None:
            query = query.where(position <= lte)
        query = query.order_by(position.desc() if desc else position).limit(limit)
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        return [
            StoredEvent(originator_id, row.position, row.type, _bytes(row.event)) for row in rows
        ]

    def rows_of(self, fight: UUID, after: int, through: int) -> Sequence[tuple[int, str, bytes]]:
        """Positions, types and events: what `select_events` gives, without an object for each."""
        with self._database.reading() as connection:
            span = {"fight": str(fight), "after": after, "through": through}
            with connection.execute(_ROWS, span) as result:
                return result.cursor.fetchall()

    def select_notifications(
        self,
        start: int | None,
        limit: int,
        stop: int | None = None,
        topics: Sequence[str] = (),
        *,
        inclusive_of_start: bool = True,
    ) -> Sequence[Notification]:
        query = select(*_COLUMNS, EVENTS.c.id).order_by(EVENTS.c.id).limit(limit)
        if start is not None:
            query = query.where(EVENTS.c.id >= start + (not inclusive_of_start))
        if stop is not None:
            query = query.where(EVENTS.c.id <= stop)
        if topics:
            query = query.where(EVENTS.c.type.in_(topics))
        with self._database.reading() as connection:
            rows = connection.execute(query).all()
        return [Notification(_id(r.fight), r.position, r.type, _bytes(r.event), r.id) for r in rows]

    def max_notification_id(self) -> int | None:
        with self._database.reading() as connection:
            last: int | None = connection.scalar(_LAST_ID)
        return last

    def subscribe(
        self, gt: int | None = None, topics: Sequence[str] = ()
    ) -> Subscription[ApplicationRecorder]:
        raise NotImplementedError("there are no subscriptions: poll the notification log")

    def imported_as(self, import_key: str) -> UUID | None:
        with self._database.reading() as connection:
            found = connection.scalar(select(IMPORTS.c.fight).where(IMPORTS.c.key == import_key))
        return _id(found) if found else None

    def head_of(self, fight: UUID | str) -> tuple[int, str] | None:
        """The position and hash at which its last append left it."""
        with self._database.reading() as connection:
            row = connection.execute(_HEAD, {"fight": str(fight)}).first()
        return (row.position, row.hash) if row else None

    def as_stored(self, fight: str) -> tuple[tuple[int, str] | None, Sequence[StoredEvent]]:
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


def _bytes(value: object) -> bytes:
    """SQLite lets a column hold any type, and an edit by hand may have left text there."""
    return value if isinstance(value, bytes) else str(value).encode()
