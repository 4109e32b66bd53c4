"""Running a log: each exchange in turn, under one version, as played or by the book."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rerule.domain.engine import core
from rerule.domain.engine.game import Game
from rerule.domain.engine.readings import MissingDice, Provider, Shortfall
from rerule.domain.engine.scene import Scene, Trust
from rerule.domain.engine.terms import Mode, Terms
from rerule.domain.house.compiling import game_under
from rerule.domain.record.entries import (
    Called,
    Decree,
    Entry,
    Equip,
    Join,
    Reveal,
    Round,
    Rules,
    Turn,
)
from rerule.domain.record.log import Exchange, Log
from rerule.domain.record.rulings import Kind, Mark, Ruling
from rerule.domain.record.state import State
from rerule.domain.record.versions import Version
from rerule.domain.referee import bookkeeping, statements
from rerule.domain.referee.linking import Links
from rerule.domain.referee.resolution import Struck, rule_contest
from rerule.domain.text.errors import BadInput


class Outcome(Struct, frozen=True, gc=False):
    """What became of one exchange. An undecided one keeps the rulings that led to its roll."""

    exchange: Exchange
    rulings: tuple[Ruling, ...]
    shortfall: Shortfall | None = None
    trusted: tuple[Trust, ...] = ()
    """What its declarations rest on that no rule checked."""
    skipped: tuple[str, ...] = ()
    """The kinds of check that the log says too little for."""

    @property
    def broken(self) -> list[Ruling]:
        """The rules that it broke. Waived ones do not count."""
        return [ruling for ruling in self.rulings if ruling.kind is Kind.BROKEN]

    @property
    def lasting_marks(self) -> tuple[Mark, ...]:
        """Dice that nobody rolled mark all that follows: any later state may rest on them."""
        marks = self.rulings[-1].marks if self.rulings else ()
        return marks and tuple(mark for mark in marks if mark is not Mark.TRUSTED)


@dataclass(frozen=True)
class Run:
    """A log, ruled to its end or to the first exchange that lacks dice."""

    log: Log
    version: Version
    mode: Mode
    outcomes: tuple[Outcome, ...]
    state: State
    """After the last exchange that was decided."""

    @property
    def undecided(self) -> Shortfall | None:
        return self.outcomes[-1].shortfall if self.outcomes else None

    @property
    def rulings(self) -> list[Ruling]:
        """Those of every decided exchange, in order."""
        return [r for each in self.outcomes if each.shortfall is None for r in each.rulings]


class Referee:
    """Rules one log. Without a version, it runs the log as played, under the log's own."""

    def __init__(
        self, game: Game, log: Log, version: Version | None = None, provider: Provider | None = None
    ) -> None:
        as_played, version = version is None, version or log.version
        if version.game != log.version.game:
            raise BadInput(f"{version.name} is not a version of this fight's {log.version.game}")
        is_own = version.digest == log.version.digest
        self.game, self.log = game_under(game, version), log
        self.corrections = log.corrections
        at_table = _AtTable(game, log, Referee.run)
        self.terms = Terms(version, as_played, is_own, at_table, provider)

    def on_terms(self, **changes: Any) -> "Referee":
        """A referee of the same log, with some of its `Terms` changed."""
        other = object.__new__(Referee)  # `copy` would take as long as a small exchange does.
        vars(other).update(vars(self), terms=replace(self.terms, **changes))
        return other

    def only_for(self, state: State, exchange: Exchange) -> "Referee":
        """A referee of one exchange, from the state that the table had. It rules no other."""
        at_table = _AtTable(self.game, self.log, lambda each: each.rule(state, exchange))
        return self.on_terms(at_table=at_table)

    def rule(
        self, state: State, exchange: Exchange, marks: tuple[Mark, ...] = ()
    ) -> tuple[Outcome, State]:
        """Rule one exchange from any state. If it is undecided, the state is left as it was."""
        first = exchange.entries[0]
        game, scene = self._staged(state, first.step, marks)
        if first.held is not None:
            statements.hold(scene, first.held)
            return Outcome(exchange, tuple(scene.rulings)), scene.state()
        if self.corrections.lines:
            self._note_corrections(scene, exchange)
        try:
            self._unseal(scene, exchange)
            if exchange.is_contest:
                rule_contest(game, scene, exchange.entries, self.corrections)
            elif first.step not in self.corrections.voids:
                self._rule_line(game, scene, self.corrections.corrected(first))
        except MissingDice as missing:
            return Outcome(exchange, tuple(scene.rulings), missing.shortfall), state
        except Struck:
            return Outcome(exchange, tuple(scene.rulings)), state
        scene.close()
        outcome = Outcome(exchange, tuple(scene.rulings), None, scene.trusted, scene.skipped)
        return outcome, scene.state()

    def links(self, state: State, exchange: Exchange) -> Links:
        """What answers what in a contest. Nothing is ruled."""
        game, scene = self._staged(state, exchange.step, ())
        self._unseal(scene, exchange)
        return Links(game, scene, exchange.entries, self.corrections)

    def _staged(
        self, state: State, step: int, marks: tuple[Mark, ...]
    ) -> tuple[Game, Scene[Any, Any, Any]]:
        """Under the rules that are in force at that step."""
        game, terms = self.game, self.terms
        if terms.version.later:
            terms = replace(terms, version=terms.version.at(step))
            game = game_under(game, terms.version)
        return game, Scene(game, terms, state, step, marks)

    def walk(self, to: int | None = None) -> Iterator[tuple[Outcome, State]]:
        """Each exchange with the state after it, as far as the one that holds step `to`."""
        state = State()
        marks: tuple[Mark, ...] = ()
        for exchange in self.log.exchanges:
            if to is not None and exchange.step > to:
                return
            outcome, state = self.rule(state, exchange, marks)
            yield outcome, state
            if outcome.shortfall:
                return
            marks = outcome.lasting_marks or marks

    def run(self, to: int | None = None) -> Run:
        outcomes, last = [], State()
        for outcome, state in self.walk(to):
            outcomes.append(outcome)
            last = state
        return Run(self.log, self.terms.version, self.terms.mode, tuple(outcomes), last)

    def _rule_line(self, game: Game, scene: Scene[Any, Any, Any], entry: Entry) -> None:
        match entry:
            case Rules() if entry.step == self.log.rules_lines[0].step:
                bookkeeping.set_table(scene)
                bookkeeping.note_foreign_fields(
                    scene, self.log.version.fields_beyond(self.terms.version)
                )
            case Rules():
                bookkeeping.change_rules(scene, entry, is_followed=bool(self.terms.version.later))
            case Join():
                bookkeeping.join(game, scene, entry)
            case Equip():
                bookkeeping.equip(game, scene, entry)
            case Round():
                bookkeeping.begin_round(game, scene, entry)
            case Turn():
                bookkeeping.begin_turn(game, scene, entry)
            case Decree():
                statements.decree(scene, entry)
            case Called():
                statements.call(scene, entry)

    def _note_corrections(self, scene: Scene[Any, Any, Any], exchange: Exchange) -> None:
        for step in exchange.steps:
            if void := self.corrections.voids.get(step):
                text = f"Step {step} is void, by step {void.step}: {void.reason}"
                scene.say(core.VOID, text, Kind.VOIDED, {"by": void.step}, step=step)
                continue
            for amend in self.corrections.amendments.get(step, ()):
                text = f"Step {step} is amended, by step {amend.step}: {amend.reason}"
                scene.say(core.AMEND, text, Kind.AMENDED, {"by": amend.step}, step=step)

    def _unseal(self, scene: Scene[Any, Any, Any], exchange: Exchange) -> None:
        for entry in exchange.entries:
            if isinstance(entry, Reveal) and entry.step not in self.corrections.voids:
                self.game.moves[entry.verb](scene, entry.declaration).unseal(entry.target)


class _AtTable:
    """The terms of the run as played, with what it asked of each roll. Most runs never need them.

    It does not refer to the referee that holds it: the cycle would keep the log for the collector.
    """

    def __init__(self, game: Game, log: Log, play: Callable[[Referee], object]) -> None:
        self._game, self._log, self._play = game, log, play

    def __call__(self) -> Terms:
        return self._terms

    @cached_property
    def _terms(self) -> Terms:
        as_played = Referee(self._game, self._log).on_terms(is_silent=True)
        self._play(as_played)
        return as_played.terms
