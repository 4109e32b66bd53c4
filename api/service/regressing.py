"""Regression replays of many fights, in this process or in a pool."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from rerule.api.service.archive import Archive, require_stored
from rerule.api.service.exports import line_of
from rerule.api.service.files import files_under
from rerule.api.service.proofs import whole_export
from rerule.domain.errors import BadInput, StoreError
from rerule.domain.fight import Fight
from rerule.replays.regression import Drift, drifts

_FIGHTS_IN_A_CHUNK = 25


@dataclass(frozen=True)
class Changed:
    drift: Drift
    line: int | None
    text: str
    """The entry that was ruled on."""


@dataclass(frozen=True)
class Regressed:
    """One fight."""

    name: str
    """Its id, or its file."""
    steps: int = 0
    release: str = ""
    """That made its latest revision."""
    changed: tuple[Changed, ...] = ()
    error: str | None = None
    """Why it could not be ruled again."""


@dataclass(frozen=True)
class Group:
    rule: str
    fights: int
    exchanges: int
    smallest: Regressed
    example: Changed


def names_to_regress(archive: Archive, paths: Sequence[str]) -> list[str]:
    """The exports under some paths; with none, every stored fight."""
    if paths:
        return [str(each) for each in files_under(paths, ".jsonl")]
    return archive.existing_store().recorder.every_fight()


def regress(names: Sequence[str], db: str | None, jobs: int) -> Iterator[Regressed]:
    """In the order of `names`, which are ids in `db`, or with none, files."""
    starts = range(0, len(names), _FIGHTS_IN_A_CHUNK)
    chunks, work = [names[n : n + _FIGHTS_IN_A_CHUNK] for n in starts], partial(_regress_chunk, db)
    if jobs == 1:
        yield from (each for chunk in chunks for each in work(chunk))
        return
    # Spawned, since a forked worker would share this process's connections to the database.
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        yield from (each for done in pool.map(work, chunks) for each in done)


def _regress_chunk(db: str | None, names: Sequence[str]) -> list[Regressed]:
    results = []
    with Archive(db) as archive:
        for name in names:
            try:
                fight = require_stored(archive.open(name)) if db else whole_export(Path(name))[0]
                results.append(_regressed(name, fight))
            except StoreError:
                raise
            except BadInput as error:
                results.append(Regressed(name, error=str(error)))
    return results


def _regressed(name: str, fight: Fight) -> Regressed:
    revision = fight.revision()
    log = revision.log
    found = ((each, log.entry(each.ruling.step)) for each in drifts(revision))
    changed = tuple(Changed(drift, entry.line, line_of(entry, log)) for drift, entry in found)
    return Regressed(name, len(log.entries), revision.release, changed)


def by_rule(results: Sequence[Regressed]) -> list[Group]:
    """The rule that touches most fights comes first. Its example is from the shortest of them."""
    touched: dict[str, list[tuple[Regressed, Changed]]] = {}
    for fight in results:
        for each in fight.changed:
            touched.setdefault(each.drift.ruling.rule, []).append((fight, each))
    groups = [
        Group(
            rule, len({f.name for f, _ in found}), len(found), *min(found, key=lambda e: e[0].steps)
        )
        for rule, found in touched.items()
    ]
    return sorted(groups, key=lambda group: (-group.fights, group.rule))
