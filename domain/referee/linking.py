"""What answers what in an exchange, whose dice are whose, and what each `cancel` is aimed at."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from rerule.domain.engine.game import Game
from rerule.domain.engine.moves import AnyMove, Timing
from rerule.domain.engine.scene import Scene
from rerule.domain.engine.unruled import Do, Respond
from rerule.domain.record.corrections import Corrections
from rerule.domain.record.dice import Dice
from rerule.domain.record.entries import Cancel, Declaration, Entry, Reaction, Roll
from rerule.domain.record.versions import is_house
from rerule.domain.text import limits
from rerule.domain.text.errors import BadInput, Problem


@dataclass(frozen=True)
class TakeBack:
    cancel: Cancel
    move: "AnyMove | None"
    is_late: bool


class Links:
    """Links are made before any `void` applies, so a void never re-aims another line."""

    def __init__(
        self,
        game: Game,
        scene: Scene[Any, Any, Any],
        entries: Iterable[Entry],
        corrections: Corrections,
    ) -> None:
        self.moves: list[AnyMove] = []
        self.take_backs: list[TakeBack] = []
        self._scene, self._game, self._voids = scene, game, corrections.voids
        self._withdrawn: set[AnyMove] = set()
        self._rolled: dict[AnyMove, list[int]] = {}
        self._depth: dict[AnyMove, int] = {}
        for entry in map(corrections.corrected, entries):
            if isinstance(entry, Declaration):
                self._declare(entry)
            elif isinstance(entry, Roll):
                self._roll(entry)
            elif isinstance(entry, Cancel):
                self._cancel(entry)

    def _latest(self, fits: Callable[[AnyMove], bool]) -> "AnyMove | None":
        """The latest declaration that fits. One that was taken back comes last."""
        withdrawn = None
        for move in reversed(self.moves):
            if fits(move):
                if move not in self._withdrawn:
                    return move
                withdrawn = withdrawn or move
        return withdrawn

    def move_of(self, entry: Declaration) -> AnyMove:
        """With what it would answer, if it came next. It is not linked in."""
        kind, options = self._game.moves.get(entry.verb), self._scene.options.values
        if kind is None or (is_house(kind.defined_by) and not options.get(kind.defined_by)):
            kind = Respond if isinstance(entry, Reaction) else Do
        move = kind(self._scene, entry)
        if move.timing.is_reaction and move.turn_moment is None:
            move.trigger = self._trigger_of(move)
        return move

    def _declare(self, entry: Declaration) -> None:
        move = self.move_of(entry)
        self._depth[move] = self._depth[move.trigger] + 1 if move.trigger else 0
        if self._depth[move] > limits.REACTION_DEPTH:
            cause = f"reactions answer reactions past the limit of {limits.REACTION_DEPTH} deep"
            raise BadInput(Problem(cause, line=entry.line))
        if move.trigger:
            move.trigger.reactions.append(move)
        self.moves.append(move)
        for dice in entry.rolls:
            if _is_in_answer(move) and self._is_targets(dice):
                self._give(move.trigger, entry.step, replace(dice, roller=entry.actor))
            else:
                self._give(move, entry.step, dice)

    def _trigger_of(self, move: AnyMove) -> "AnyMove | None":
        named = move.declaration.answers
        if named is None:
            return self._latest(move.could_answer)
        if move.timing is Timing.DEFENCE:
            return self._latest(lambda each: each.step == named and move.could_answer(each))
        return self._latest(lambda each: each.step == named)

    def _roll(self, entry: Roll) -> None:
        actor = self._scene.combatant(entry.actor)
        own = self._latest(lambda move: move.actor is actor)
        for dice in entry.rolls:
            if self._is_targets(dice):
                attack = self._latest(lambda move: _is_aimed_at(move, actor))
                attack = attack or self._latest(lambda move: actor in move.targets) or own
                self._give(attack, entry.step, replace(dice, roller=entry.actor))
            else:
                self._give(own, entry.step, dice)

    def _is_targets(self, dice: Dice) -> bool:
        return dice.purpose in self._game.targets_purposes

    def _give(self, move: "AnyMove | None", step: int, dice: Dice) -> None:
        if move is None:
            return
        if (dice.faces or dice.result) and not self._is_targets(dice):
            self._rolled.setdefault(move, []).append(step)
        if step not in self._voids:
            move.dice.append((step, dice))

    def _cancel(self, entry: Cancel) -> None:
        move = self._latest(lambda each: each.actor.name == entry.actor)
        if move in self._withdrawn:
            move = None
        rolled = self._rolled.get(move, []) if move else []
        if move and not rolled:
            self._withdrawn.add(move)
        if entry.step not in self._voids:
            is_late = any(step not in self._voids for step in rolled)
            self.take_backs.append(TakeBack(entry, move, is_late))


def _is_in_answer(move: AnyMove) -> bool:
    """Whether a target's dice on its line are its actor's own, against what it answers."""
    return move.timing is Timing.DEFENCE or (move.timing is Timing.MIDWAY and not move.targets)


def _is_aimed_at(attack: AnyMove, actor: Any) -> bool:
    """Whether the attack threatens the actor, or the actor stepped in to defend against it."""
    return attack.threatens(actor) or any(
        each.actor is actor and each.timing is Timing.DEFENCE for each in attack.reactions
    )
