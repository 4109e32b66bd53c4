"""A convention on one server: how much longer an entry takes to reach the other screens.

    python -m benchmarks.load [--tables N] [--listeners N] [--seconds N] [--db URL] …

It starts a real server. First a table of each game plays alone. Then all the tables play, while
audits and odds are asked for. It fails if any event is lost, doubled or out of order.
"""

import argparse
import asyncio
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress
from dataclasses import dataclass, fields
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from time import perf_counter
from uuid import UUID

import psutil

import rerule
from benchmarks import odds
from benchmarks.convention import Listener, Table, keep_asking
from benchmarks.timing import Row, ms
from rerule.api.http.server import allow_open_files
from rerule.api.service.callers import Caller
from rerule.api.service.hosting import fights, tokens
from rerule.domain.access.roles import Grant, Role
from rerule.domain.history.events import Mode
from rerule.domain.record.entries import Declaration, Resolve
from rerule.projections.store.tokens import Tokens
from rerule.replays.formats.notation.writer import write_entry
from rerule.replays.runs.installed_games import game_names
from rerule.testing import generate

SHARE_PRIVATE = 0.1
LINES_BEFORE = 40
"""At most. Each table is already so far into its fight."""
WARMING_ENTRIES = 5
SECONDS_BETWEEN_ALONE = 0.05


@dataclass
class Sizes:
    tables: int = 200
    listeners: int = 1000
    every: float = 2
    """Seconds between a table's entries."""
    seconds: float = 20
    askers: int = 2
    """Half ask for audits and half for odds, each again as soon as it has its answer."""
    alone: int = 40
    """Entries for each table that plays alone."""
    preview: int = 1
    """With 0, the answer to an entry does not work out who may react."""
    servers: int = 1
    """Processes on the one database. All of a table's requests go to one of them."""
    db: str = ""
    """An empty database. Else an SQLite file."""


def measure(folder: Path) -> Iterator[Row]:
    for preview in (0, 1):
        (folder / str(preview)).mkdir()
        yield _measure(folder / str(preview), Sizes(preview=preview))


def _measure(folder: Path, sizes: Sizes) -> Row:
    allow_open_files()
    with rerule.Archive(sizes.db or folder / "fights.db", folder / "key.pem") as archive:
        hall = _Hall(archive, sizes)
    with ExitStack() as stack:
        logs = (folder / f"server-{number}.log" for number in range(sizes.servers))
        servers = dict(stack.enter_context(_serving(archive, log)) for log in logs)
        return asyncio.run(hall.run(servers))


