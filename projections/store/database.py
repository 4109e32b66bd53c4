"""Opening the database, bringing its schema up to date, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsourcing import persistence
from sqlalchemy import URL, Connection, StaticPool, create_engine, exc, inspect, make_url, text

from rerule.domain.errors import BadInput, Problem

SCHEMA = "0001"
VERSION_TABLE = "rerule_schema"

_SECONDS_TO_WAIT_FOR_A_LOCK = 30


class StoreError(BadInput):
    """The database cannot be used: it is damaged, locked, full or read-only."""


class Database:
    """An SQLite database, named by a URL or a path.

    Unless `create`, a file that does not exist reads as empty, and is not made.
    """

    def __init__(self, location: str, *, create: bool = True) -> None:
        url = _parse(location)
        self.name = url.database or ":memory:"
        is_file = self.name != ":memory:" and self._find_file(url, create=create)
        self.is_stand_in = self.name != ":memory:" and not is_file
        """It is empty and in memory, in place of a file that does not exist yet."""
        # The driver's own transactions are off, so that `writing` can take the lock at BEGIN.
        self._engine = create_engine(
            url if is_file else "sqlite://",
            isolation_level="AUTOCOMMIT",
            connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_LOCK, "check_same_thread": False},
            poolclass=None if is_file else StaticPool,
        )
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except exc.IntegrityError as error:
            raise persistence.IntegrityError(str(error.orig)) from error
        except (exc.DBAPIError, sqlite3.Error) as error:
            raise self._unusable(getattr(error, "orig", error)) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which holds the write lock from its start."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                connection.connection.rollback()
                raise

    def _find_file(self, url: URL, *, create: bool) -> bool:
        if url.query.get("uri"):
            return True
        try:
            if create:
                Path(self.name).parent.mkdir(parents=True, exist_ok=True)
            return create or Path(self.name).exists()
        except (OSError, ValueError) as error:
            raise self._unusable(getattr(error, "strerror", None) or error) from error

    def _unusable(self, cause: object) -> StoreError:
        return StoreError(Problem(f"the database cannot be used: {cause}", self.name))

    def _migrate(self) -> None:
        with self.reading() as connection:
            if _schema_of(connection) == SCHEMA:
                return
        # Alembic takes longer to import than most commands take to run.
        from alembic import command
        from alembic.config import Config

        with self.writing() as connection:
            if (found := _schema_of(connection)) and found > SCHEMA:
                raise self._unusable(f"its schema, {found}, needs a later release of Rerule")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", f"{__package__}:migrations")
            command.upgrade(config, "head")


def _schema_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.execute(text(f"SELECT version_num FROM {VERSION_TABLE}")).scalar()


def _parse(location: str) -> URL:
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        raise BadInput("the database URL cannot be read; write sqlite:///fights.db") from None
    if url.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise BadInput(f"this release stores fights in SQLite only, not {url.drivername}")
    if url.host or url.username or url.port:
        raise BadInput("an SQLite URL has three slashes before its path: sqlite:///fights.db")
    return url
