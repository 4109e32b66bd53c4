"""How a game reads dice, and what the engine says when they are lacking."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.rules import Rule
from rerule.domain.record.dice import MAIN, Result
from rerule.domain.record.rulings import Mark
from rerule.domain.record.state import State
from rerule.domain.text.values import Value, counted

M = TypeVar("M", bound=Hashable)

Tally: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Purpose:
    """What dice may be rolled for."""

    name: str
    sides: int
    """Of its largest die. A verb narrows this with `Move.sides_for`."""
    about: str
    results: frozenset[str] = frozenset()
    """The faceless results that it takes, of `successes`, `botch`, `total` and `effects`."""
    of_target: bool = False
    """Rolled by the one attacked, as soak is."""


@dataclass(frozen=True, eq=False)
class Reroll:
    """A rule's leave to roll some dice again, each of them once."""

    rule: Rule
    dice: int
    why: str
    only: Callable[[int], bool] | None = None
    """Which faces may be rolled again, if not all."""


class Reading(ABC, Generic[M]):
    """Turns faces into a meaning, such as a number of successes.

    Rules see the meaning and never the faces, so exact odds can branch on meanings. Each face
    scores a tuple, the tuples add up, and the meaning comes from their sum. Make it a frozen
    dataclass: two readings are equal when they read every face alike.
    """

    @property
    @abstractmethod
    def sides(self) -> int: ...

    @abstractmethod
    def score(self, face: int) -> Tally: ...

    @abstractmethod
    def meaning(self, tally: Tally) -> M: ...

    @abstractmethod
    def describe(self, meaning: M) -> str:
        """The meaning in a ruling's words: `2 successes at 4 or more`."""

    @abstractmethod
    def mark(self, face: int) -> str:
        """How one die is read: `success`, `miss`."""

    @abstractmethod
    def numbers(self, meaning: M) -> Mapping[str, Value]:
        """The meaning as a ruling's numbers."""

    def working(self, faces: Sequence[int]) -> Sum | None:
        """How the faces came to their meaning, where a reader could not just count them."""
        return None

    def told(self, result: Result) -> M | None:
        """The meaning of a faceless result, or None if it does not say enough."""
        return None

    def earns(self, face: int) -> bool:
        """Whether this face adds one more die to the same roll."""
        return False

    def scored(self, face: int, worth: int) -> Tally:
        """The score of a face that a house rule gives this worth."""
        return worth, *self.score(face)[1:]

    def results(self, meaning: M) -> Mapping[str, Value]:
        """What a house rule may replace in the meaning. The roll's `Hook` lists them."""
        return self.numbers(meaning)

    def revised(self, meaning: M, results: Mapping[str, Any]) -> M:
        """The meaning that has these `results`. This serves where it is one plain number."""
        only: M = next(iter(results.values()))
        return only

    # Only a house rule's reading has these.

    @property
    def explodes(self) -> bool:
        return False

    @property
    def rerolls(self) -> Sequence[Reroll]:
        return ()

    def is_rolled_again(self, face: int) -> bool:
        """Whether every die that first shows this face is rolled once more."""
        return False

    def read(self, faces: Sequence[int]) -> M:
        return self.of_scores(map(self.score, faces) if faces else [(0,) * len(self.score(1))])

    def of_scores(self, scores: Iterable[Tally]) -> M:
        """The meaning of at least one."""
        return self.meaning(tuple(map(sum, zip(*scores, strict=True))))


class RollId(NamedTuple):
    """Dice belong to a declaration, a purpose and a roller: never to a place in a stream."""

    step: int
    purpose: str
    roller: str


Asked: TypeAlias = tuple[int, Reading[Any]]


class Foresight(NamedTuple):
    """All that the rest of an exchange takes from the dice: this state, and a key of one roll."""

    state: State
    key: Callable[[Any], Hashable]
    is_echoed: bool
    """Whether the meaning is then written to an echo, which the key need not tell apart."""


@dataclass(frozen=True)
class Shortfall:
    """A roll that the rules need and the log does not hold in full."""

    roll: RollId
    line: int | None
    verb: str
    asked: int
    faces: tuple[int, ...]
    reading: Reading[Any]
    result: Result | None = None
    """A faceless result that is on record, but does not answer what is asked here."""
    foresight: Foresight | None = field(default=None, compare=False, repr=False)
    start: int = 0
    """In a roll of several sizes of die, how many dice come before those that are asked for."""
    is_part: bool = False
    """Whether dice of another size follow them."""
    question: str = ""
    """Where no die is lacking but a figure is unknown: what the log would have to say."""
    gist: Callable[[Any], Hashable] | None = field(default=None, compare=False, repr=False)
    """All that the rules take from the roll's meaning, echoes aside."""

    @property
    def lacking(self) -> int:
        return self.asked - len(self.faces)

    def __str__(self) -> str:
        if self.question:
            return self.question
        name = self.verb if self.roll.purpose == MAIN else self.roll.purpose
        roll = f"{self.roll.roller}'s {name} roll"
        asked = f"{counted(self.asked, 'die', 'dice')} (d{self.reading.sides})"
        if self.result is not None:
            return f"{roll} needs {asked}, and [{self.result}] does not say what they showed"
        if not self.faces and self.start:
            return f"{roll} lacks its {asked}"
        if not self.faces:
            return f"{roll} needs {asked}, and none is on record"
        return f"{roll} lacks {self.lacking} of its {asked}"


@dataclass(frozen=True)
class Supply:
    """More faces for a short roll. With none, the roll is taken as it stands."""

    faces: tuple[int, ...]
    mark: Mark


@dataclass(frozen=True)
class Assumption:
    """What a short roll is taken to mean as a whole."""

    meaning: Hashable
    mark: Mark


Provider: TypeAlias = Callable[[Shortfall], Supply | Assumption | None]
"""Makes up for missing dice, at a user's request. None leaves the run undecided."""


class MissingDice(Exception):
    """Leaves a rule at the roll that it cannot go past."""

    def __init__(self, shortfall: Shortfall) -> None:
        self.shortfall = shortfall
