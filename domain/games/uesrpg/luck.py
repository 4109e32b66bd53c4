"""Luck: rolling a failed test again, adding degrees to one that passed, and `burn_luck`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

from rerule.domain.engine import core
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.moves import Aliases, AnyMove, Fate, Timing
from rerule.domain.engine.readings import Reading
from rerule.domain.engine.rerolls import Reroll
from rerule.domain.engine.rules import Violation
from rerule.domain.games.uesrpg.book import BOOK, T
from rerule.domain.games.uesrpg.declarations import UesrpgMove
from rerule.domain.games.uesrpg.fields import Fighter
from rerule.domain.games.uesrpg.rolls import FAILED, Grade
from rerule.domain.record.rulings import Kind
from rerule.domain.text.values import counted

LUCK = BOOK.rule(
    "luck",
    T,
    "A Luck point re-rolls a failed test, written `[87>34]`, but only once and never a critical "
    "failure. `luck_degrees=N` spends N points to add N degrees to a test that passed. With "
    "`burn=yes`, the `luck` score pays instead: 3 for a re-roll, 1 for a degree, and 5 to make a "
    "critical failure a plain one, or all that is left. Luck and Stamina cannot both be spent on "
    "one test.",
    forbids=True,
)
BURN_LUCK = BOOK.rule(
    "burn-luck",
    T,
    "One who is hit may `burn_luck` in that exchange. If the hit wounds, it burns 10 of its "
    "`luck`, or all that is left. It takes the damage, but makes no shock test and suffers none of "
    "the wound's effects.",
    forbids=True,
)

_BURNT_FOR_REROLL, _BURNT_FOR_CRITICAL, _BURNT_FOR_WOUND = 3, 5, 10


class Luck(NamedTuple):
    """One combatant's Luck, as one test may use it."""

    move: UesrpgMove
    roller: Fighter
    burns: bool = False
    is_exerted: bool = False

    @property
    def _left(self) -> int | None:
        return self.roller.luck if self.burns else self.roller.luck_points

    def _refusal(self, points: int) -> str | None:
        if self.is_exerted:
            return "Stamina was spent on this test"
        if self._left is not None and self._left < (1 if self.burns else points):
            return f"{self.roller} has {self._units(self._left)} left"
        return None

    def _units(self, amount: int) -> str:
        return f"{amount} Luck" if self.burns else counted(amount, "Luck point")

    def grant(self, reading: Reading[Grade]) -> Sequence[Reroll]:
        if refusal := self._refusal(1):
            return [Reroll(LUCK, 0, refusal)]
        if self._left is None:
            return []
        why = "Luck, for a failure that is not critical"
        return [Reroll(LUCK, 1, why, lambda face: reading.read((face,)) == FAILED)]

    def pay_for_reroll(self, first: Grade) -> None:
        is_granted = first == FAILED and not self._refusal(1)
        if self._left and (is_granted or self.move.may_break(core.REROLL)):
            self._pay(_BURNT_FOR_REROLL if self.burns else 1, "The re-roll")

    def improve(self, grade: Grade, degrees: int) -> Grade:
        if self.burns and grade.is_critical and not grade.passed and self._allows(1):
            self._pay(_BURNT_FOR_CRITICAL, "Making the critical failure a plain one")
            return FAILED
        if not (degrees and grade.passed and self._allows(degrees)):
            return grade
        self.roller.degrees = total = grade.degrees + degrees
        self._pay(degrees, f"Raising {counted(grade.degrees, 'degree')} to {total}")
        return replace(grade, degrees=total)

    def _allows(self, points: int) -> bool:
        refusal = self._refusal(points)
        return refusal is None or self.move.report(LUCK.broken(f"it uses Luck, and {refusal}"))

    def _pay(self, amount: int, what: str) -> None:
        if (left := self._left) is None:
            self.move.skip_check("Luck left, where neither `luck_points` nor `luck` is given")
        elif self.burns:
            self.roller.luck = max(0, left - amount)
        else:
            self.roller.luck_points = max(0, left - amount)
        text = f"{what} costs {self.roller} {self._units(amount)}"
        self.move.say(LUCK, text, Kind.PAID, {"spent": amount})


class BurnLuck(UesrpgMove):
    verb = "burn_luck"
    about = "Burn 10 Luck to ignore the effects of a wound taken in this exchange."
    uses_item = False
    aliases: ClassVar[Aliases] = {"ignore_wound": {}}
    timing = Timing.INTERRUPT
    ap = 0
    needs_awareness = False

    def could_answer(self, earlier: AnyMove) -> bool:
        """An attack on its actor, or its actor's own, which a counter may have met."""
        is_own = earlier.actor is self.actor and any(map(earlier.threatens, earlier.targets))
        return is_own or earlier.threatens(self.actor)

    def faults(self) -> Iterable[Violation]:
        if not self.actor.luck:
            yield BURN_LUCK.broken(f"{self.actor} has no `luck` to burn")

    def resolve(self, defences: Defences) -> None:
        self.say(BURN_LUCK, f"{self.actor} will burn Luck if wounded in this exchange")


def ignores_wound(attack: UesrpgMove, victim: Fighter) -> bool:
    """Burn the victim's Luck, if it has declared that it does."""
    for each in attack.reactions:
        if isinstance(each, BurnLuck) and each.actor is victim and each.fate is Fate.STANDS:
            burnt = min(victim.luck or 0, _BURNT_FOR_WOUND)
            victim.luck = victim.luck and victim.luck - burnt
            text = f"{victim} burns {burnt} Luck, and ignores the effects of the wound"
            attack.say(BURN_LUCK, text, numbers={"burnt": burnt})
            return True
    return False
