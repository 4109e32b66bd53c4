"""`riposte`: striking back after a winning `defend`."""

from collections.abc import Iterable, Iterator

from rerule.domain.engine.costs import Cost
from rerule.domain.engine.moves import AnyMove, Timing
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.games.conan.attack_base import MELEE, AttackBase
from rerule.domain.games.conan.book import BOOK, C, R
from rerule.domain.games.conan.defences import Defend
from rerule.domain.games.conan.doom import doom_cost
from rerule.domain.games.conan.hits import Counterattack
from rerule.domain.games.conan.reactions import check_role

RIPOSTE = BOOK.rule(
    "riposte",
    C | R,
    "With the talent, a combatant who wins a `defend` against melee may make one melee attack on "
    "that enemy, for 1 Doom. It does not count as a reaction, and may be defended.",
    forbids=True,
)


class Riposte(Counterattack):
    verb = "riposte"
    about = "With the talent, strike back after winning a defence against melee."
    timing = Timing.FOLLOW_UP

    @property
    def _attack(self) -> "AnyMove | None":
        """`vs=` may name the attack, or the defence against it."""
        return self.trigger.trigger if isinstance(self.trigger, Defend) else self.trigger

    @property
    def _opening(self) -> Defend | None:
        for each in self._attack.reactions if self._attack else ():
            if isinstance(each, Defend) and each.actor is self.actor and each.has_won:
                return each
        return None

    @property
    def barred_by(self) -> Rule | None:
        return super().barred_by if "riposte" in self.actor.talents else RIPOSTE

    def check(self) -> Iterable[Violation]:
        yield from check_role(self.actor)
        yield from super().check()
        yield from map(RIPOSTE.broken, self._faults())

    def _faults(self) -> Iterator[str]:
        actor, attack, opening = self.actor, self._attack, self._opening
        if "riposte" not in actor.talents:
            yield f"{actor} lacks the Riposte talent"
        if self.method is not MELEE:
            yield f"{self.weapon} is not a melee weapon"
        if attack is None:
            return
        if opening is None and not isinstance(attack, AttackBase):
            yield f"it answers {attack}, which is no attack (`vs=` names the one meant)"
        elif opening is None:
            yield f"{actor} won no defend against {attack}"
        elif opening.against is not MELEE:
            yield f"{attack} was not in melee"
        elif attack.actor is not self.target:
            yield f"it was {attack.actor} who attacked, not {self.target}"
        elif opening.has_riposted:
            yield f"{opening} has had its riposte"

    def price(self) -> Iterable[Cost]:
        yield doom_cost(self, RIPOSTE, 1, "flat, and not counted as a reaction")

    def commit(self) -> None:
        super().commit()
        if opening := self._opening:
            opening.has_riposted = True
