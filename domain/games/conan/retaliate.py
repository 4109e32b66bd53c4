"""`retaliate`: striking an enemy in Reach who turns to something else."""

from collections.abc import Iterable, Iterator

from rerule.domain.engine.moves import AnyMove, Key, Timing
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.games.conan.attack_base import MELEE, AttackBase
from rerule.domain.games.conan.book import BOOK, R, T
from rerule.domain.games.conan.declarations import ConanMove
from rerule.domain.games.conan.exploit import Exploit
from rerule.domain.games.conan.fields import Character
from rerule.domain.games.conan.hits import Counterattack
from rerule.domain.games.conan.obstacle import obstruct
from rerule.domain.games.conan.reactions import Reaction
from rerule.domain.games.conan.spends import Spends
from rerule.domain.text.forms import COUNT

RETALIATE = BOOK.rule(
    "retaliate",
    T | R,
    "A combatant may make a melee attack on an enemy in Reach who moves, other than by `withdraw`, "
    "or makes a test that is not an attack. So may it if the enemy aims an `exploit` at someone "
    "out of Reach, or under `retaliate_on_attacks` a shot or a threat. The retaliation comes "
    "first, and may be defended. If it wins, `obstacle=N` makes the enemy's test N steps harder, "
    "for `obstacle_cost` each.",
    forbids=True,
)


class Retaliate(Reaction, Counterattack):
    verb = "retaliate"
    about = "Strike an enemy in Reach before it moves off, or acts against someone else."
    timing = Timing.INTERRUPT

    obstacle = Key(COUNT, 0, "If it wins, the steps of difficulty added to the enemy's test.")

    @property
    def barred_by(self) -> Rule | None:
        return super().barred_by if self.actor.is_enemy_of(self.target) else RETALIATE

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        yield from map(RETALIATE.broken, self._faults())

    def _faults(self) -> Iterator[str]:
        if self.method is not MELEE:
            yield f"{self.weapon} is not a melee weapon"
        if not self.actor.is_enemy_of(self.target):
            yield f"{self.target} is not an enemy"
        elif not self.actor.reaches(self.target):
            yield f"{self.target} is not in Reach"
        if self.trigger and (fault := self._why_unprovoked(self.trigger)):
            yield fault

    def _why_unprovoked(self, trigger: AnyMove) -> str | None:
        if trigger.actor is not self.target:
            return f"{trigger} is not {self.target}'s doing"
        if isinstance(trigger, ConanMove) and trigger.provokes:
            return None
        is_shot_or_threat = isinstance(trigger, AttackBase) and trigger.method is not MELEE
        if not (is_shot_or_threat or isinstance(trigger, Exploit)):
            return f"{trigger} does not provoke it"
        if self.target.reaches(trigger.target):
            return f"{trigger} is aimed at someone in Reach"
        if is_shot_or_threat and not self.options.retaliate_on_attacks:
            return "shots and threats do not provoke it"
        return None

    def commit(self) -> None:
        super().commit()
        if self.trigger:
            self.say(RETALIATE, f"{self.actor} strikes at {self.target} before {self.trigger}")

    def land(self, victim: Character, spends: Spends) -> None:
        # The damage comes first: if its dice are missing, the obstacle must not outlast it.
        super().land(victim, spends)
        if spends.obstacle:
            obstruct(self, RETALIATE, spends.obstacle)
