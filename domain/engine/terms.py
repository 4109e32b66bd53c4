"""The terms on which a log is run: a version, and one of the two ways of running."""

from collections.abc import Callable, Hashable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from rerule.domain.engine.hooks import Met
from rerule.domain.engine.readings import Asked, Provider, RollId
from rerule.domain.engine.rules import Rule
from rerule.domain.record.entries import Assignment
from rerule.domain.record.state import State
from rerule.domain.record.versions import Version

T = TypeVar("T")


class Mode(StrEnum):
    AS_PLAYED = "as played"
    BY_THE_BOOK = "by the book"


class CarriedCall(NamedTuple):
    """A miscall as the error that it made: one that was a heart too high adds a heart."""

    changes: tuple[Assignment, ...]
    was_up: bool
    """If so, it does not raise one who has fallen in this run."""


class Terms(Struct, frozen=True):
    version: Version
    as_played: bool
    """Else by the book."""
    is_own_version: bool
    at_table: "Callable[[], Terms]"
    """Those of the run as played. What that asked of a roll is all that the roll vouches for."""
    provider: Provider | None = None
    faceless: dict[RollId, Asked] = {}
    """What this run has asked of each faceless roll."""
    noted: dict[Hashable, Any] = {}
    """What `as_at_table` has been given in this run."""
    options_read: set[str] | None = None
    """If given, it collects every option that the run reads, whether or not a ruling follows."""
    tolerated: frozenset[tuple[int, str]] = frozenset()
    """Steps and rule ids: the faults that a run by the book treats as the table did."""
    carried: Mapping[int, CarriedCall] = {}
    """By step: the calls that a run by the book does not ignore."""
    arranged: Mapping[RollId, tuple[int, ...]] = {}
    """Rolls whose recorded faces are to be read in another order."""
    is_mending: bool = False
    """An audit is putting one fault right, so this run judges all that the table's did."""
    is_silent: bool = False
    """Only the state is wanted, so no ruling is kept."""
    stops_if_struck: int | None = None
    """The step of a declaration that is only being tried. If it is struck, no more is ruled."""
    on_hook: Callable[[Met], None] | None = None
    on_converge: Callable[[State, Hashable], None] | None = None

    @property
    def mode(self) -> Mode:
        return Mode.AS_PLAYED if self.as_played else Mode.BY_THE_BOOK

    @property
    def is_auditing(self) -> bool:
        return self.as_played or self.is_mending

    @property
    def is_tables_by_the_book(self) -> bool:
        """Then a roll on record is the one that these rules ask for, or else the table erred."""
        return self.is_own_version and not self.as_played

    def as_at_table(self, key: Hashable, value: T) -> T | None:
        """What stood in this place as played, such as the total that the table's call was about.
        None if that run never came here."""
        self.noted[key] = value
        return value if self.as_played else self.at_table().noted.get(key)

    def tolerates(self, step: int, rule: Rule) -> bool:
        """Whether this fault takes effect as it did at the table."""
        return self.as_played or (step, rule.id) in self.tolerated
