"""Adding corrections to a stored fight: the events that do it, and what to warn of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from msgspec.structs import replace

from rerule.domain import drafts
from rerule.domain.entries import Amend, Called, Decree, Entry, Statement, Void
from rerule.domain.errors import BadInput
from rerule.domain.events import Draft, Origin, RevisionBegan
from rerule.domain.fight import Revision
from rerule.domain.log import Log
from rerule.domain.rulings import Ruling
from rerule.domain.state import State
from rerule.projections.timeline import state_at, timeline
from rerule.replays.notation.reader import read
from rerule.replays.release import release
from rerule.replays.running import as_played


@dataclass(frozen=True)
class Masking:
    """A later `called` or `set` gives a field outright, and so hides what a correction did."""

    step: int
    who: str
    field: str


@dataclass(frozen=True)
class Revising:
    steps: tuple[int, ...]
    """Of the new lines."""
    drafts: tuple[Draft, ...]
    drift: int | None
    """The first step that today's code rules otherwise than the stored ruling, uncorrected."""
    masks: tuple[Masking, ...]


def with_corrections(log: Log, lines: Sequence[str]) -> Log:
    """The log, with `void`, `amend` and `set` lines after it."""
    try:
        longer = read("\n".join(lines), after=log).log
    except BadInput as error:
        raise BadInput(*(replace(each, line=None) for each in error.problems)) from None
    added = longer.entries[len(log.entries) :]
    if len(added) != len(lines) or not all(isinstance(e, Void | Amend | Decree) for e in added):
        raise BadInput("each correction is one `void`, `amend` or `set` line")
    return longer


def revise(last: Revision, lines: Sequence[str]) -> Revising:
    """Rule again from the first exchange that the lines touch. What came before it stands."""
    log = with_corrections(last.log, lines)
    added = log.entries[len(last.log.entries) :]
    start = min(log.exchange_at(_subject(entry, log)).step for entry in added)
    state = state_at(last.rulings, start - 1)
    rulings = _rule_from(log, start, state)
    events = [draft for entry in added for draft in drafts.of_entry(entry, log)]
    if start < added[0].step:
        began = RevisionBegan(
            number=last.number + 1, from_step=start, cause=added[0].step, release=release()
        )
        events.append(Draft(began, Origin.RULED, start))
    events += drafts.of_rulings(rulings, log)
    kept = [each for each in last.rulings if each.exchange < start]
    drift = _first_unlike(last.rulings[len(kept) :], _rule_from(last.log, start, state))
    masks = tuple(_masks(last, log, [*kept, *rulings]))
    return Revising(tuple(entry.step for entry in added), tuple(events), drift, masks)


def _subject(entry: Entry, log: Log) -> int:
    """The step that a line bears on, through any corrections of corrections."""
    while isinstance(entry, Void | Amend):
        entry = log.entry(entry.target)
    return entry.step


def _rule_from(log: Log, start: int, state: State) -> list[Ruling]:
    referee, rulings = as_played(log), list[Ruling]()
    for exchange in log.exchanges[log.place_of(start) :]:
        outcome, state = referee.rule(state, exchange)
        rulings += outcome.rulings
    return rulings


def _first_unlike(stored: Sequence[Ruling], today: Sequence[Ruling]) -> int | None:
    for one, other in zip_longest(stored, today):
        if one is None or other is None or one.gist != other.gist:
            return min(each.exchange for each in (one, other) if each)
    return None


def _masks(last: Revision, log: Log, rulings: Sequence[Ruling]) -> Iterator[Masking]:
    corrections = as_played(log).corrections
    for old, new in zip(timeline(last.log, last.rulings), timeline(log, rulings), strict=False):
        entry = corrections.corrected(new.exchange.entries[0])
        if isinstance(entry, Called | Decree) and entry.step not in corrections.voids:
            for name in _given_outright(entry):
                if old.before.value(entry.name, name) != new.before.value(entry.name, name):
                    yield Masking(entry.step, entry.name, name)


def _given_outright(entry: Statement) -> list[str]:
    return [each.field for each in entry.assignments if each.operator == "="]
