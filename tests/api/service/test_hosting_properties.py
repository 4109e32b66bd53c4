"""Generated fights, played live and seen by someone from whom parts are kept."""

from contextlib import suppress
from random import Random
from uuid import UUID

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import rerule
from rerule.api.answers.base import dumps
from rerule.api.answers.live import appended as describe
from rerule.api.service.callers import Caller
from rerule.api.service.hosting import fights, live
from rerule.domain.access.roles import Grant, Role
from rerule.domain.history.events import Mode
from rerule.domain.record.entries import Declaration, Roll, Rules
from rerule.replays.formats.notation.writer import write_entry
from rerule.replays.runs.installed_games import find_game
from tests.support.corpus import GAMES, scripts_of
from tests.support.generated import wild_fights

pytestmark = pytest.mark.parametrize("game", GAMES)


def caller(archive, role):
    return Caller(archive, Grant(id="0", name=role, role=role))


def render(appended):
    return dumps(describe(appended)).encode()


@settings(max_examples=6)
@given(data=st.data())
def test_line_by_line_gives_the_rulings_that_recording_it_whole_does(game, data):
    whole = rerule.parse(data.draw(wild_fights(game)))
    first, *rest = map(write_entry, whole.log.entries)
    with rerule.Archive(":memory:") as archive:
        gm = caller(archive, Role.GM)
        id = UUID(fights.open_fight(gm, first, live=Mode.RECORD).id)
        for line in rest:
            try:
                at = gm.fight(id).stored.version
                render(live.append(gm, id, live.Lines(line), at, preview=at % 3 == 0))
            except rerule.BadInput as error:
                # A face that fits no die is refused at once, though a later line would strike it.
                assume("has no face" not in str(error))
                raise
        stored = gm.fight(id).stored.revision().rulings
    assert stored == tuple(r for moment in rerule.as_played(whole).moments for r in moment.rulings)


@settings(max_examples=8)
@given(data=st.data(), random=st.randoms(use_true_random=True))
def test_a_spectator_knows_the_true_state_and_can_ask_anything(game, data, random):
    entries = rerule.parse(data.draw(wild_fights(game))).log.entries
    lines = [
        write_entry(each) + " private=yes" * (can_hide(each) and random.random() < 0.3)
        for each in entries
    ]
    with rerule.Archive(":memory:") as archive:
        id = UUID(archive.record(rerule.parse("\n".join(lines))).id)
        whole, seen = (caller(archive, role).fight(id) for role in (Role.GM, Role.SPECTATOR))
    echoes = find_game(game).echoes
    for one, other in zip(whole.played().moments, seen.played().moments, strict=True):
        for holder in one.after.sheets:
            true, known = (each.after.fields(*holder) for each in (one, other))
            assert {name for name in true if true[name] != known[name]} <= echoes
    hidden = {each.step for each in whole.log.entries if each.private}
    assert not any(getattr(seen.log.entry(step), "rolls", ()) for step in hidden)
    rerule.audit(seen)
    with suppress(rerule.BadInput):
        rerule.compare(seen, *find_game(game).version_names)


def knowledge(fight):
    log, played = fight.log, fight.played()
    return (
        [(each.log, each.rulings) for each in fight.stored.revisions],
        (log.exchanges, log.names, log.title, log.withheld),
        (log.corrections.voids, dict(log.corrections.amendments)),
        (played.moments, played.marks, fight.stored.origins),
    )


def test_a_fight_that_grew_in_memory_is_seen_as_one_loaded_afresh(game, monkeypatch):
    """By each kind of reader, after each line, on the server that took it and on another."""
    monkeypatch.setattr("rerule.domain.history.revisions._MOST_APART", 10)
    random = Random(game)
    logs = [each.log for each in scripts_of(game) if len(each.log.entries) < 50]
    plotted = [log for log in logs if any(getattr(e, "verb", "") == "release" for e in log.entries)]
    for log in (*plotted[:6], *random.sample(logs, 3)):
        first, *rest = [partly_hidden(each, random) for each in log.entries]
        plays = tuple(log.names[:1])
        with rerule.Archive() as own, rerule.Archive() as other:
            opening = log.entries.index(next(e for e in log.entries if isinstance(e, Rules)))
            text = "\n".join([first, *rest[:opening]])
            id = UUID(fights.open_fight(caller(own, Role.GM), text, live=Mode.RECORD).id)
            for line in rest[opening:]:
                version = own.store().recent(id).version
                gm = caller(own, Role.GM)
                render(live.append(gm, id, live.Lines(line), version, preview=version % 3 == 0))
                for role in (Role.GM, Role.PLAYER, Role.SPECTATOR):
                    grant = Grant(id="0", name=role, role=role, combatants=plays)
                    afresh = knowledge(Caller(own, grant).view(own.store().load(id)))
                    assert knowledge(Caller(own, grant).fight(id)) == afresh
                    assert knowledge(Caller(other, grant).fight(id)) == afresh


def partly_hidden(entry, random):
    if getattr(entry, "verb", "") == "prepare" and can_hide(entry):
        return write_entry(replace(entry, keys=entry.keys | {"secret": True}))
    return write_entry(entry) + " private=yes" * (can_hide(entry) and random.random() < 0.2)


def can_hide(entry):
    return isinstance(entry, Declaration | Roll) and "sealed" not in getattr(entry, "keys", ())