class _Hall:
    def __init__(self, archive: rerule.Archive, sizes: Sizes) -> None:
        database, self._sizes = archive.store(create=True).database, sizes
        grant, self._token = Tokens(database).issue(Grant(name="Owner", role=Role.OWNER))
        self._owner, self._random = Caller(archive, grant), Random(0)
        self._entries = round(sizes.seconds / sizes.every)
        share, more = divmod(sizes.listeners, sizes.tables)
        games = cycle(game_names())
        with database.as_one():
            self._alone = [self._table(game, max(share, 1)) for game in game_names()]
            self._tables = [
                self._table(next(games), share + (n < more)) for n in range(sizes.tables)
            ]
            self._odds = f"/v1/fights/{fights.open_fight(self._owner, odds.FIGHT).id}/odds"

    def _table(self, game: str, listeners: int) -> Table:
        """In referee mode. Each listener has a player's token of its own."""
        lines = _lines(game, LINES_BEFORE + WARMING_ENTRIES + max(self._entries, self._sizes.alone))
        turns = [n for n, line in enumerate(lines) if line.startswith("turn")]
        start = self._random.choice([n for n in turns if n <= turns[0] + LINES_BEFORE])
        id = UUID(fights.open_fight(self._owner, "\n".join(lines[:start]), live=Mode.REFEREE).id)
        fight = self._owner.archive.store().recent(id)

        def token(role: Role, *plays: str) -> str:
            return tokens.issue_token(self._owner, role, role, fight=id, combatants=plays)[1]

        names = cycle(fight.log.names)
        players = [Listener(token(Role.PLAYER, next(names))) for _ in range(listeners)]
        return Table(
            f"/v1/fights/{id}",
            token(Role.GM),
            fight.version,
            iter(lines[start:]),
            players,
            bool(self._sizes.preview),
        )

    async def run(self, servers: dict[int, psutil.Process]) -> Row:
        """`servers` are by their ports."""
        alone: list[float] = []
        for table, port in zip(self._alone, cycle(servers)):
            alone += await self._play_alone(table, port)
        audits = [f"{table.path}/audit" for table in self._tables]
        questions = [audits, [f"{self._odds}?of=Bo.damage"]] * self._sizes.askers
        answered: list[str] = []
        async with AsyncExitStack() as stack:
            for table, port in zip(self._tables, cycle(servers)):
                await table.open(port, stack)
            asking = [
                asyncio.create_task(keep_asking(port, self._token, cycle(paths), answered))
                for paths, port in zip(questions[: self._sizes.askers], cycle(servers))
            ]
            # Their workers take a while to start, and a fight's first entry rules all of it.
            for table in self._tables:
                await table.say(0)
                await table.delays()
            while len(answered) < 4 * len(asking) and not any(each.done() for each in asking):
                await asyncio.sleep(0.1)
            answered.clear()
            start, cpu = perf_counter(), _cpu(servers.values())
            await asyncio.gather(*(each.play(self._times(start)) for each in self._tables))
            together = [delay for table in self._tables for delay in await table.delays()]
            cpu = (_cpu(servers.values()) - cpu) / (self._entries * len(self._tables))
            for task in asking:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task
        work = f"p95 from entry to listener{'' if self._sizes.preview else ', with no preview'}"
        loaded, quiet = (quantiles(each, n=20)[-1] for each in (together, alone))
        detail = (
            f"{ms(loaded, quiet)}; medians {ms(median(together), median(alone))}; "
            f"{len(together):,} deliveries, {len(answered):,} questions; "
            f"{cpu * 1000:.1f} ms of the server's CPU an entry"
        )
        return Row(work, "That of one table alone", loaded / quiet, 3, True, detail)

    async def _play_alone(self, table: Table, port: int) -> list[float]:
        delays = []
        async with AsyncExitStack() as stack:
            await table.open(port, stack)
            for number in range(WARMING_ENTRIES + self._sizes.alone):
                await table.play([perf_counter() + SECONDS_BETWEEN_ALONE])
                found = await table.delays()
                delays += found if number >= WARMING_ENTRIES else []
        return delays

    def _times(self, start: float) -> list[float]:
        """Each table keeps its own time."""
        first = start + self._random.random() * self._sizes.every
        return [first + n * self._sizes.every for n in range(self._entries)]


@cache
def _lines(game: str, count: int) -> list[str]:
    """At least so many after the cast. Some are the GM's alone, so each player's view differs."""
    random, log = Random(game), rerule.parse(generate(game, 0, exchanges=count)).log
    return [
        write_entry(each)
        + " private=yes" * (isinstance(each, Declaration) and random.random() < SHARE_PRIVATE)
        for each in log.entries
        if not isinstance(each, Resolve)
    ]


@contextmanager
def _serving(archive: rerule.Archive, log: Path) -> Iterator[tuple[int, psutil.Process]]:
    words = [sys.executable, "-m", "rerule", "serve", "--port", "0", "--rate-limit", "0"]
    words += ["--db", archive.location, "--key", str(archive.key_file)]
    with log.open("w") as errors, Popen(words, stdout=PIPE, stderr=errors, text=True) as server:
        try:
            if not (port := re.search(r":(\d+)$", server.stdout.readline())):
                raise SystemExit(log.read_text())
            yield int(port[1]), psutil.Process(server.pid)
        finally:
            server.terminate()


def _cpu(processes: Iterable[psutil.Process]) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in processes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for each in fields(Sizes):
        parser.add_argument(f"--{each.name}", type=each.type, default=each.default)
    with TemporaryDirectory() as folder:
        row = _measure(Path(folder), Sizes(**vars(parser.parse_args())))
    print(row)
    return int(not row.is_met)


if __name__ == "__main__":
    sys.exit(main())
