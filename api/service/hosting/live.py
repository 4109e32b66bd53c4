"""Live play: appending to a fight."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID

from rerule.api.service import proofs
from rerule.api.service.archive import require_consent
from rerule.api.service.callers import Caller
from rerule.api.service.fights import FightRecord
from rerule.api.service.hosting import expectations, referee
from rerule.api.service.hosting.open_exchange import ExchangeStatus, as_seen, status_of, waits_of
from rerule.api.service.refusals import Forbidden
from rerule.domain.access.roles import Right
from rerule.domain.access.secrecy import made_private
from rerule.domain.history.events import Mode
from rerule.domain.history.fight import Fight
from rerule.domain.record.entries import Entry
from rerule.domain.record.log import Log
from rerule.domain.text.errors import BadInput, Conflict
from rerule.projections.timeline import Moment, Timeline
from rerule.replays.formats.fight_files import read
from rerule.replays.formats.notation.words import Line
from rerule.replays.formats.notation.writer import write_entry
from rerule.replays.formats.sent_files import SentFiles
from rerule.replays.formats.validation.roster import name_key
from rerule.replays.formats.validation.warnings import Caution, warnings_in_sight
from rerule.replays.live.rolling import rolled_entry
from rerule.replays.proof.checkpoints import Checkpoint
from rerule.replays.recording.appending import Masking, Revising, revise
from rerule.replays.runs.installed_games import game_of


@dataclass(frozen=True)
class Lines:
    """Lines of the notation, which are stored together or not at all."""

    text: str
    accept_drift: bool = False
    private: bool = False
    parts: Line | None = field(default=None, repr=False)
    """One line that came in parts. These are then read in place of `text`."""
    sent: SentFiles | None = field(default=None, repr=False)
    """What a `rules` line may name."""
    all_private: bool = False
    """Refuse them, if any would be stored in public."""


@dataclass(frozen=True)
class RollFor:
    """The dice that the open exchange waits for from one combatant."""

    roller: str
    purpose: str | None = None
    step: int | None = None
    private: bool = False
    faces: tuple[int, ...] = ()
    """Without them, the server rolls."""


@dataclass(frozen=True)
class Appended:
    fight: FightRecord
    steps: tuple[int, ...]
    ruled: tuple[Moment, ...]
    """The exchanges that it closed."""
    status: ExchangeStatus | None
    masks: tuple[Masking, ...]
    receipt: Checkpoint
    warnings: tuple[Caution, ...]


def append(
    caller: Caller,
    id: UUID,
    request: Lines | RollFor,
    expected_version: int,
    *,
    preview: bool = True,
) -> Appended:
    """The `preview` of the open exchange is most of the work, since it tries every reaction."""
    fight, store = caller.whole(id, Right.DECLARE), caller.archive.store()
    if fight.version != expected_version:
        raise Conflict(f"the fight is at version {fight.version}, not {expected_version}")
    revising, cautions = _plan(caller, fight, request)
    events, after = store.stage(fight, revising.drafts)
    is_typed = isinstance(request, Lines) or bool(request.faces)
    _referee(caller, fight, after, revising, is_typed=is_typed)
    appended = _appended(caller, fight, after, revising, cautions, preview)
    store.commit(events)
    store.keep(after, events)
    return appended


def _plan(
    caller: Caller, fight: Fight, request: Lines | RollFor
) -> tuple[Revising, tuple[Caution, ...]]:
    """Also give what is to be said of any `expect` lines."""
    last, is_gm = fight.revision(), caller.may(Right.RUN, fight)
    if isinstance(request, Lines):
        given = request.parts or request.text
        script = read(given, folder=request.sent, after=last.log, is_live=True)
    else:
        script = read(_roll(caller, fight, request), after=last.log, is_live=True)
    log = script.log
    if request.private:
        log = made_private(log, len(last.log.entries))
    added = log.entries[len(last.log.entries) :]
    if not added:
        raise BadInput("there is no entry in that")
    if isinstance(request, Lines) and request.all_private:
        _require_private(added, log)
    # An exchange with hidden dice is tried later, `as_seen`.
    sight, opened = caller.sight(fight), last.log.open_exchange
    is_seen = sight is None or opened is None or sight.sees_exchange(opened.step)
    if isinstance(request, RollFor):
        return revise(last, log, None if request.faces else added[0].step, tries_open=is_seen), ()
    if not is_gm:
        referee.require_players_own(
            log, len(last.log.entries), caller.own(fight), game_of(log.version)
        )
    revising = require_consent(revise(last, log, tries_open=is_seen), last, request.accept_drift)
    return revising, (expectations.false_ones if is_gm else expectations.unchecked_ones)(script)


def _require_private(added: Sequence[Entry], log: Log) -> None:
    for entry in added:
        if not entry.private:
            raise BadInput(
                f"`{write_entry(entry, log)}` cannot be private, so nothing was sent: only a "
                "declaration, dice, a note or an amendment of those can"
            )


def _roll(caller: Caller, fight: Fight, request: RollFor) -> Entry:
    own = caller.own(fight)
    is_own = name_key(request.roller) in map(name_key, own)
    if not caller.may(Right.RUN, fight) and (request.private or not is_own):
        raise Forbidden("only the GM may roll in private, or for another's combatant")
    for lack in waits_of(fight.revision(), caller.sight(fight), own):
        is_wanted = request.purpose in (None, lack.roll.purpose) and request.step in (
            None,
            lack.roll.step,
        )
        if is_wanted and name_key(lack.roll.roller) == name_key(request.roller):
            return rolled_entry(fight.log, lack, request.faces)
    raise BadInput("the open exchange does not wait for that roll")


def _referee(caller: Caller, was: Fight, now: Fight, revising: Revising, *, is_typed: bool) -> None:
    if was.opened.mode is not Mode.REFEREE or not is_typed:
        return
    sight = caller.sight(now)
    before, after = None, as_seen(now.revision(), sight)
    state = Timeline.of(now.revision()).state_after(revising.steps[-1])
    faults = [each for each in revising.rulings if referee.is_refused(each, now.log, state)]
    if after and (after.faults or after.miscounts):
        with suppress(BadInput):  # The new lines may be what mends it.
            before = as_seen(was.revision(), sight)
        referee.refuse_if_late(after, before, now.log.entries[revising.steps[0] - 1 :])
        known = before.faults if before else ()
        faults += referee.brought_on(after.faults, known, revising.steps)
    referee.refuse(faults, sight, revising.steps)


def _appended(
    caller: Caller,
    was: Fight,
    now: Fight,
    revising: Revising,
    cautions: tuple[Caution, ...],
    preview: bool,
) -> Appended:
    view = caller.view(now)
    since = was.log.open_exchange.step if was.log.open_exchange else revising.steps[0]
    ruled = view.played().moments[view.log.place_of(since) :]
    closed = ruled[:-1] if now.log.open_exchange else ruled
    receipt = proofs.checkpoint(caller.archive, now)
    warnings = warnings_in_sight(view.log, revising.steps[0], view.played) + cautions
    opened = status_of(caller, now, view) if preview else None
    return Appended(view, revising.steps, closed, opened, revising.masks, receipt, warnings)
