"""Tokens, of which only a hash is kept, and which fights are published."""

import json
import secrets
from collections.abc import Collection, Sequence
from dataclasses import asdict, fields, replace
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from rerule.domain.access.roles import Grant, Role
from rerule.domain.text.errors import StoreError
from rerule.projections.store.database import Database
from rerule.projections.store.direct import fetch
from rerule.projections.store.tables import PUBLISHED, TOKENS

_PREFIX = "rerule_"
_FIELDS = [each.name for each in fields(Grant)]
_IN_FORCE = "revoked_at IS NULL AND (expires_at IS NULL OR expires_at > ?)"
_BY_HASH = f"SELECT {', '.join(_FIELDS)} FROM rerule_tokens WHERE {_IN_FORCE} AND hash = ?"
_AMONG = f"SELECT id FROM rerule_tokens WHERE {_IN_FORCE} AND id IN "


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, grant: Grant) -> tuple[Grant, str]:
        """The grant with its id, and its token, which cannot be had again."""
        with self._database.writing() as connection:
            return _issue(connection, grant)

    def issue_owners(self, *, anew: bool) -> str | None:
        """The owner's token, if there is none yet or the old ones are to be revoked."""
        live = (TOKENS.c.role == Role.OWNER, TOKENS.c.revoked_at.is_(None))
        self._database.require_writable()
        if not anew and self._select(*live):
            return None  # So a server starts, and is read, on a disk that is full or read-only.
        with self._database.writing() as connection:
            if anew:
                connection.execute(update(TOKENS).where(*live).values(revoked_at=time_now()))
            if connection.execute(select(TOKENS.c.id).where(*live)).first():
                return None
            return _issue(connection, Grant(role=Role.OWNER, name="Owner"))[1]

    def holder_of(self, token: str) -> Grant | None:
        with self._database.reading() as connection:
            rows = fetch(connection, _BY_HASH, time_now(), _hash(token))
        return _grant(rows[0]) if rows else None

    def in_force(self, ids: Collection[str]) -> set[str]:
        """Those of these ids whose tokens `holder_of` would still take."""
        if not ids:
            return set()
        among = f"{_AMONG}({', '.join('?' * len(ids))})"
        with self._database.reading() as connection:
            return {id for (id,) in fetch(connection, among, time_now(), *ids)}

    def by_id(self, id: str) -> Grant | None:
        return next(iter(self._select(TOKENS.c.id == id)), None)

    def every(self) -> list[Grant]:
        return self._select()

    def revoke(self, *ids: str) -> None:
        live = update(TOKENS).where(TOKENS.c.id.in_(ids), TOKENS.c.revoked_at.is_(None))
        with self._database.writing() as connection:
            connection.execute(live.values(revoked_at=time_now()))

    def _select(self, *conditions: Any) -> list[Grant]:
        query = select(*(TOKENS.c[name] for name in _FIELDS)).where(*conditions)
        query = query.order_by(TOKENS.c.issued_at, TOKENS.c.id)
        with self._database.reading() as connection:
            return [_grant(row) for row in connection.execute(query)]

    def is_published(self, fight: str) -> bool:
        with self._database.reading() as connection:
            return bool(connection.scalar(select(PUBLISHED).where(PUBLISHED.c.fight == fight)))

    def publish(self, fight: str, is_published: bool) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(PUBLISHED).where(PUBLISHED.c.fight == fight))
            if is_published:
                connection.execute(insert(PUBLISHED).values(fight=fight))


def _issue(connection: Connection, grant: Grant) -> tuple[Grant, str]:
    token = _PREFIX + secrets.token_urlsafe(32)
    grant = replace(grant, id=secrets.token_hex(8), issued_at=time_now())
    stored = asdict(grant) | {"hash": _hash(token), "combatants": json.dumps(grant.combatants)}
    connection.execute(insert(TOKENS).values(stored))
    return grant, token


def _grant(row: Sequence[Any]) -> Grant:
    held = dict(zip(_FIELDS, row, strict=True))
    try:
        held.update(role=Role(held["role"]), combatants=tuple(json.loads(held["combatants"])))
    except (ValueError, TypeError):
        raise StoreError(f"the database cannot be used: token {held['id']} is damaged") from None
    return Grant(**held)


def _hash(token: str) -> str:
    # A token is 256 random bits, so a slow or salted hash would add nothing.
    return sha256(token.encode(errors="replace")).hexdigest()


def time_now(plus: timedelta = timedelta()) -> str:
    """As the tables of tokens and answers hold times, which then sort as text."""
    return (datetime.now(UTC) + plus).isoformat(timespec="microseconds")
