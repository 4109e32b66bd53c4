"""Statements that go straight to the driver, with its own mark in place of `?`.

SQLAlchemy's handling of a statement and its rows takes longer than the database does. So these
are for the statements that every load, append or request runs, inside `Database.reading` or
`Database.writing`, which translate the driver's errors.
"""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

from sqlalchemy import Connection


def fetch(connection: Connection, statement: str, *values: object) -> list[Any]:
    with closing(connection.connection.cursor()) as cursor:
        cursor.execute(_marked(statement, connection), values)
        return list(cursor.fetchall())


def execute(connection: Connection, statement: str, *values: object) -> None:
    with closing(connection.connection.cursor()) as cursor:
        cursor.execute(_marked(statement, connection), values)


def execute_many(connection: Connection, statement: str, rows: Sequence[Sequence[object]]) -> None:
    with closing(connection.connection.cursor()) as cursor:
        cursor.executemany(_marked(statement, connection), rows)


def _marked(statement: str, connection: Connection) -> str:
    return statement if connection.dialect.positional else statement.replace("?", "%s")
