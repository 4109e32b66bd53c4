"""The working state while one exchange is ruled, and the rulings made on it so far."""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from rerule.domain.engine.hooks import House
from rerule.domain.engine.options import Options, Watched
from rerule.domain.engine.rules import Rule
from rerule.domain.engine.terms import Terms
from rerule.domain.record.entries import TABLE
from rerule.domain.record.rulings import Change, Kind, Mark, Ruling, Throw
from rerule.domain.record.state import Holder, State
from rerule.domain.text.values import Value, exact

CombatantT = TypeVar("CombatantT")
OptionsT = TypeVar("OptionsT", bound=Options)
TableT = TypeVar("TableT")


class SheetKinds(Protocol):
    """The classes through which a game's rules see its options and its state."""

    @property
    def options(self) -> Any: ...
    @property
    def table(self) -> Any: ...
    @property
    def combatant(self) -> Any: ...
    @property
    def item(self) -> Any: ...
    @property
    def item_presets(self) -> Any: ...
    @property
    def house(self) -> House: ...
    @property
    def has_own_rolled(self) -> bool: ...
    @property
    def dice_keys(self) -> Mapping[str, Any]: ...


class Trust(Struct, frozen=True):
    """Something in a declaration that no rule checked."""

    step: int
    why: str


class Savepoint(Struct, frozen=True):
    touched: dict[Holder, dict[str, Value]]
    rulings: int


class Scene(Generic[CombatantT, OptionsT, TableT]):
    """Rules change state by assigning to sheets, then `say` why. No change goes unexplained."""

    play: Callable[[Any], None]
    """Takes a reaction through every step. The referee gives it."""
    is_private = False
    """Whether a line of the exchange is. All may read the state, so it must not keep those dice."""

    def __init__(
        self,
        game: SheetKinds,
        terms: Terms,
        state: State,
        exchange: int,
        marks: tuple[Mark, ...] = (),
    ) -> None:
        self.terms, self.exchange, self.marks = terms, exchange, marks
        self.kinds, self.house = game, game.house
        self.is_hooked = not game.house.is_empty or terms.on_hook is not None
        values, read = terms.version.options, terms.options_read
        self.options: OptionsT = game.options(values if read is None else Watched(values, read))
        self.is_silent = terms.is_silent
        self.sheets = dict(state.sheets)
        self.table: TableT = game.table(self, (TABLE, None))
        self.rulings: list[Ruling] = []
        self.trusted: tuple[Trust, ...] = ()
        self.skipped: tuple[str, ...] = ()
        self._before = state
        self._touched: dict[Holder, dict[str, Value]] = {}
        self._unexplained: dict[tuple[Holder, str], Change] = {}
        self._views: dict[Holder, Any] = {(TABLE, None): self.table}

    def combatant(self, name: str) -> CombatantT:
        combatant: CombatantT = self.view((name, None))
        return combatant

    def item(self, owner: str, name: str) -> Any:
        return self.view((owner, name))

    def combatants(self) -> list[CombatantT]:
        """Everyone who has joined, in that order, whether up or not."""
        return [self.combatant(name) for name in State(self.sheets).combatants]

    def status_before(self, name: str) -> Value:
        """A combatant's, when this exchange began."""
        return self._before.value(name, "status")

    def view(self, holder: Holder) -> Any:
        """The one sheet of a combatant or an item."""
        if (sheet := self._views.get(holder)) is None:
            kind = self.kinds.combatant if holder[1] is None else self.kinds.item
            sheet = self._views[holder] = kind(self, holder)
        return sheet

    def write(self, holder: Holder, field: str, value: Any) -> None:
        sheet = self._touched.get(holder) or self._touch(holder)
        if type(value) is Fraction:
            value = exact(value)
        sheet[field] = value
        if not self.is_silent:
            self._unexplained[holder, field] = Change(holder[0], holder[1], field, value)

    def write_all(self, holder: Holder, values: Mapping[str, Value]) -> None:
        """As `write` for each. They are exact already."""
        if not values:
            return
        self._touch(holder).update(values)
        if not self.is_silent:
            who, item = holder
            self._unexplained |= {(holder, f): Change(who, item, f, v) for f, v in values.items()}

    def _touch(self, holder: Holder) -> dict[str, Value]:
        """A copy of its fields, which this scene may change."""
        sheet = self._touched[holder] = self.sheets[holder] = dict(self.sheets.get(holder, {}))
        if view := self._views.get(holder):
            view.stored = sheet
        return sheet

    @property
    def has_changes(self) -> bool:
        """Whether anything has changed since the last ruling."""
        return bool(self._unexplained)

    def say(
        self,
        rule: Rule,
        text: str,
        kind: Kind = Kind.EFFECT,
        numbers: Mapping[str, Value] | None = None,
        *,
        step: int | None = None,
        throw: Throw | None = None,
        at_fault: str | None = None,
    ) -> None:
        """Make a ruling. It carries the changes made, and the options read, since the last one."""
        if self.is_silent:
            return
        changes: tuple[Change, ...] = ()
        if self._unexplained:
            changes, self._unexplained = tuple(self._unexplained.values()), {}
        self.rulings.append(
            Ruling(
                kind,
                rule.id,
                rule.letters,
                self.exchange,
                step or self.exchange,
                text,
                {**numbers} if numbers else {},
                changes,
                throw,
                self.options.consulted,
                self.marks,
                at_fault,
            )
        )
        self.options.consulted = {}

    def skip_check(self, what: str) -> None:
        """Note a kind of check that the log says too little for: `distances, as ...`."""
        if what not in self.skipped:
            self.skipped += (what,)

    def converge(self, *key: Hashable) -> None:
        """Promise that the dice so far matter to the rest of the exchange only through the state
        and `key`. Exact odds then go on from here once for each, not once for each way here.

        The rest includes house rules: every value that a hook hands them later, and every `Fact`.
        """
        if self.terms.on_converge:
            self.terms.on_converge(State(self.sheets), key)

    def mark(self, mark: Mark) -> None:
        """Mark every ruling from here on."""
        if mark not in self.marks:
            self.marks = (*self.marks, mark)

    def savepoint(self) -> Savepoint:
        self._require_explained()
        return Savepoint(
            {at: dict(sheet) for at, sheet in self._touched.items()}, len(self.rulings)
        )

    def roll_back(self, to: Savepoint) -> list[Ruling]:
        """Undo all that followed a savepoint, and give the rulings that were undone."""
        self._touched = to.touched
        self.sheets = {**self._before.sheets, **to.touched}
        for holder, view in self._views.items():
            view.stored = self.sheets.get(holder, {})
        self._unexplained.clear()
        undone = self.rulings[to.rulings :]
        del self.rulings[to.rulings :]
        return undone

    def state(self) -> State:
        self._require_explained()
        return State(self.sheets) if self._touched else self._before

    def close(self) -> None:
        """Let go of the sheets, which refer back here, so that no collector need find them."""
        del self.table, self._views

    def _require_explained(self) -> None:
        if self._unexplained:
            raise RuntimeError(f"a rule changed {list(self._unexplained)} and made no ruling")
