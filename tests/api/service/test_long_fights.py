"""A server's work on a fight does not grow with the fight. Calls are counted, not timed."""

import sys
from uuid import UUID, uuid4

import pytest

import rerule
from rerule.api.answers import replays
from rerule.api.service.callers import Caller
from rerule.api.service.hosting import fights, live
from rerule.domain.access.roles import Grant, Right, Role
from rerule.domain.history.events import Mode
from rerule.domain.history.fight import Fight
from rerule.projections.store.fight_cache import FightCache
from tests.api.service.test_hosting_properties import render
from tests.support.samples import CAST

ROUND = """\
round
turn Archer
Archer attack Link with=bow [1 1 1 1] private=yes
Link block [1 successes]
note "a note"
turn Link
Link prepare with=sword when=attack secret=yes
"""


def calls_in(work):
    calls = []
    sys.setprofile(lambda *event: calls.append(None))
    try:
        work()
    finally:
        sys.setprofile(None)
    return len(calls)


def calls_to_play_a_round_after(rounds):
    with rerule.Archive(":memory:") as archive:
        gm = Caller(archive, Grant(id="1", name="GM", role=Role.GM))
        player = Caller(archive, Grant(id="2", name="P", role=Role.PLAYER, combatants=("Link",)))
        text = CAST.replace("standard", "alternate") + ROUND * rounds
        id = UUID(fights.open_fight(gm, text, live=Mode.REFEREE).id)

        def play():
            for line in ROUND.splitlines():
                version = gm.whole(id, Right.READ).version
                who = player if line.startswith("Link prepare") else gm
                render(live.append(who, id, live.Lines(line), version))
                replays.ending(rerule.as_played(player.fight(id), to=12))

        play()
        return calls_in(play)


def test_appending_and_seeking_take_no_more_calls_in_a_long_fight():
    short = calls_to_play_a_round_after(3)
    assert calls_to_play_a_round_after(300) < short * 1.05


def test_an_append_by_another_server_is_seen_and_an_altered_one_is_refused(database):
    with rerule.Archive() as one, rerule.Archive() as other:
        id = one.record(rerule.parse(CAST)).id
        one.store().recent(UUID(id))
        rerule.raise_dispute(other, other.open(id), 2, "first")
        assert len(one.store().recent(UUID(id)).disputes) == 1
        last = rerule.raise_dispute(other, other.open(id), 2, "second").stored.version
        database.tamper("DELETE FROM rerule_events WHERE position = :last", last=last)
        with pytest.raises(rerule.BrokenHistory, match=f"event {last} is missing"):
            one.store().recent(UUID(id))


def test_listeners_are_told_from_memory_just_what_is_stored(database):
    with rerule.Archive() as archive:
        gm, store = (
            Caller(archive, Grant(id="1", name="GM", role=Role.GM)),
            archive.store(create=True),
        )
        id = UUID(fights.open_fight(gm, CAST, live=Mode.RECORD).id)

        def append(text):
            live.append(gm, id, live.Lines(text), store.recent(id).version, preview=False)

        append("round\nturn Archer")
        with pytest.raises(ZeroDivisionError), store.database.as_one():
            append('note "undone"')
            raise ZeroDivisionError
        fight = store.recent(id)
        stored = list(store.stream(id, fight.version))
        assert stored[-1].hash == store.load(id).head
        for after in range(fight.version + 1):
            assert store.events_of(fight, after) == stored[after:]
        assert (
            store.events_of(fight, fight.version - 1)[0]
            is store.events_of(fight, fight.version - 2)[1]
        )


def test_the_fights_asked_for_least_lately_make_room():
    a, b, c, huge = (Fight(uuid4(), n, "", None, (), (), {}) for n in (4, 4, 4, 99))
    recent = FightCache(10)
    for each in (a, b, a, c):
        recent.put(each)
    assert [recent.get(each.id) for each in (a, b, c)] == [a, None, c]
    recent.put(huge)
    assert [recent.get(each.id) for each in (a, c, huge)] == [None, None, huge]
