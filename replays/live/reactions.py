"""Who may react to the open exchange, how, and at what cost. The rules themselves are asked."""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass
from itertools import product
from typing import Any

from rerule.domain.engine import core
from rerule.domain.engine.moves import AnyMove, Key, Timing
from rerule.domain.engine.presets import slug
from rerule.domain.engine.slots import slots_of
from rerule.domain.house.verbs import verbs_in_force
from rerule.domain.record.entries import Declaration, Reaction
from rerule.domain.record.log import Exchange
from rerule.domain.record.rulings import Kind
from rerule.domain.record.state import State
from rerule.domain.referee.referee import Referee
from rerule.domain.text.errors import BadInput
from rerule.domain.text.forms import FLAG, SQUARE, Choice, Form, ListOf, OrNone
from rerule.domain.text.values import Value
from rerule.replays.live.trials import Trial, miscounts, stands, sure_faults, trials
from rerule.replays.runs.installed_games import game_of
from rerule.replays.runs.replay import standing

REACTIONS_TRIED = 400
"""Those nearest the exchange are tried first. A reaction that is not offered can still be made."""

_HOPELESS = (core.NO_TRIGGER.id, core.AWARE.id, core.DOWN.id, core.ONE_DEFENCE.id)


@dataclass(frozen=True)
class Offer:
    """One verb of one combatant against one target."""

    ways: tuple[Reaction, ...]
    """Legal lines that differ in the item used, the square moved to, or one other key."""
    costs: tuple[tuple[str, ...], ...]
    """Of each way, in the rulings' words."""


class Offering:
    def __init__(self, referee: Referee, state: State, exchange: Exchange, known: set[int]) -> None:
        """`known` are the steps that may have too many dice already."""
        self._step, self._state, self._exchange = exchange.last_step + 1, state, exchange
        self._referee = referee.on_terms(stops_if_struck=self._step)
        self._links = referee.links(state, exchange)
        self._left, self._known = REACTIONS_TRIED, known
        self._version = referee.terms.version.at(exchange.step)
        self._game = game_of(self._version)

    def offers(self) -> Iterator[Offer]:
        declared = [each for each in self._exchange.entries if isinstance(each, Declaration)]
        actors = list(dict.fromkeys(each.actor for each in declared))
        involved = [name for each in reversed(declared) for name in (*each.targets, each.actor)]
        up = standing(self._state)
        verbs = [v for v in verbs_in_force(self._game, self._version) if v.timing.is_reaction]
        for name, move in product(dict.fromkeys([*involved, *up]), verbs):
            opponents = [(each,) for each in actors if each != name] if move.aims[0] else [()]
            for targets in opponents if name in up and self._left > 0 else ():
                if offer := self._offer(name, move, targets):
                    yield offer

    def _offer(self, name: str, move: type[AnyMove], targets: tuple[str, ...]) -> Offer | None:
        step, legal = self._step, list[tuple[Reaction, list[Trial]]]()
        items = [slug(each) for each in self._state.items_of(name)]
        for keys in self._ways(name, move, legal):
            using = slug(str(keys["with"])) if "with" in keys else None
            has_own_verb = move.timing is Timing.MIDWAY and using in self._game.moves
            if has_own_verb or not move.is_offered(using, items):
                continue
            entry = Reaction(step=step, actor=name, verb=move.verb, targets=targets, keys=keys)
            if self._is_barred(entry):
                if move.timing is Timing.MIDWAY:
                    continue  # Another item may answer something.
                break
            found = self._try(entry)
            faults = {r.rule for r in sure_faults(found) if r.step == step} if found else set()
            if move.timing is Timing.MIDWAY:
                faults -= {core.NO_TRIGGER.id}  # Another item may wait for another moment.
            if not found or faults.intersection(_HOPELESS):
                break
            if move.timing is Timing.INTERRUPT and targets and not _answers(found[0], step):
                break
            if stands(found, step) and miscounts(found) <= self._known:
                legal.append((entry, found))
        if not legal:
            return None
        costs = tuple(_costs(found[0], step) for _, found in legal)
        return Offer(tuple(entry for entry, _ in legal), costs)

    def _is_barred(self, entry: Reaction) -> bool:
        """Most that are tried fail so, and that can be told without ruling the exchange."""
        try:
            move = self._links.move_of(entry)
            return (rule := move.barred_by) is not None and not move.may_break(rule)
        except BadInput:
            return False  # A house rule fails on it as things stand, so only a try can tell.

    def _try(self, entry: Reaction) -> list[Trial]:
        self._left -= 1
        longer = Exchange((*self._exchange.entries, entry))
        try:
            return trials(self._referee, self._state, longer, entry.step) if self._left >= 0 else []
        except BadInput:
            return []  # It would be past the limit on depth.

    def _ways(self, name: str, move: type[AnyMove], legal: Sized) -> Iterator[dict[str, Value]]:
        """`legal` holds those that have been found so far."""
        yield {}
        keys, at = slots_of(move, Key), self._state.value(name, "at")
        squares = [
            k for k, key in keys.items() if isinstance(key.form, OrNone) and key.form.form is SQUARE
        ]
        if move.weapon_types or move.timing is Timing.MIDWAY:
            squares = []  # A square is then only for some effect of the item.
        if squares and isinstance(at, tuple):
            x, y = (int(str(each)) for each in at)
            for dx, dy in filter(any, product((-1, 0, 1), repeat=2)):
                yield {squares[0]: (x + dx, y + dy)}
        elif move.uses_item and not squares:
            for item in self._state.items_of(name):
                yield {"with": item}
        yield from _each_value(key for key in keys.values() if key.offered)
        if not legal:  # A house rule's key goes on any verb, and most have no use for it.
            yield from _each_value(self._game.house_keys.values())


def _costs(trial: Trial, step: int) -> tuple[str, ...]:
    return tuple(r.text for r in trial.outcome.rulings if r.step == step and r.kind is Kind.PAID)


def _answers(trial: Trial, step: int) -> bool:
    return any(r.step == step and r.kind is Kind.ANSWERED for r in trial.outcome.rulings)


def _each_value(keys: Iterable[Key[Any]]) -> Iterator[dict[str, Value]]:
    return ({key.name: value} for key in keys for value in _values_of(key.form))


def _values_of(form: Form[Any]) -> Iterable[Value]:
    if isinstance(form, OrNone):
        return _values_of(form.form)
    if isinstance(form, ListOf):
        return [(each,) for each in _values_of(form.each)]
    return form.words if isinstance(form, Choice) else [True if form is FLAG else 1]
