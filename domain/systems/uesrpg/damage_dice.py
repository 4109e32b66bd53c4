"""Damage as an item gives it, such as `1d8+2`, and how those dice are read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rerule.domain import limits
from rerule.domain.characters import as_typed
from rerule.domain.dice import Result
from rerule.domain.engine.readings import Purpose, Reading, Tally
from rerule.domain.errors import BadInput, quoted
from rerule.domain.forms import COUNT, NOWHERE, SIGNED, Form, Scope
from rerule.domain.values import Value

DAMAGE_ROLL = Purpose(
    "damage",
    100,
    "The dice of the weapon or spell, without its bonus: that is added to a `total` too.",
    frozenset({"total"}),
)

_DICE = re.compile(r"([0-9]*)d([0-9]+)([+-][0-9]+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Formula:
    """Dice and a bonus. Fixed damage is a bonus with no dice."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> "Formula":
        if text.isascii() and text.isdigit():
            return cls(0, 0, COUNT.parse(text))
        written = _DICE.fullmatch(text)
        if written is None:
            raise BadInput(f"{quoted(text)} is not an amount of damage, such as 1d8, 2d6+2 or 3")
        count, sides = COUNT.parse(written[1] or "1"), COUNT.parse(written[2])
        if not 1 <= count <= limits.DICE_IN_A_ROLL:
            raise BadInput(f"a roll has 1 to {limits.DICE_IN_A_ROLL} dice, and {text} has {count}")
        if not 1 <= sides <= DAMAGE_ROLL.sides:
            raise BadInput(f"a die has 1 to {DAMAGE_ROLL.sides} sides, and {text} asks for {sides}")
        return cls(count, sides, SIGNED.parse(written[3] or "0"))

    @property
    def dice(self) -> str:
        return f"{self.count}d{self.sides}"

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.dice}{self.bonus:+}" if self.bonus else self.dice


class _FormulaText(Form[str]):
    hint = "dice, as 1d8+2"

    def parse(self, text: str, scope: Scope = NOWHERE) -> str:
        return str(Formula.parse(as_typed(text)))


FORMULA: Form[str] = _FormulaText()


@dataclass(frozen=True)
class Total(Reading[int]):
    die: int

    @property
    def sides(self) -> int:
        return self.die

    def score(self, face: int) -> Tally:
        return (face,)

    def meaning(self, tally: Tally) -> int:
        return tally[0]

    def describe(self, meaning: int) -> str:
        return f"a total of {meaning}"

    def mark(self, face: int) -> str:
        return "damage"

    def numbers(self, meaning: int) -> Mapping[str, Value]:
        return {"total": meaning}

    def told(self, result: Result) -> int | None:
        return result.total
