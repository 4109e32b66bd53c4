"""Between events and their rows."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from eventsourcing.persistence import EventStore, Mapper, StoredEvent

from rerule.domain import chain
from rerule.domain.errors import BadInput
from rerule.projections.store.recorder import Recorder


class EventMapper(Mapper[UUID]):
    def __init__(self) -> None:
        """Events carry their own bytes, so there is no transcoder."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        header = domain_event.header
        return StoredEvent(header.fight, header.position, header.type, domain_event.stored)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        row = (stored_event.originator_id, stored_event.originator_version, stored_event.topic)
        try:
            event = chain.unseal(stored_event.state)
            if row != (event.header.fight, event.header.position, event.header.type):
                raise chain.BrokenHistory("it was written for another place")
        except BadInput as error:
            raise type(error)(f"event {stored_event.originator_version}: {error}") from None
        return event


class FoldingStore(EventStore[UUID]):
    """The repository's event store. It reads a sound stream in bulk, with its rulings undecoded,
    and leaves any other to the mapper, which says what is wrong."""

    recorder: Recorder

    def get(
        self,
        originator_id: UUID,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[Any]:
        if lte is not None and not desc and limit is None:
            rows = self.recorder.rows_of(originator_id, gt or 0, lte)
            events = chain.unseal_stream([row[2] for row in rows], originator_id)
            if events and [(e.header.position, e.header.type, e.stored) for e in events] == rows:
                return iter(events)
        return super().get(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
