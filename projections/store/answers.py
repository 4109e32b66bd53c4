"""The answers to requests that had an idempotency key."""

from datetime import timedelta
from typing import NamedTuple

from eventsourcing.persistence import IntegrityError

from rerule.domain.history.store_errors import Overtaken
from rerule.projections.store.database import Database
from rerule.projections.store.direct import execute, fetch
from rerule.projections.store.tokens import time_now

KEPT_FOR = timedelta(days=7)


class StoredAnswer(NamedTuple):
    request: str
    """A hash of it."""
    status: int | None
    """None in one that was stored before schema 0004."""
    location: str | None
    answer: bytes


_FIND = (
    "SELECT request, status, location, answer FROM rerule_answers"
    " WHERE token = ? AND key = ? AND stored_at >= ?"
)
_PRUNE = "DELETE FROM rerule_answers WHERE stored_at < ?"
_KEEP = (
    "INSERT INTO rerule_answers (token, key, stored_at, request, status, location, answer)"
    " VALUES (?, ?, ?, ?, ?, ?, ?)"
)


class Answers:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, token: str, key: str) -> StoredAnswer | None:
        with self._database.reading() as connection:
            rows = fetch(connection, _FIND, token, key, time_now(-KEPT_FOR))
        return StoredAnswer(*rows[0]) if rows else None

    def keep(self, token: str, key: str, answer: StoredAnswer) -> None:
        """It also prunes those whose time is up."""
        try:
            with self._database.writing() as connection:
                execute(connection, _PRUNE, time_now(-KEPT_FOR))
                execute(connection, _KEEP, token, key, time_now(), *answer)
        except IntegrityError:
            raise Overtaken("that idempotency key has been used meanwhile") from None
