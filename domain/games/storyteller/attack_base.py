"""An attack or a blast, as the defences against it and its damage see it."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import ClassVar

from rerule.domain.engine.hooks import Fact, Hook
from rerule.domain.engine.rules import Violation
from rerule.domain.games.storyteller import hooks
from rerule.domain.games.storyteller.actions import Acting
from rerule.domain.games.storyteller.fields import Fighter
from rerule.domain.games.storyteller.maneuvers import STRIKE, Maneuver
from rerule.domain.games.storyteller.modifiers import Modifier
from rerule.domain.games.storyteller.rolls import levels
from rerule.domain.games.storyteller.weapons import Gear
from rerule.domain.text.forms import FLAG
from rerule.domain.text.values import successes

RANGED = "Whether the attack, made or answered, is a shot or a throw."
UNARMED = "Whether the attack, made or answered, is with the body or a `natural` weapon."


class Manner(Enum):
    UNARMED = auto()
    WEAPON = auto()
    MISSILE = auto()
    BLAST = auto()


class AttackBase(Acting):
    hooks: ClassVar[tuple[Hook, ...]] = hooks.OF_A_WOUND

    ranged = Fact(FLAG, RANGED, lambda move: move.manner is Manner.MISSILE)
    unarmed = Fact(FLAG, UNARMED, lambda move: move.manner is Manner.UNARMED)

    @property
    def manner(self) -> Manner:
        raise NotImplementedError

    @property
    def maneuver(self) -> Maneuver:
        return STRIKE

    @property
    def weapon(self) -> Gear | None:
        return self.named_item

    @property
    def item_used(self) -> Gear | None:
        return self.weapon

    @property
    def is_to_the_head(self) -> bool:
        return False

    @property
    def damage_modifiers(self) -> Sequence[Modifier]:
        return ()

    def worded(self, force: int) -> str:
        """An amount of what a defence cancels: `2 successes`, `3 levels`."""
        return levels(force) if self.manner is Manner.BLAST else successes(force)

    @property
    def whole_force(self) -> int | None:
        """Its successes, once it is rolled, if one defence meets them all."""
        return None

    def threatens(self, combatant: Fighter) -> bool:
        return combatant in self.targets

    def forbids(self, kind: str) -> Iterable[Violation]:
        """What its own rule has against a kind of defence, whoever makes it."""
        return ()
