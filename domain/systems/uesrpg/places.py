"""The places that a blow may land."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rerule.domain.engine.readings import Purpose, Reading, Tally
from rerule.domain.values import Value

PLACE_ROLL = Purpose(
    "place", 10, "The ones digit of a hit written without its face, where the armor is uneven."
)


class Place(StrEnum):
    BODY = "body"
    LEGS = "legs"
    ARMS = "arms"
    HEAD = "head"


_BY_ONES_DIGIT = (Place.HEAD, *[Place.BODY] * 5, *[Place.LEGS] * 2, *[Place.ARMS] * 2)


def place_of(roll: int) -> Place:
    return _BY_ONES_DIGIT[roll % 10]


@dataclass(frozen=True)
class OnesDigit(Reading[Place]):
    @property
    def sides(self) -> int:
        return PLACE_ROLL.sides

    def score(self, face: int) -> Tally:
        return (face,)

    def meaning(self, tally: Tally) -> Place:
        return place_of(tally[0])

    def describe(self, meaning: Place) -> str:
        return f"the {meaning}"

    def mark(self, face: int) -> str:
        return place_of(face).value

    def numbers(self, meaning: Place) -> Mapping[str, Value]:
        return {"place": meaning.value}
