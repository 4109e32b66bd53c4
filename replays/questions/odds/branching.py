"""Every way that a log may go: branch on what each short roll means, and merge equal states.

The rules are ordinary code, so a branch is taken by ruling its exchange again, with a script of
the meanings to assume.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeAlias

from rerule.domain.engine.readings import Assumption, RollId, Shortfall, Supply
from rerule.domain.record.log import Exchange
from rerule.domain.record.rulings import Mark
from rerule.domain.record.state import State
from rerule.domain.referee.referee import Referee
from rerule.domain.text.errors import BadInput, Problem
from rerule.replays.questions.odds.effort import effort_of
from rerule.replays.questions.odds.meanings import Chances, is_too_large, meanings

Script: TypeAlias = tuple[Hashable, ...]
Weighted: TypeAlias = list[tuple[State, Fraction]]
Shortcut: TypeAlias = Callable[[State, Exchange], State | None]
"""From the state before an exchange: the one at the very end, if it is known and needs no dice."""


class OverBudget(Exception):
    pass


class NoOdds(BadInput):
    """Some way that the dice may fall turns on a figure that nobody gave."""

    def __init__(self, lack: Shortfall) -> None:
        cause = f"there are no odds past step {lack.roll.step}, since {lack}"
        super().__init__(Problem(cause, line=lack.line))


def state_after(referee: Referee, state: State, exchange: Exchange) -> State:
    """For a referee that is given every die that it asks for."""
    outcome, after = referee.rule(state, exchange)
    if outcome.shortfall and outcome.shortfall.question:
        raise NoOdds(outcome.shortfall)
    return after


def state_key(state: State, origin: State, echoes: Collection[str]) -> Hashable:
    """What sets a state apart from one that it came from."""
    return frozenset(
        [
            (holder, name, value)
            for holder, sheet in state.sheets.items()
            if sheet is not (old := origin.sheets.get(holder, {}))
            for name, value in sheet.items()
            if (name not in old or old[name] != value) and name not in echoes
        ]
    )


class _Converged(Exception):
    """Ends a path at points that others may reach too: each a key, a script and a chance."""

    def __init__(self, points: Iterable[tuple[Hashable, Script, Fraction]]) -> None:
        self.points = points


@dataclass
class _Path:
    """One ruling of an exchange. Past its script it takes the first meaning, and notes the rest."""

    script: Script
    chance: Fraction
    settled: int
    """How much of the script leads up to a point where paths have already been merged."""
    used: int = 0
    forks: list[tuple[Script, Fraction]] = field(default_factory=list)


class Explorer:
    def __init__(
        self, referee: Referee, budget: int, keep: str | None = None, *, trusts: bool = True
    ) -> None:
        """`budget` is in rulings of an exchange. `keep` is a field that must not be merged over.
        Unless it `trusts` what a game promises of its dice, it rules every branch to the end."""
        self._supplies = referee.terms.provider
        self._trusts = self._may_merge = trusts
        self._tolerated = {step for step, _ in referee.terms.tolerated}
        self.takes_gists = trusts and keep not in referee.game.echoes
        self._referee = referee.on_terms(
            provider=self._assume, on_converge=self._converge, is_silent=True
        )
        self.echoes = referee.game.echoes - {keep}
        self._left = budget
        self._errors: dict[RollId, Fraction] = {}
        self._path = _Path((), Fraction(1), 0)
        self._start = State()

    @property
    def error(self) -> Fraction:
        return sum(self._errors.values(), Fraction(0))

    def through(
        self, state: State, exchanges: Iterable[Exchange], shortcut: Shortcut | None = None
    ) -> Weighted:
        states: Weighted = [(state, Fraction(1))]
        finished: Weighted = []
        origin = state
        for exchange in exchanges:
            # Until the first branch there is one state, whose cost is that of any replay.
            effort = effort_of(exchange)
            self._left += effort
            ends: Weighted = []
            for start, chance in states:
                if shortcut and (last := shortcut(start, exchange)):
                    finished.append((last, chance))
                else:
                    ends += self._rule(start, chance, exchange, effort)
            if len(states) == 1:
                origin = states[0][0]
            if not (states := self._merged(ends, origin) if len(ends) > 1 else ends):
                break
        return finished + states

    def _merged(self, ends: Weighted, origin: State) -> Weighted:
        merged: dict[Hashable, tuple[State, Fraction]] = {}
        for state, chance in ends:
            key = state_key(state, origin, self.echoes)
            merged[key] = (state, chance + merged[key][1]) if key in merged else (state, chance)
        return list(merged.values())

    def _rule(self, state: State, chance: Fraction, exchange: Exchange, effort: int) -> Weighted:
        ends: Weighted = []
        self._start = state
        # A tolerated missing roll undoes part of its exchange, and with it what a merge rests on.
        self._may_merge = self._trusts and self._tolerated.isdisjoint(exchange.steps)
        wave: dict[Hashable, tuple[Script, Fraction]] = {None: ((), chance)}
        while wave:
            waiting = [_Path(script, weight, len(script)) for script, weight in wave.values()]
            wave = {}
            while waiting:
                path = self._path = waiting.pop()
                self._left -= effort
                if self._left < effort * len(waiting):
                    raise OverBudget
                try:
                    ends.append((state_after(self._referee, state, exchange), path.chance))
                except _Converged as reached:
                    for key, script, weight in reached.points:
                        wave[key] = script, weight + wave[key][1] if key in wave else weight
                waiting += (_Path(script, weight, path.settled) for script, weight in path.forks)
        return ends

    def _assume(self, lack: Shortfall) -> Supply | Assumption:
        if self._supplies and (supplied := self._supplies(lack)):
            return supplied
        path = self._path
        if path.used == len(path.script):
            if is_too_large(lack):
                raise OverBudget
            chances, error = meanings(lack)
            if error:
                self._errors[lack.roll] = max(error, self._errors.get(lack.roll, error))
            if lack.gist and self.takes_gists:
                chances = _by_gist(chances, lack.gist)
            sight = lack.foresight if self._may_merge else None
            if sight and (self.takes_gists or not sight.is_echoed):
                key, state = sight.key, state_key(sight.state, self._start, self.echoes)
                raise _Converged(
                    [
                        ((key(m), state), (*path.script, m), path.chance * part)
                        for m, part in chances
                    ]
                )
            (first, chance), *others = chances
            path.forks += (((*path.script, each), path.chance * part) for each, part in others)
            path.script, path.chance = (*path.script, first), path.chance * chance
        path.used += 1
        return Assumption(path.script[path.used - 1], Mark.FILLED)

    def _converge(self, now: State, key: Hashable) -> None:
        path = self._path
        if self._may_merge and path.used > path.settled:
            state = state_key(now, self._start, self.echoes)
            raise _Converged([((key, state), path.script, path.chance)])


def _by_gist(chances: Chances, gist: Callable[[Any], Hashable]) -> Chances:
    """The first meaning of each gist stands for them all."""
    firsts: dict[Hashable, Hashable] = {}
    merged: dict[Hashable, Fraction] = defaultdict(Fraction)
    for meaning, chance in chances:
        merged[firsts.setdefault(gist(meaning), meaning)] += chance
    return tuple(merged.items())
