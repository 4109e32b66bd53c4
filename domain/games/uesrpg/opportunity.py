"""`opportunity`: a melee attack on an enemy who leaves an opening."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rerule.domain.engine.admission import fell_in_exchange
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.hooks import Fact
from rerule.domain.engine.moves import Aliases, AnyMove, Fate, Timing
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.games.uesrpg import effects, hooks
from rerule.domain.games.uesrpg.advantage_uses import SPENDING
from rerule.domain.games.uesrpg.attack_base import DRAWN_WEAPON
from rerule.domain.games.uesrpg.book import BOOK, R, T
from rerule.domain.games.uesrpg.effects import Effect
from rerule.domain.games.uesrpg.hits import OpposedAttack
from rerule.domain.games.uesrpg.movement import Moving
from rerule.domain.games.uesrpg.reactions import Reaction
from rerule.domain.games.uesrpg.triggers import opening
from rerule.domain.text.forms import FLAG

OPPORTUNITY = BOOK.rule(
    "opportunity",
    T | R,
    "An opportunity attack is a melee attack on an enemy who provokes it (see the `trigger` "
    "rules), within the range of the weapon used. A `forced` move never provokes. The attack "
    "resolves first, and may be defended against or countered. With `opportunity_spoils`, any "
    "damage that passes the armor cancels the provoking action, which stays paid for.",
    forbids=True,
)
SIGHT = BOOK.rule(
    "sight",
    T,
    "A `blind` combatant makes no opportunity attack, and none is made on a `hidden` one.",
    forbids=True,
)


class Opportunity(Reaction, OpposedAttack):
    verb = "opportunity"
    about = "Attack an enemy whose declaration provokes it, before that resolves, for 1 AP."
    aliases: ClassVar[Aliases] = {"attack_of_opportunity": {}, "opportunity_attack": {}, "aoo": {}}
    timing = Timing.INTERRUPT
    hooks = (hooks.APPROACH_RANGE,)
    draws_weapon = True

    using = DRAWN_WEAPON

    approaching = Fact(
        FLAG, "Whether it answers a move that comes closer.", lambda move: move.meets_approach
    )

    @property
    def meets_approach(self) -> bool:
        ends = self.trigger.distances_from(self.actor) if isinstance(self.trigger, Moving) else None
        return ends is not None and ends[1] < ends[0]

    @property
    def barred_by(self) -> Rule | None:
        return super().barred_by if self.actor.is_enemy_of(self.target) else OPPORTUNITY

    def faults(self) -> Iterable[Violation]:
        yield from map(OPPORTUNITY.broken, self._misfits())
        if effects.has(self.actor, Effect.OVERWHELMED):
            yield SPENDING.broken(f"{self.actor} is overwhelmed")
        if self.actor.blind:
            yield SIGHT.broken(f"{self.actor} is blind")
        if self.target.hidden:
            yield SIGHT.broken(f"{self.target} is hidden")
        yield from super().faults()

    def _misfits(self) -> Iterator[str]:
        if not self.actor.is_enemy_of(self.target):
            yield f"{self.target} is not an enemy"
        if not self.weapon.is_melee:
            yield f"{self.weapon} makes no melee attack"
        elif self.trigger is None:
            yield f"{self.target} has done nothing to provoke it"
        elif self.trigger.actor is not self.target:
            yield f"it names {self.target}, but answers {self.trigger}"
        elif (found := opening(self.trigger, self)).trigger is None:
            yield found.why

    def commit(self) -> None:
        if self.trigger and not any(self._misfits()):
            trigger, why = opening(self.trigger, self)
            self.say(trigger or OPPORTUNITY, f"{self.target} provokes {self.actor}: {why}")
        super().commit()

    def resolve(self, defences: Defences) -> None:
        dealt = self.settle(self.target, defences)
        if dealt and self.trigger and self.trigger.actor is self.target:
            self._disturb(self.trigger, dealt)

    def _disturb(self, provocation: AnyMove, dealt: int) -> None:
        # One who has fallen loses the declaration under every version, so no option is consulted.
        if provocation.fate is not Fate.STANDS or fell_in_exchange(provocation):
            return
        if self.options.opportunity_spoils:
            provocation.abort(OPPORTUNITY, f"{dealt} damage spoils it")
        else:
            self.say(OPPORTUNITY, f"The damage does not spoil {provocation}")
