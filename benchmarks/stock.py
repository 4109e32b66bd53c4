"""The baseline: eventsourcing's declarative `Aggregate`, JSON transcoder and SQLite module.

Each event holds one string, padded until the stored event is as long as one of Rerule's. That is
the least work that the library can do for an event of that size.
"""

from collections.abc import Sequence
from pathlib import Path
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Stream(Aggregate):
    def __init__(self, text: str) -> None:
        self.text = text

    @event("Happened")
    def happen(self, text: str) -> None:
        self.text = text


class Stock:
    def __init__(self, file: Path) -> None:
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)}
        self._application = Application[UUID](env=settings)
        empty = Stream("")
        empty.happen("")
        stored = self._application.mapper.to_stored_event(empty.collect_events()[1])
        self._overhead = len(stored.state)

    def texts(self, sizes: Sequence[int]) -> list[str]:
        """What makes events of these sizes, in bytes."""
        return ["x" * (size - self._overhead) for size in sizes]

    def save(self, texts: Sequence[str]) -> UUID:
        stream = Stream(texts[0])
        for text in texts[1:]:
            stream.happen(text)
        self._application.save(stream)
        return stream.id

    def load(self, id: UUID) -> Stream:
        return self._application.repository.get(id)

    def close(self) -> None:
        self._application.close()
