"""Telling whether a later release has written to the database."""

from sqlalchemy import Connection, inspect, select

from rerule.domain import chain
from rerule.domain.errors import BadInput
from rerule.projections.store.tables import EVENTS

VERSION_TABLE = "rerule_schema"


def schema_of(connection: Connection) -> str | None:
    """None if the database has none of Rerule's tables."""
    return stated_schema(connection) if inspect(connection).has_table(VERSION_TABLE) else None


def stated_schema(connection: Connection) -> str:
    return str(connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar())


def later_event(connection: Connection) -> str | None:
    """What is wrong, if the newest event of some type needs a later release.

    That takes one look in an index for each type, however large the database is.
    """
    newest = select(EVENTS).order_by(EVENTS.c.type.desc(), EVENTS.c.id.desc()).limit(1)
    query, seen = newest, set()
    while (row := connection.execute(query).first()) and row.type not in seen:
        try:
            if isinstance(row.event, bytes):
                chain.unseal(row.event)
        except chain.BrokenHistory:
            pass  # One damaged fight must not stop the others. `verify` names it.
        except BadInput as error:
            return f"event {row.position} of fight {row.fight}: {error}"
        seen.add(row.type)
        query = newest.where(EVENTS.c.type < row.type)
    return None
