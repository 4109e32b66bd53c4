"""Opening the database, bringing its schema up to date, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsourcing import persistence
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    StaticPool,
    create_engine,
    exc,
    inspect,
    make_url,
    text,
)

from rerule.domain.errors import BadInput, Problem, StoreError

SCHEMA = "0003"
VERSION_TABLE = "rerule_schema"

_SECONDS_TO_WAIT_FOR_A_LOCK = 30
_SECONDS_TO_CONNECT = 10
_WRITE_LOCK = int.from_bytes(b"rerule")


class Database:
    """An SQLite or PostgreSQL database, named by a URL or a path.

    Unless `create`, a file that does not exist reads as empty, and is not made.
    """

    def __init__(self, location: str, *, create: bool = True) -> None:
        url = _parse(location)
        self.is_stand_in = False
        """It is empty and in memory, in place of a file that does not exist yet."""
        self._is_sqlite = url.get_backend_name() == "sqlite"
        if self._is_sqlite:
            self.name = url.database or ":memory:"
            self._engine = self._sqlite(url, create=create)
        else:
            self.name = url.set(query={}).render_as_string(hide_password=True)
            self._engine = self._postgresql(url)
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    # The drivers' own transactions are off, so that `writing` can take the lock as it begins.

    def _sqlite(self, url: URL, *, create: bool) -> Engine:
        is_file = self.name != ":memory:" and self._find_file(url, create=create)
        self.is_stand_in = self.name != ":memory:" and not is_file
        return create_engine(
            url if is_file else "sqlite://",
            isolation_level="AUTOCOMMIT",
            connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_LOCK, "check_same_thread": False},
            poolclass=None if is_file else StaticPool,
        )

    def _postgresql(self, url: URL) -> Engine:
        try:
            return create_engine(
                url.set(drivername="postgresql+psycopg"),
                isolation_level="AUTOCOMMIT",
                connect_args={"connect_timeout": _SECONDS_TO_CONNECT},
                pool_pre_ping=True,
            )
        except ImportError:
            raise BadInput("PostgreSQL needs Rerule's `postgres` extra: install that") from None

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except exc.IntegrityError as error:
            raise persistence.IntegrityError(str(error.orig)) from error
        except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
            raise self._unusable(getattr(error, "orig", error)) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which holds the write lock from its start.

        So writers take turns on both databases, and events commit in the order of their ids.
        """
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self._is_sqlite else "BEGIN")
            try:
                if not self._is_sqlite:
                    connection.exec_driver_sql(
                        f"SET LOCAL lock_timeout = '{_SECONDS_TO_WAIT_FOR_A_LOCK}s'"
                    )
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
                yield connection
                connection.exec_driver_sql("COMMIT")
            except BaseException:
                if not connection.invalidated:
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
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql")
    if url.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise BadInput(f"fights are stored in SQLite or PostgreSQL, not {url.drivername}")
    if url.host or url.username or url.port:
        raise BadInput("an SQLite URL has three slashes before its path: sqlite:///fights.db")
    return url
