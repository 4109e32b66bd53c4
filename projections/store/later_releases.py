"""Telling whether a later release has written to the database."""

from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Connection, LargeBinary, Row, func, inspect, literal, select

from rerule.domain.history import chain
from rerule.domain.history.events import FORMAT
from rerule.domain.text.errors import BadInput
from rerule.projections.store.direct import fetch
from rerule.projections.store.tables import EVENTS

VERSION_TABLE = "rerule_schema"

_RECENT = 10_000


def schema_of(connection: Connection) -> str | None:
    """None if the database has none of Rerule's tables."""
    return stated_schema(connection) if inspect(connection).has_table(VERSION_TABLE) else None


def stated_schema(connection: Connection) -> str:
    rows = fetch(connection, f"SELECT version_num FROM {VERSION_TABLE}")
    return str(rows[0][0]) if rows else ""


def later_event(connection: Connection) -> str | None:
    """What is wrong, if an event needs a later release.

    It looks at the latest events, and the latest of each type, so as to take no longer on a large
    database. Any other is met when its fight is loaded.
    """
    for row in (*_latest_in_other_formats(connection), *_latest_of_each_type(connection)):
        try:
            if isinstance(row.event, bytes):
                chain.unseal(row.event)
        except chain.BrokenHistory:
            pass  # One damaged fight must not stop the others. `verify` names it.
        except BadInput as error:
            return f"event {row.position} of fight {row.fight}: {error}"
    return None


def _latest_in_other_formats(connection: Connection) -> Iterable[Row[Any]]:
    find = func.instr if connection.dialect.name == "sqlite" else func.pg_catalog.position
    recent = EVENTS.c.id > (connection.scalar(select(func.max(EVENTS.c.id))) or 0) - _RECENT
    is_other = find(EVENTS.c.event, literal(b'"format":%d,' % FORMAT, LargeBinary)) == 0
    return connection.execute(select(EVENTS).where(recent, is_other))


def _latest_of_each_type(connection: Connection) -> Iterator[Row[Any]]:
    """One look in an index for each."""
    latest = select(EVENTS).order_by(EVENTS.c.type.desc(), EVENTS.c.id.desc()).limit(1)
    query, seen = latest, set()
    while (row := connection.execute(query).first()) and row.type not in seen:
        yield row
        seen.add(row.type)
        query = latest.where(EVENTS.c.type < row.type)
