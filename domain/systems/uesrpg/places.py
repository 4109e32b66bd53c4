"""The places that a blow may land."""

from enum import StrEnum


class Place(StrEnum):
    BODY = "body"
    LEGS = "legs"
    ARMS = "arms"
    HEAD = "head"


_BY_ONES_DIGIT = (Place.HEAD, *[Place.BODY] * 5, *[Place.LEGS] * 2, *[Place.ARMS] * 2)


def place_of(roll: int) -> Place:
    return _BY_ONES_DIGIT[roll % 10]
