"""Results with no faces. They are taken on trust, so an audit can only point them out."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rerule.domain.engine.readings import RollId, Shortfall
from rerule.domain.rulings import Mark
from rerule.domain.values import Value
from rerule.replays.odds.meanings import MOST_DICE, meanings
from rerule.replays.replay import Replay
from rerule.replays.running import as_played


@dataclass(frozen=True)
class Trusted:
    step: int
    line: int | None
    text: str
    is_impossible: bool
    """It is more than its dice could show."""


def taken_on_trust(played: Replay) -> Iterator[Trusted]:
    if Mark.TRUSTED not in played.marks:
        return
    referee = as_played(played.log)
    referee.run()
    for ruling in (each for moment in played.moments for each in moment.rulings):
        throw = ruling.throw
        if throw is None or throw.dice:
            continue
        roll, is_impossible = RollId(ruling.step, throw.purpose, throw.roller), False
        if roll in referee.terms.faceless and throw.asked <= MOST_DICE:
            asked, reading = referee.terms.faceless[roll]
            chances, error = meanings(Shortfall(roll, None, "", asked, (), reading))
            most = max(_size(reading.numbers(meaning)) for meaning, _ in chances)
            is_impossible = not error and _size(ruling.numbers) > most
        yield Trusted(ruling.step, played.log.entry(ruling.step).line, ruling.text, is_impossible)


def _size(numbers: Mapping[str, Value]) -> int:
    """A reading's first number is its successes, or its total."""
    first = next(iter(numbers.values()), 0)
    return first if isinstance(first, int) else 0
