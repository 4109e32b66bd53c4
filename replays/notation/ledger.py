"""What the lines read so far allow the next one to say."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, cast

from rerule.domain.corrections import amended
from rerule.domain.engine.game import Game
from rerule.domain.engine.moves import Key
from rerule.domain.engine.slots import slots_of
from rerule.domain.engine.unruled import Unruled
from rerule.domain.entries import (
    TABLE,
    Action,
    Amend,
    Cancel,
    Declaration,
    End,
    Entry,
    Equip,
    Join,
    Resolve,
    Reveal,
    Roll,
    Rules,
    Statement,
    Title,
    Turn,
    Void,
)
from rerule.domain.errors import BadInput
from rerule.domain.log import find_step, joins_exchange, opens_exchange
from rerule.domain.sealing import SEALED
from rerule.domain.values import Value, show
from rerule.domain.versions import Version
from rerule.replays.catalog import find_game
from rerule.replays.notation.roster import Roster, RosterScope


class Ledger:
    """It is built from entries alone, so reading can resume after a stored fight."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: list[Entry] = []
        self.roster = Roster()
        self.version: Version | None = None
        self.labels: dict[str, int] = {}
        self.sides: dict[str, str] = {}
        self.counters: dict[str, Value] = {}
        self.voided: set[int] = set()
        self.seals: dict[tuple[str, str], int] = {}
        """By actor and commitment, the step of the latest declaration sealed so."""
        self.open_at: int | None = None
        """The step that opened the exchange that is still open."""
        self.last_contest: int | None = None
        self.declared: list[Declaration] = []
        """In the open exchange."""
        self.unreadable: set[int] = set()
        """Steps held by lines with errors, so that one mistake is reported once."""
        self._roll_owners: dict[int, Declaration | None] = {}
        self._exchange_of: dict[int, int] = {}
        self._corrected: dict[int, Entry] = {}
        self._taken_back: set[int] = set()
        self._rolled: set[int] = set()
        self._closed_at = 0
        self._users: dict[int, list[int]] = defaultdict(list)
        self._singles: dict[type[Entry], int] = {}
        for entry in entries:
            self.record(entry)

    @property
    def next_step(self) -> int:
        return len(self.entries) + 1

    @property
    def game(self) -> Game:
        if self.version is None:
            raise BadInput("a `rules` line must come first, such as: rules zelda/standard")
        return find_game(self.version.game)

    def step_of(self, word: str) -> int:
        return self.labels.get(word.casefold()) or find_step(word, self.labels, len(self.entries))

    def corrected(self, step: int) -> Entry:
        return self._corrected.get(step) or self.entries[step - 1]

    def exchange_of(self, step: int) -> int | None:
        return self._exchange_of.get(step)

    @property
    def is_in_doubt(self) -> bool:
        """Whether a line that could not be read may have been a declaration of this exchange."""
        return max(self.unreadable, default=0) > self._closed_at

    def roller_for(self, actor: str) -> Declaration | None:
        """The declaration that a `roll` line would now belong to. Those taken back come last."""
        own = [each for each in self.declared if each.actor == actor]
        live = [each for each in own if each.step not in self._taken_back]
        return (live or own)[-1] if own else None

    def owner_of_roll(self, step: int) -> Declaration | None:
        owner = self._roll_owners[step]
        return owner and cast(Declaration, self.corrected(owner.step))

    def standing(self, kind: type[Title | Rules | End]) -> int | None:
        """The step of a line that a fight has only one of, unless it is void."""
        step = self._singles.get(kind)
        return None if step in self.voided else step

    def user_of(self, step: int) -> int | None:
        """A line that is not void, and names what this `join` or `item` brought in."""
        return next((user for user in self._users[step] if self._counts(user)), None)

    def _counts(self, step: int) -> bool:
        entry = self.entries[step - 1]
        return step not in self.voided and not (
            isinstance(entry, Amend) and entry.target in self.voided
        )

    def keys_of(self, verb: str) -> dict[str, Key[Any]]:
        """The keys that a verb takes. `do` and `respond` take those of every verb."""
        game, move = self.game, self.game.moves[verb]
        verbs = (*reversed(game.verbs), move) if issubclass(move, Unruled) else (move,)
        keys = {name: key for each in verbs for name, key in slots_of(each, Key).items()}
        return keys | game.dice_keys

    def record(self, entry: Entry) -> None:
        self.entries.append(entry)
        if entry.label:
            self.labels.setdefault(entry.label.casefold(), entry.step)
        self._follow_exchange(entry)
        subject = entry
        if isinstance(entry, Amend):
            subject = self._corrected[entry.target] = amended(self.corrected(entry.target), entry)
        for step in self.steps_used_by(subject):
            self._users[step].append(entry.step)
        self._note(subject)

    def _follow_exchange(self, entry: Entry) -> None:
        if isinstance(entry, Action) or not joins_exchange(entry):
            self.open_at, self.declared, self._closed_at = None, [], entry.step
        if self.open_at is None and opens_exchange(entry):
            self.open_at = self.last_contest = entry.step
        if self.open_at is not None:
            self._exchange_of[entry.step] = self.open_at
        if isinstance(entry, Declaration):
            self.declared.append(entry)
        if isinstance(entry, Declaration | Roll | Cancel):
            self._follow_dice(entry)
        if isinstance(entry, Resolve):
            self.open_at, self.declared = None, []

    def _follow_dice(self, entry: Declaration | Roll | Cancel) -> None:
        owner = self._roll_owners[entry.step] = self.roller_for(entry.actor)
        if owner is None:
            return
        if not isinstance(entry, Cancel):
            if any(dice.faces or dice.result for dice in entry.rolls):
                self._rolled.add(owner.step)
        elif owner.step not in self._rolled:
            self._taken_back.add(owner.step)

    def _note(self, entry: Entry) -> None:
        if isinstance(entry, Title | Rules | End):
            self._singles[type(entry)] = entry.step
        if isinstance(entry, Rules):
            self.version = entry.version
        elif isinstance(entry, Join | Equip):
            self.roster.enter(entry)
            self._note_values(entry.keys.items())
        elif isinstance(entry, Declaration) and entry.keys.get(SEALED):
            self.seals[entry.actor, str(entry.keys[SEALED])] = entry.step
        elif isinstance(entry, Statement):
            self._note_values((each.field, each.value) for each in entry.assignments)
        elif isinstance(entry, Void):
            self.voided.add(entry.target)
            target = self.entries[entry.target - 1]
            if isinstance(target, Join | Equip):
                self.roster.remove(target)
            elif isinstance(target, Void):
                self.voided.discard(target.target)

    def _note_values(self, values: Iterable[tuple[str, Value]]) -> None:
        for name, value in values:
            if name == "side":
                self.sides.setdefault(str(value).casefold(), str(value))
            elif name.startswith("x."):
                self.counters[name] = value

    def steps_used_by(self, entry: Entry) -> set[int]:
        """The `join` and `item` lines that an entry depends on. It fails if one is gone."""
        entry = entry.declaration if isinstance(entry, Reveal) else entry
        actor = entry.actor if isinstance(entry, Declaration | Roll | Cancel) else None
        scope = RosterScope(self.roster, actor, entry.step)
        names = [actor]
        if isinstance(entry, Equip):
            names += entry.owners
        elif isinstance(entry, Turn | Statement) and entry.name != TABLE:
            names.append(entry.name)
        elif isinstance(entry, Declaration):
            names += [*entry.targets, *(dice.roller for dice in entry.rolls)]
            for name, value in entry.keys.items():
                if isinstance(value, str | tuple):
                    self.keys_of(entry.verb)[name].form.parse(show(value), scope)
        for used in filter(None, names):
            scope.combatant(used)
        return scope.steps_used
