"""Opening the database, bringing its schema up to date, and its transactions."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from threading import Lock, local

from eventsourcing import persistence
from sqlalchemy import Connection, exc

from rerule.domain.history.store_errors import LaterDatabase, OutcomeUnknown
from rerule.domain.text.errors import Problem, StoreError
from rerule.projections.store import later_releases
from rerule.projections.store.commits import Commits
from rerule.projections.store.direct import execute
from rerule.projections.store.locations import url_of
from rerule.projections.store.postgresql import Postgresql
from rerule.projections.store.sqlite import Sqlite, in_memory

SCHEMA = "0005"
VERSION_TABLE = later_releases.VERSION_TABLE

_SECONDS_TO_WAIT_FOR_A_LOCK = 30

_migrating = Lock()
"""Alembic keeps the migration under way in globals, whichever database it is of."""


@dataclass
class _Unit:
    """Writes that are stored together. It has no connection until the first of them."""

    endings: ExitStack
    connection: Connection | None = None
    afterwards: list[Callable[[], None]] = field(default_factory=list)


class _ThisThread(local):
    unit: _Unit | None = None


class Database:
    """An SQLite or PostgreSQL database, named by a URL or a path.

    Unless `create`, a file that does not exist or has none of Rerule's tables reads as empty, and
    is left as it is.
    """

    def __init__(self, location: str, *, create: bool = True) -> None:
        url = url_of(location)
        kind = Sqlite if url.get_backend_name() == "sqlite" else Postgresql
        self._backend = kind(url, _SECONDS_TO_WAIT_FOR_A_LOCK)
        self.name = self._backend.name
        self._turn, self._may_write, self._refusal = Lock(), False, ""
        self._awaited: list[Commits] = []
        self._here = _ThisThread()
        try:
            engine = self._backend.open(create=create)
        except OSError as error:
            raise self._unusable(error.strerror or error) from error
        self.is_stand_in = engine is None
        """It is empty and in memory, in place of a database that does not exist yet."""
        self._engine = engine or in_memory()
        self._driver = self._engine.dialect.loaded_dbapi
        try:
            self._bring_up_to_date(create=create)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """The driver's own errors are translated too, so its connection may be used directly."""
        joined = self._here.unit.connection if self._here.unit else None
        try:
            with nullcontext(joined) if joined else self._engine.connect() as connection:
                try:
                    yield connection
                finally:
                    if not connection.invalidated and not joined:
                        self._backend.end_read(connection)
        except (exc.IntegrityError, self._driver.IntegrityError) as error:
            raise persistence.IntegrityError(str(_original(error))) from error
        except exc.TimeoutError as error:
            raise self._unusable("all its connections are busy") from error
        except (exc.DBAPIError, self._driver.Error) as error:
            raise self._unusable(self._backend.cause_of(_original(error))) from error
        except OSError as error:
            raise self._unusable(error.strerror or error) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which holds the write lock from its start.

        So writers take turns on both databases, and events commit in the order of their ids.
        """
        if self._here.unit is None:
            with self._checked_transaction() as connection:
                yield connection
            self._ring()
            return
        self._begin(self._here.unit)
        with self.reading() as connection, self._savepoint(connection):
            yield connection

    @contextmanager
    def as_one(self, *, lock_now: bool = False) -> Iterator[None]:
        """All that this thread writes inside it is one transaction, which its own reads see.

        The write lock is held from the first write, or with `lock_now` from the start. A write that
        fails is undone alone, so its error may be caught.
        """
        if self._here.unit:
            yield
            return
        with ExitStack() as endings:
            self._here.unit = unit = _Unit(endings)
            try:
                if lock_now:
                    self._begin(unit)
                yield
            finally:
                self._here.unit = None
        for each in unit.afterwards:
            each()
        if unit.connection:
            self._ring()  # Last, so that whoever wakes finds in memory what was just stored.

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        """This thread's reads inside it all see the database as it stood at the first of them."""
        with ExitStack() as endings:
            connection = endings.enter_context(self.reading())
            connection.exec_driver_sql(self._backend.BEGIN_READING)
            endings.callback(self._roll_back, connection)
            self._here.unit = _Unit(endings, connection)
            try:
                yield
            finally:
                self._here.unit = None

    def once_committed(self, then: Callable[[], None]) -> None:
        """At once, unless this thread has writes that may yet be undone."""
        if self._here.unit and self._here.unit.connection:
            self._here.unit.afterwards.append(then)
        else:
            then()

    def _begin(self, unit: _Unit) -> None:
        unit.connection = unit.connection or unit.endings.enter_context(self._checked_transaction())

    @contextmanager
    def _savepoint(self, connection: Connection) -> Iterator[None]:
        execute(connection, "SAVEPOINT one_write")
        try:
            yield
        except BaseException:
            # If this fails, the database has failed, and the first error says how.
            with suppress(exc.SQLAlchemyError, self._driver.Error):
                execute(connection, "ROLLBACK TO one_write")
                execute(connection, "RELEASE one_write")
            raise
        execute(connection, "RELEASE one_write")

    @contextmanager
    def _checked_transaction(self) -> Iterator[Connection]:
        if not self._may_write:
            self.require_writable()
        with self._transaction() as connection:
            # A later release may have migrated it since it was opened.
            self._require_known(later_releases.stated_schema(connection))
            yield connection

    def commits(self) -> Commits:
        """It hears of this process's at once, and of others' as soon as the database allows."""
        self._awaited.append(made := self._backend.commits())
        return made

    def be_timely(self) -> None:
        """From now on someone waits on each statement, so a silent server is given up on sooner."""
        if isinstance(self._backend, Postgresql):
            self._backend.be_timely()

    def require_writable(self) -> None:
        """Refuse a mere copy, and a database in which a later release has stored events."""
        if self._refusal:
            raise self._unusable(self._refusal)
        with self.reading() as connection:
            if cause := later_releases.later_event(connection):
                raise self._unusable(cause, LaterDatabase)
        self._may_write = True

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        # Threads queue here, so that those who wait hold no connection that a reader needs.
        if not self._turn.acquire(timeout=self._backend.seconds_to_wait):
            raise self._unusable("it stayed locked for too long")
        try:
            with self.reading() as connection:
                try:
                    self._backend.begin(connection)
                    yield connection
                    self._commit(connection)
                except BaseException:
                    self._roll_back(connection)
                    raise
        finally:
            self._turn.release()

    def _ring(self) -> None:
        for each in self._awaited:
            each.ring()

    def _commit(self, connection: Connection) -> None:
        try:
            execute(connection, "COMMIT")
        except self._driver.Error as error:
            if not self._backend.may_have_committed(error):
                raise
            cause = self._backend.cause_of(error)
            said = f"the database failed as it committed, so this may or may not be stored: {cause}"
            raise OutcomeUnknown(Problem(said, self.name)) from error

    def _roll_back(self, connection: Connection) -> None:
        try:
            if not connection.invalidated:
                connection.connection.rollback()
        except self._driver.Error:
            connection.invalidate()

    def _unusable(self, cause: object, kind: type[StoreError] = StoreError) -> StoreError:
        return kind(Problem(f"the database cannot be used: {cause}", self.name))

    def _require_known(self, schema: str | None) -> None:
        if schema is None or schema == SCHEMA:
            return
        if not schema[:4].isdecimal():
            raise self._unusable("it does not say which schema it has; restore a backup")
        if schema > SCHEMA:
            cause = f"its schema, {schema}, needs a later release of Rerule"
            raise self._unusable(cause, LaterDatabase)

    def _bring_up_to_date(self, *, create: bool) -> None:
        stand_in = None
        with self.reading() as connection:
            if (found := later_releases.schema_of(connection)) == SCHEMA:
                return
            self._require_known(found)
            if isinstance(self._backend, Sqlite) and self.name != ":memory:":
                if found is None and not create:
                    stand_in, self.is_stand_in = in_memory(), True
                elif found and (why := self._backend.why_read_only(connection)):
                    # An earlier release's file must still be read, so a copy of it is migrated.
                    stand_in, self._refusal = in_memory(connection), why
        if stand_in:
            self.close()
            self._engine = stand_in
        elif found:
            self.require_writable()
        self._migrate()

    def _migrate(self) -> None:
        # Alembic takes longer to import than most commands take to run.
        from alembic import command
        from alembic.config import Config

        with self._transaction() as connection, _migrating:
            self._require_known(later_releases.schema_of(connection))
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", f"{__package__}:migrations")
            command.upgrade(config, "head")


def _original(error: BaseException) -> BaseException:
    return getattr(error, "orig", None) or error
