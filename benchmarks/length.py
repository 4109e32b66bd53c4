"""What a fight's length costs: to append to it, to seek in it, and to record and replay it."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from uuid import UUID

import rerule
from benchmarks.store import FILLED
from benchmarks.timing import Row, by_turns, ms, seconds
from rerule.api import documents
from rerule.api.documents import live
from rerule.api.service.hosting import managing, playing
from rerule.api.service.hosting.callers import Caller
from rerule.domain.access import Grant, Right, Role
from rerule.domain.entries import Declaration, Resolve
from rerule.domain.events import Mode
from rerule.replays.catalog import find_game, game_names
from rerule.replays.notation.writer import write_entry
from rerule.testing import generate

SHORT, LONG = 100, 10_000
APPENDS = 60
SEEKS = 200
SHARE_PRIVATE = 0.1


def measure(folder: Path) -> Iterator[Row]:
    times = Counter[tuple[str, int]]()
    with rerule.Archive(folder / "fights.db", folder / "key.pem") as archive:
        for game in game_names():
            lines = _lines(game)
            tables = [_Table(archive, lines, length) for length in (SHORT, LONG)]
            for _ in range(APPENDS):
                for table in tables:
                    times["append", table.length] += seconds(table.append) / APPENDS
                    times["follow", table.length] += seconds(table.follow) / APPENDS
            for _ in range(SEEKS):
                for table in tables:
                    times["seek", table.length] += seconds(table.seek) / SEEKS
        small, large = by_turns([_Whole(archive, 200), _Whole(archive, 2_000)], 5)
    for key, work in (
        ("append", "Append an entry, at 10,000 entries over at 100"),
        ("follow", "  and a player's first look after it"),
        ("seek", "Seek a step as a player, at 10,000 over at 100"),
    ):
        short, long = (times[key, length] / len(game_names()) for length in (SHORT, LONG))
        yield Row(work, long / short, 2, True, ms(long, short))
    yield Row(
        "Record and replay a fight ten times as long", large / small, 12, True, ms(large, small)
    )


def _lines(game: str) -> list[str]:
    """Some of them are the GM's alone, so that a player is given a veiled copy."""
    random, log = Random(game), rerule.parse(generate(game, 0, exchanges=LONG * 2 // 3)).log
    return [
        write_entry(each)
        + " private=yes" * (isinstance(each, Declaration) and random.random() < SHARE_PRIVATE)
        for each in log.entries
        if not isinstance(each, Resolve)
    ]


class _Table:
    """A live fight in referee mode, through the use cases that the routes call."""

    def __init__(self, archive: rerule.Archive, lines: list[str], length: int) -> None:
        start = next(n for n in range(length, len(lines)) if lines[n].startswith("turn"))
        self.length, self._coming, self._random = length, iter(lines[start:]), Random(length)
        self._gm = Caller(archive, Grant(id="gm", name="GM", role=Role.GM))
        opened = managing.open_fight(self._gm, "\n".join(lines[:start]), live=Mode.REFEREE)
        self._id = UUID(opened.id)
        own = tuple(self._gm.fight(self._id).log.names[:1])
        self._player = Caller(archive, Grant(name="Player", role=Role.PLAYER, combatants=own))
        # The first request for a fight reads all of it.
        self.append()
        self.follow()

    def append(self) -> None:
        version = self._gm.whole(self._id, Right.READ).version
        playing.append(
            self._gm, self._id, playing.Lines(next(self._coming)), version, None, _render
        )

    def follow(self) -> None:
        documents.dumps(documents.ending(rerule.as_played(self._player.fight(self._id))))

    def seek(self) -> None:
        step = self._random.randrange(SHORT // 2, self.length)
        documents.dumps(documents.ending(rerule.as_played(self._player.fight(self._id), to=step)))


def _render(appended: playing.Appended) -> bytes:
    return documents.dumps(live.appended(appended)).encode()


class _Whole:
    def __init__(self, archive: rerule.Archive, exchanges: int) -> None:
        self._archive = archive
        self._texts = {game: generate(game, 1, exchanges=exchanges) for game in game_names()}

    def __call__(self) -> None:
        for game, text in self._texts.items():
            fight = self._archive.open(self._archive.record(rerule.parse(text), again=True).id)
            rerule.replay(fight, find_game(game).version_names[-1], dice=FILLED)
