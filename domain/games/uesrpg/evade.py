"""`evade`: getting out of an attack's way."""

from collections.abc import Iterable
from typing import ClassVar

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.grid import known_distance
from rerule.domain.engine.moves import Aliases, Key
from rerule.domain.engine.rules import Violation
from rerule.domain.games.uesrpg import hooks, movement
from rerule.domain.games.uesrpg.attack_base import AttackBase
from rerule.domain.games.uesrpg.book import BOOK, T
from rerule.domain.games.uesrpg.defences import MOUNTED, Defence
from rerule.domain.games.uesrpg.oppose import check_opposing_skill, cost_of_opposing
from rerule.domain.text.forms import FLAG, SQUARE, OrNone
from rerule.domain.text.values import show

EVADE = BOOK.rule(
    "evade",
    T,
    "A winning evade may step 1 metre, to the square in `to`, without provoking. Naming a square "
    "farther away breaks this rule, even if the evade loses.",
    forbids=True,
)

_STEP = 1


class Evade(Defence):
    verb = "evade"
    about = "Get out of the way of any attack, for 1 AP."
    uses_item = False
    aliases: ClassVar[Aliases] = {"dodge": {}}
    hooks = (hooks.STEP,)
    meets_special_actions = True

    to = Key(OrNone(SQUARE), None, "Where to step if the evade wins, 1 metre away at most.")
    caught = Key(FLAG, False, "The step does not take it out of an area attack.")

    @property
    def ap_cost(self) -> int:
        return self.ap if self.attack or not self.trigger else cost_of_opposing(self)

    @property
    def _metres(self) -> int | None:
        walk = movement.under_way(self)
        return known_distance(walk.start if walk else self.actor.at, self.to)

    def faults(self) -> Iterable[Violation]:
        metres, step = self._metres, self.house_number(hooks.STEP, Sum.of(("step", _STEP)))
        if metres is not None and metres > step.whole:
            yield EVADE.broken(f"{show(self.to)} is {metres} m away, and a step is {step.stated}")
        if (attack := self.attack) and self.actor.steed:
            if not attack.weapon.is_melee:
                self.skip_check("whether a rider who evades a ranged attack is moving")
            elif not attack.actor.steed:
                yield MOUNTED.broken(f"{self.actor} is mounted, and {attack.actor} is on foot")
        yield from check_opposing_skill(self, "evade")
        yield from super().faults()

    def roll(self) -> None:
        self.roll_test("evade")

    def prevail(self, attack: AttackBase) -> int:
        if self.to:
            unchecked = ", a distance that is not checked" if self._metres is None else ""
            self.actor.at = self.to
            self.say(EVADE, f"{self.actor} steps to {show(self.to)}{unchecked}")
        is_caught = self.caught and attack.weapon.is_area and attack.grade.passed
        return attack.hit(self.actor) if is_caught else 0
