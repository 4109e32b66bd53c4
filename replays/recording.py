"""The events that store a new fight, and the key that keeps it from being stored twice."""

from collections.abc import Iterator
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from rerule.domain import chain, drafts
from rerule.domain.entries import Entry, Rules
from rerule.domain.events import Draft, Opened, Parent, type_name
from rerule.domain.log import Log
from rerule.replays.release import release
from rerule.replays.running import as_played


def first_drafts(
    log: Log, source: str | None, tournament: str | None, parent: Parent | None = None
) -> Iterator[Draft]:
    """Each exchange's entries, then its rulings as played."""
    yield Draft(
        Opened(
            release=release(),
            version=log.version.name,
            title=log.title,
            source=source,
            tournament=tournament,
            parent=parent,
        )
    )
    for outcome, _ in as_played(log).walk():
        yield from drafts.of_exchange(outcome.exchange, outcome.rulings, log)


def log_hash(log: Log) -> str:
    """A hash of what the entries say. Comments, layout and the order of keys do not count."""
    digest = sha256()
    for entry in log.entries:
        digest.update(msgspec.json.encode(_canonical(entry), order="sorted") + b"\n")
    return digest.hexdigest()


def import_key(log: Log, tournament: str | None, parent: Parent | None = None) -> str:
    return sha256(chain.encode([log_hash(log), tournament, parent and parent.fight])).hexdigest()


def _canonical(entry: Entry) -> object:
    fields = msgspec.json.decode(chain.encode(replace(entry, line=None)))
    if isinstance(entry, Rules):
        fields["version"] = entry.version.digest
    return type_name(entry), fields
