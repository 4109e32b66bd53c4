"""What a short roll may mean, and the chance of each meaning."""

from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from icepool import Die, Vector

from rerule.domain.engine.readings import Reading, Shortfall

MOST_DICE = 40
"""A roll that lacks more is sampled."""
EARNED_DICE = 8
"""A die that earns another may do so for ever, so the chain is cut after this many."""


class Meanings(NamedTuple):
    chances: tuple[tuple[Hashable, Fraction], ...]
    error: Fraction
    """At most this much chance is misplaced, by cutting chains of earned dice short."""


def meanings(lack: Shortfall) -> Meanings:
    return _meanings(lack.reading, lack.faces, lack.lacking)


@lru_cache(maxsize=1024)
def _meanings(reading: Reading[Any], faces: tuple[int, ...], lacking: int) -> Meanings:
    die, earning = _die(reading)
    tallies: Any = lacking @ die
    for face in faces:
        tallies += Vector(reading.score(face))
    counts: dict[Hashable, int] = defaultdict(int)
    for tally, count in tallies.items():
        counts[reading.meaning(tuple(tally))] += count
    total = tallies.denominator()
    chances = tuple((meaning, Fraction(count, total)) for meaning, count in counts.items())
    return Meanings(chances, lacking * earning ** (EARNED_DICE + 1))


def _die(reading: Reading[Any]) -> tuple[Any, Fraction]:
    """The tally of one die with all that it earns, and the chance that a die earns another."""
    faces = range(1, reading.sides + 1)
    scores = [(Vector(reading.score(face)), reading.earns(face)) for face in faces]
    earning = Fraction(sum(earns for _, earns in scores), reading.sides)
    die: Any = Die([score for score, _ in scores])
    for _ in range(EARNED_DICE if earning else 0):
        die = Die([die + score if earns else score for score, earns in scores])
    return die, earning
