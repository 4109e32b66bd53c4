"""The working state while one exchange is ruled, and the rulings made on it so far."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from rerule.domain.engine.options import Options
from rerule.domain.engine.rules import Rule
from rerule.domain.engine.sheets import UP, Combatant, Item, Sheet, Table
from rerule.domain.entries import TABLE
from rerule.domain.rulings import Change, Kind, Mark, Ruling, Throw
from rerule.domain.state import Holder, State
from rerule.domain.values import Value, exact

if TYPE_CHECKING:
    from rerule.domain.engine.terms import Terms

CombatantT = TypeVar("CombatantT", bound=Combatant[Any])
OptionsT = TypeVar("OptionsT", bound=Options)
TableT = TypeVar("TableT", bound=Table)


@dataclass(frozen=True)
class Savepoint:
    touched: dict[Holder, dict[str, Value]]
    rulings: int


class Scene(Generic[CombatantT, OptionsT, TableT]):
    """Rules change state by assigning to sheets, then `say` why. No change goes unexplained."""

    def __init__(
        self, terms: "Terms", state: State, exchange: int, marks: tuple[Mark, ...] = ()
    ) -> None:
        self.terms, self.exchange, self.marks = terms, exchange, marks
        self.options = cast(OptionsT, terms.game.options(terms.version.options))
        self.sheets = dict(state.sheets)
        self.table = cast(TableT, terms.game.table(self, (TABLE, None)))
        self.rulings: list[Ruling] = []
        self._before = state
        self._touched: dict[Holder, dict[str, Value]] = {}
        self._unexplained: dict[tuple[Holder, str], Value] = {}
        self._views: dict[Holder, Sheet] = {}

    def combatant(self, name: str) -> CombatantT:
        return cast(CombatantT, self._view((name, None), self.terms.game.combatant))

    def item(self, owner: str, name: str) -> Item:
        return cast(Item, self._view((owner, name), self.terms.game.item))

    def combatants(self) -> list[CombatantT]:
        """Everyone who has joined, in that order, whether up or not."""
        return [self.combatant(name) for name in State(self.sheets).combatants]

    def was_up(self, name: str) -> bool:
        """Whether a combatant was up when this exchange began."""
        return self._before.value(name, "status") == UP

    def _view(self, holder: Holder, sheet: type[Sheet]) -> Sheet:
        if holder not in self._views:
            self._views[holder] = sheet(self, holder)
        return self._views[holder]

    def write(self, holder: Holder, field: str, value: Value) -> None:
        if holder not in self._touched:
            self._touched[holder] = self.sheets[holder] = dict(self.sheets.get(holder, {}))
        if type(value) is Fraction:
            value = exact(value)
        self._touched[holder][field] = value
        if not self.terms.is_silent:
            self._unexplained[holder, field] = value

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
    ) -> None:
        """Make a ruling. It carries the changes made, and the options read, since the last one."""
        if self.terms.is_silent:
            return
        step = step or self.exchange
        changes = tuple(Change(*at, name, value) for (at, name), value in self._unexplained.items())
        self.rulings.append(
            Ruling(
                kind,
                rule.id,
                rule.letters,
                self.exchange,
                step,
                text,
                dict(numbers or ()),
                changes,
                throw,
                self.options.consulted,
                self.marks,
            )
        )
        self._unexplained.clear()
        self.options.consulted = {}

    def converge(self, *key: Hashable) -> None:
        """Promise that the dice so far matter to the rest of the exchange only through the state
        and `key`. Exact odds then go on from here once for each, not once for each way here."""
        if self.terms.on_converge:
            self.terms.on_converge(self, key)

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
        self._unexplained.clear()
        undone = self.rulings[to.rulings :]
        del self.rulings[to.rulings :]
        return undone

    def state(self) -> State:
        self._require_explained()
        return State(self.sheets) if self._touched else self._before

    def _require_explained(self) -> None:
        if self._unexplained:
            raise RuntimeError(f"a rule changed {list(self._unexplained)} and made no ruling")
