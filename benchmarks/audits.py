"""Auditing a log with a mistake in every tenth exchange, beside auditing its first tenth."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path

import rerule
from benchmarks.fights import with_mistakes
from benchmarks.timing import Row, least_cpu, ms
from rerule.replays.runs.installed_games import game_names

LONG = 300


def measure(_: Path) -> Iterator[Row]:
    times = {game: _times(game) for game in game_names()}
    long, short = map(sum, zip(*times.values(), strict=True))
    each = ", ".join(f"{game} {one / other:.0f}" for game, (one, other) in times.items())
    work = "Time to audit a log with a mistake in every tenth exchange"
    yield Row(work, "One a tenth as long", long / short, 12, True, f"{ms(long, short)}; {each}")


def _times(game: str) -> list[float]:
    played = with_mistakes(game, LONG)
    lines = list(accumulate(each.count("\n") + 1 for each in played))
    tenth = bisect_right(lines, lines[-1] / 10)

    def audit(exchanges: int) -> None:
        findings = rerule.audit(rerule.parse("\n".join(played[:exchanges]))).findings
        if len(findings) != (exchanges + 5) // 10 or any(each.chance is None for each in findings):
            raise SystemExit(f"the audit of {game} did not follow each mistake to the end")

    return least_cpu([partial(audit, LONG)], 1) + least_cpu([partial(audit, tenth)], 3)
