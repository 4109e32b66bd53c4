"""Ruling a stored fight again as played, and finding where today's code parts from the record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rerule.domain.revisions import Revision
from rerule.domain.rulings import Kind, Ruling
from rerule.projections.timeline import timeline
from rerule.replays.running import as_played


@dataclass(frozen=True)
class Drift:
    """The first ruling of an exchange that differs. One side has none if its rulings ran out."""

    stored: Ruling | None
    today: Ruling | None

    @property
    def ruling(self) -> Ruling:
        """Today's, if it is a new complaint or there is no other; else the stored one."""
        is_new = self.today is not None and (self.stored is None or self.today.kind is Kind.BROKEN)
        found = self.today if is_new else self.stored
        assert found is not None
        return found


def first_drift(stored: Sequence[Ruling], today: Sequence[Ruling]) -> Drift | None:
    """Kinds, rule ids, numbers and changes of state count. Wording does not."""
    for one, other in zip_longest(stored, today):
        if one is None or other is None or one.gist != other.gist:
            return Drift(one, other)
    return None


def drifts(revision: Revision) -> Iterator[Drift]:
    """Each exchange is ruled from the stored state, so that one change neither echoes down the
    fight nor hides another."""
    log = revision.log
    referee = as_played(log)
    for moment in timeline(log, revision.rulings):
        if moment.exchange is not log.open_exchange:
            outcome, _ = referee.rule(moment.before, moment.exchange)
            if found := first_drift(moment.rulings, outcome.rulings):
                yield found
