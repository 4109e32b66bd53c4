"""Rebuilding, replaying and recording fights, beside the stock library with the same events."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from uuid import UUID, uuid4

import rerule
from benchmarks import floors
from benchmarks.stock import Stock
from benchmarks.timing import Row, by_turns
from rerule.replays.recording.new_fights import first_drafts, opening
from rerule.replays.runs.installed_games import find_game, game_names
from rerule.testing import generate

FIGHTS_OF_EACH_GAME = 10
ROUNDS = 9

# Without dice for what only the other version asks, a replay would stop early and seem fast.
FILLED = rerule.ExtraDice(fill="benchmark")


def measure(folder: Path) -> Iterator[Row]:
    games = [game for game in game_names() for _ in range(FIGHTS_OF_EACH_GAME)]
    texts = [generate(game, seed) for seed, game in enumerate(games)]
    others = [find_game(game).version_names[-1] for game in games]
    with (
        rerule.Archive(folder / "ours.db") as archive,
        closing(Stock(folder / "stock.db")) as stock,
    ):

        def record() -> list[str]:
            campaign = uuid4().hex  # In a new one, no fight is known already.
            return [archive.record(rerule.parse(text), campaign=campaign).id for text in texts]

        def rebuild() -> None:
            for id in ids:
                archive.open(id).state()

        def replay() -> None:
            for id, version in zip(ids, others, strict=True):
                if rerule.replay(archive.open(id), version, dice=FILLED).undecided:
                    raise SystemExit("a replay stopped early")

        def stock_save() -> list[UUID]:
            return [stock.save(each) for each in streams]

        def stock_load() -> None:
            for id in stock_ids:
                stock.load(id)

        ids = record()
        rows = (archive.store().recorder.select_events(UUID(id)) for id in ids)
        streams = [stock.texts([len(event.state) for event in each]) for each in rows]
        stock_ids, events = stock_save(), sum(map(len, streams))
        logs = (rerule.parse(text).log for text in texts)
        drafts = [list(first_drafts(log, opening(log))) for log in logs]
        least_reading = (
            partial(f, archive, ids) for f in (floors.of_rebuilding, floors.of_replaying)
        )
        least_writing = partial(floors.of_recording, archive, list(zip(texts, drafts, strict=True)))
        rebuilt, replayed, loaded, *least = by_turns(
            [rebuild, replay, stock_load, *least_reading], ROUNDS
        )
        recorded, saved, stored = by_turns([record, stock_save, least_writing], ROUNDS)

    def row(
        work: str, baseline: str, target: float, ours: float, floor: float, theirs: float
    ) -> Row:
        rates = f"{events / ours:,.0f} events a second against {events / theirs:,.0f}"
        detail = f"{rates}; at its floor, {theirs / floor:.3g}"
        return Row(f"Rate of {work}", f"Stock's {baseline}", theirs / ours, target, False, detail)

    yield row("rebuilding a stored fight's state", "loading", 8, rebuilt, least[0], loaded)
    yield row("replaying it under another version", "loading", 3, replayed, least[1], loaded)
    yield row("recording: parse, rule, chain, store", "saving", 1, recorded, stored, saved)
