"""The fights that a server has lately loaded."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock
from uuid import UUID

from rerule.domain.history.events import Event
from rerule.domain.history.fight import Fight

MOST_EVENTS = 200_000


class FightCache:
    """Bounded by events, not by fights. The latest fight is kept whatever its size, which
    cachetools' LRU cache will not do."""

    def __init__(self, most_events: int = MOST_EVENTS) -> None:
        self._fights: OrderedDict[UUID, tuple[Fight, Sequence[Event]]] = OrderedDict()
        self._room, self._lock = most_events, Lock()

    def get(self, id: UUID) -> Fight | None:
        with self._lock:
            if id not in self._fights:
                return None
            self._fights.move_to_end(id)
            return self._fights[id][0]

    def latest_of(self, fight: Fight) -> Sequence[Event]:
        """Its last events, if they were put here with it."""
        with self._lock:
            kept, latest = self._fights.get(fight.id, (None, ()))
        return latest if kept is fight else ()

    def put(self, fight: Fight, latest: Sequence[Event] = ()) -> None:
        with self._lock:
            if known := self._fights.pop(fight.id, None):
                self._room += known[0].version
            self._room -= fight.version
            while self._room < 0 and self._fights:
                self._room += self._fights.popitem(last=False)[1][0].version
            self._fights[fight.id] = fight, latest
