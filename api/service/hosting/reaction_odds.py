"""The odds of each reaction that a caller is offered. They may take seconds to work out."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import zip_longest
from typing import TypeAlias

from rerule.api.service.archive import require_stored
from rerule.api.service.fights import FightRecord
from rerule.api.service.hosting.open_exchange import ExchangeStatus
from rerule.domain.record.entries import Reaction
from rerule.domain.record.log import Log
from rerule.domain.record.state import State
from rerule.replays.live.preview import OpenExchange
from rerule.replays.questions.odds.reactions import Risk, risk

REACTIONS_WEIGHED = 12

_Risks: TypeAlias = dict[str, Risk | None]
"""By the `repr` of the reaction, which does not hash."""


class Weighing:
    """With no reaction, and with the first way of each of the actors', or with `every` way."""

    def __init__(
        self,
        view: FightRecord,
        status: ExchangeStatus | None,
        actors: Collection[str],
        *,
        every: bool,
    ) -> None:
        self.view, self._ways = view, _ways(view.log, status, actors, every=every)
        # It is kept with the revision, which only readers who see the same things share.
        self._known = require_stored(view).revision().derived(_weighed)
        self.work: Callable[[], _Risks] | None = None
        """Gives what is not known yet. It can be sent to another process."""
        if unknown := [way for way in self._ways if repr(way) not in self._known]:
            self.work = partial(_work_out, view.log, view.played().state, unknown)

    def risks(self, worked_out: _Risks) -> list[Risk]:
        self._known.update(worked_out)
        return list(filter(None, (self._known[repr(way)] for way in self._ways)))


def _ways(
    log: Log, status: ExchangeStatus | None, actors: Collection[str], *, every: bool
) -> list[Reaction | None]:
    opened = log.open_exchange
    if status is None or status.moment is None or opened is None or opened.is_held:
        return []
    offers = [e.ways if every else e.ways[:1] for e in status.offers if e.ways[0].actor in actors]
    ways = [way for rank in zip_longest(*offers) for way in rank if way][:REACTIONS_WEIGHED]
    return [None, *ways] if ways else []


def _work_out(log: Log, before: State, ways: Sequence[Reaction | None]) -> _Risks:
    trying = OpenExchange(log, log.exchanges[-1], before)
    return {repr(way): risk(trying.referee, before, trying.exchange, way) for way in ways}


def _weighed(*_: object) -> _Risks:
    return {}
