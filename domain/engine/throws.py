"""Reading a declaration's dice: too many, too few, faceless or missing."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any, Generic, NamedTuple, cast

from rerule.domain.engine import core
from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.declared import AnyDeclared
from rerule.domain.engine.readings import (
    Assumption,
    Foresight,
    M,
    MissingDice,
    Reading,
    RollId,
    Shortfall,
    Tally,
)
from rerule.domain.engine.rules import Rule
from rerule.domain.record.dice import Dice, Result
from rerule.domain.record.rulings import DieRead, Kind, Mark, Throw
from rerule.domain.record.state import State
from rerule.domain.text.errors import BadInput, Problem
from rerule.domain.text.values import counted


class Part(NamedTuple):
    """The run of a roll's faces that are of one size of die. The last has no `stop`."""

    start: int = 0
    stop: int | None = None
    has_strays: bool = False
    """Whether faces past those that are needed may be of any size of die."""


_WHOLE = Part()


class Throwing(Generic[M]):
    """One roll of one declaration."""

    def __init__(
        self,
        move: AnyDeclared,
        rule: Rule,
        reading: Reading[M],
        roll: RollId,
        keep: Callable[[M], None] | None = None,
        leads_to: Callable[[M], Hashable] | None = None,
        part: Part = _WHOLE,
        gist: Callable[[M], Hashable] | None = None,
    ) -> None:
        self._keep, self._leads_to, self._part, self._gist = keep, leads_to, part, gist
        self._move, self._rule, self._reading, self._roll = move, rule, reading, roll
        self._scene, self._terms = move.scene, move.scene.terms

    def state_pool(self, rule: Rule, pool: Sum) -> None:
        if self._terms.is_silent:
            return
        self._move.pools[self._roll] = pool
        dice = counted(pool.whole, "die", "dice")
        text = f"{self._move.name_of(self._roll)} takes {dice}: {pool}"
        self._move.say(rule, text, Kind.POOL, {**pool.numbers, "dice": pool.whole})

    def read_result(self, asked: int, written: list[Dice]) -> M | None:
        """The meaning of a result with no faces, if one is written that answers what is asked."""
        results = [dice.result for dice in written if dice.result is not None]
        # Faces beside a result, or two results, do not say which dice each stands for.
        if len(results) != 1 or any(dice.faces for dice in written):
            return None
        meaning = self._reading.told(results[0]) if self._vouches_for(asked) else None
        if meaning is None:
            return None
        self._scene.mark(Mark.TRUSTED)
        name = self._move.name_of(self._roll)
        self._move.take_on_trust(f"{name} is a result with no faces, [{results[0]}]")
        return self._say(meaning, asked, f"[{results[0]}], taken on trust")

    def read_faces(self, asked: int, written: list[Dice]) -> M:
        for dice in written:
            if dice.result is not None:
                return self._make_up(asked, (), dice.result)
        every = tuple([face for dice in written for face in dice.faces])
        faces = every[self._part.start : self._part.stop]
        if self._part.stop is None:
            faces = self._terms.arranged.get(self._roll, faces)
        own = faces[:asked] if self._part.has_strays else faces
        if own and max(own) > self._reading.sides:
            where = self._move.name_of(self._roll)
            if self._part.start or self._part.stop:
                where += ", whose dice stand in the order of their sizes in the expression"
            cause = f"a d{self._reading.sides} has no face {max(own)} ({where})"
            raise BadInput(Problem(cause, line=self._move.declaration.line))
        needed = dice_needed(self._reading, asked, faces)
        all_count = self._terms.tolerates(self._roll.step, core.DICE_COUNT)
        all_count = all_count or core.DICE_COUNT.id in self._move.trusted_rules
        if len(faces) < needed and not (every and all_count):
            return self._make_up(asked, faces, is_begun=bool(every))
        used = len(faces) if all_count else needed
        meaning = self._say_faces(needed, faces, used)
        if len(faces) != needed and self._part.stop is None:
            self._report_count(needed + self._part.start, len(every), faces[used:])
        return meaning

    def _vouches_for(self, asked: int) -> bool:
        self._terms.faceless[self._roll] = asked, self._reading
        if self._terms.as_played:
            return True
        at_table = self._terms.at_table().faceless.get(self._roll)
        return (
            self._terms.is_own_version if at_table is None else at_table == (asked, self._reading)
        )

    def _make_up(
        self,
        asked: int,
        faces: tuple[int, ...],
        result: Result | None = None,
        *,
        is_begun: bool = False,
    ) -> M:
        """Ask the run's provider, if it has one. No die is ever made up otherwise."""
        line, provider = self._move.declaration.line, self._terms.provider
        if self._move.is_excused_from_rolling or (
            not is_begun and self._terms.tolerates(self._roll.step, core.MISSING_ROLL)
        ):
            provider = None
        now, is_echoed = State(self._scene.sheets), self._keep is not None
        sight = self._leads_to and Foresight(now, self._leads_to, is_echoed)
        verb, part = self._move.verb, (self._part.start, self._part.stop is not None)
        reading, gist = self._reading, self._gist
        while len(faces) < (needed := dice_needed(reading, asked, faces)):
            lack = Shortfall(
                self._roll, line, verb, needed, faces, reading, result, sight, *part, gist=gist
            )
            answer = provider(lack) if provider else None
            if answer is None:
                raise MissingDice(lack)
            self._scene.mark(answer.mark)
            if isinstance(answer, Assumption):
                return self._say(cast(M, answer.meaning), needed, f"dice {answer.mark}")
            if not answer.faces:
                break
            faces, result = faces + answer.faces, None
        return self._say_faces(needed, faces, min(needed, len(faces)))

    def _say_faces(self, asked: int, faces: tuple[int, ...], used: int) -> M:
        reading, read = self._reading, faces[:used]
        if not read:
            return self._say(reading.read(()), asked, _listed(read))
        dice, scores = zip(*map(_face_reader(reading), read), strict=True)
        for face in faces[used:]:
            dice += (DieRead(face, reading.mark(face), False),)
        return self._say(
            reading.of_scores(scores), asked, _listed(read), dice, reading.working(read)
        )

    def _say(
        self,
        meaning: M,
        asked: int,
        shown: str,
        dice: tuple[DieRead, ...] = (),
        working: Sum | None = None,
    ) -> M:
        if self._keep:
            self._keep(meaning)
        if self._terms.is_silent:
            return meaning
        text = f"{self._roll.roller} rolls {shown}: {self._reading.describe(meaning)}"
        self._scene.say(
            self._rule,
            f"{text}, from {working}" if working else text,
            Kind.READ,
            self._reading.numbers(meaning),
            step=self._roll.step,
            throw=Throw(self._roll.purpose, self._roll.roller, self._reading.sides, asked, dice),
        )
        return meaning

    def _report_count(self, asked: int, rolled: int, unused: tuple[int, ...]) -> None:
        numbers, roll = {"asked": asked, "rolled": rolled}, self._move.name_of(self._roll)
        if self._terms.is_own_version:
            why = self._move.miscount(self._roll, rolled, asked)
            self._move.report(core.DICE_COUNT.broken(why), numbers, self._roll)
        if unused:
            text = f"Only the first {asked} of {roll} count; {_listed(unused)} is unused"
            self._move.say(core.DICE_COUNT, text, Kind.UNUSED, numbers)


def dice_needed(reading: Reading[Any], asked: int, faces: tuple[int, ...]) -> int:
    """The dice asked for, and those that their faces earn."""
    for place, earns in enumerate(map(reading.earns, faces)):
        if earns and place < asked:
            asked += 1
    return asked


@lru_cache(maxsize=1024)
def _face_reader(reading: Reading[Any]) -> Callable[[int], tuple[DieRead, Tally]]:
    """Equal readings read every face alike, and a fight has few of either."""
    return cache(lambda face: (DieRead(face, reading.mark(face)), reading.score(face)))


def _listed(faces: tuple[int, ...]) -> str:
    return f"[{' '.join(map(str, faces))}]"
