"""`prepare` and `release`: an action paid for now, and taken when its trigger comes."""

from collections.abc import Iterable
from typing import ClassVar, cast

from rerule.domain.engine.costs import Cost
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.moves import Aliases, AnyMove, Key, Timing
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.games.zelda.attack_base import AttackBase
from rerule.domain.games.zelda.attacks import Attack, Cast
from rerule.domain.games.zelda.book import BOOK, R, T
from rerule.domain.games.zelda.declarations import ZeldaMove
from rerule.domain.games.zelda.fields import Fighter, Gear, Preparation, When
from rerule.domain.games.zelda.grapple import Grapple
from rerule.domain.games.zelda.movement import Movement
from rerule.domain.record.rulings import Kind
from rerule.domain.text.characters import name_key
from rerule.domain.text.forms import FLAG, TEXT, Choice, OrNone

PREPARE = BOOK.rule(
    "prepare",
    T | R,
    "`prepare` pays for an action now, to `release` it when an enemy does what `when` names: a "
    "`technique` or a `cast`, or with `prepare_triggers: any`, an `attack` or a `move`. `name` "
    "narrows that to one technique or spell. Without a target, any enemy sets it off. `do=other` "
    "prepares something that is not an attack. Weapon, hands and range are checked on release. "
    "The preparation is lost at the preparer's next turn, or if it prepares again. With "
    "`secret=yes`, others see only that something is prepared. A `sealed` one is paid for at once "
    "and checked when it is revealed, and lapses if it never is.",
    forbids=True,
)
RELEASE = BOOK.rule(
    "release",
    T | R,
    "`release` uses up a preparation whose target, `when` and `name` fit what the enemy declared. "
    "`when=attack` also fits techniques and grapples. It attacks with the prepared weapon, for no "
    "action, before the enemy's declaration resolves. That then goes on, unless the GM marked the "
    "release `exploit=yes` and it hit. A `do=other` release has no roll: the GM must `set` its "
    "effect, and `exploit=yes` is enough to cancel the enemy's declaration.",
    forbids=True,
)

_AWAITED: dict[When, str] = {
    "technique": "a technique",
    "cast": "a spell",
    "attack": "an attack",
    "move": "a move",
}


def _awaited(plan: Preparation) -> str:
    return f"{plan.name or _AWAITED[plan.when]} by {plan.target or 'any enemy'}"


class Prepare(ZeldaMove):
    verb = "prepare"
    about = "Pay for an action now, to `release` it when an enemy does something."
    aliases: ClassVar[Aliases] = {"ready": {}}
    timing = Timing.ANY_TIME
    aims = (0, 1)

    when = Key(Choice(*_AWAITED), "technique", "What sets it off.", required=True)
    name = Key(OrNone(TEXT), None, "The one technique or spell that sets it off.")
    do = Key(Choice("attack", "other"), "attack", "`other` is anything else, told in `note`.")
    throws = Key(FLAG, False, "The weapon will be thrown.", name="throw")
    secret = Key(FLAG, False, "Others see only that something is prepared.")
    sealed = Key(OrNone(TEXT), None, "A commitment, in place of the target and all other keys.")

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        if self.when in ("attack", "move") and self.options.prepare_triggers != "any":
            yield PREPARE.broken("only a technique or a spell can be awaited")

    def resolve(self, defences: Defences) -> None:
        self.actor.sealed_at = self.step if self.sealed else None
        if self.sealed:
            self.actor.prepared, self.actor.is_prepared = None, False
            self.say(PREPARE, f"{self.actor} prepares something, under seal")
        else:
            self._await()

    def unseal(self, sealed_at: int) -> None:
        if self.actor.sealed_at != sealed_at:
            self.say(PREPARE, f"What {self.actor} sealed at step {sealed_at} is already lost")
            return
        self.actor.sealed_at = None
        goes_ahead = [self.report(violation) for violation in self.check()]
        if all(goes_ahead):
            self._await()
        else:
            self.say(PREPARE, f"{self} is struck, and stays paid for", Kind.STRUCK)

    def _await(self) -> None:
        target = self.target.name if self.targets else None
        when = cast(When, self.when)
        self.actor.prepared = (target, when, self.name, self.do, self.using, self.throws)
        self.actor.is_prepared = True
        what = "an attack" if self.do == "attack" else "a deed"
        plan = Preparation(*self.actor.prepared)
        self.say(PREPARE, f"{self.actor} prepares {what}, awaiting {_awaited(plan)}")


class Release(AttackBase):
    verb = "release"
    about = "Take the prepared action, before its trigger resolves."
    timing = Timing.INTERRUPT
    reveals = True

    exploit = Key(FLAG, False, "The GM rules that it exploits a weakness.", for_gm=True)

    @property
    def _is_attack(self) -> bool:
        plan = self.actor.preparation
        return plan is None or plan.do == "attack"

    @property
    def weapon(self) -> Gear | None:
        plan = self.actor.preparation
        return self.named_item or (self.actor.item(plan.weapon) if plan and plan.weapon else None)

    @property
    def is_thrown(self) -> bool:
        return self.actor.preparation is not None and self.actor.preparation.throw

    @property
    def is_defendable(self) -> bool:
        return not self.exploit

    def threatens(self, combatant: Fighter) -> bool:
        # A deed that is no longer prepared says nothing of what this release was meant to be.
        may_attack = self._is_attack or not self.actor.is_prepared
        return may_attack and super().threatens(combatant)

    @property
    def barred_by(self) -> Rule | None:
        # What answers a reaction may rest on a `prepare` that opened this very exchange.
        may_be_prepared = self.actor.is_prepared or (self.trigger and self.trigger.trigger)
        return super().barred_by if may_be_prepared else RELEASE

    def check(self) -> Iterable[Violation]:
        plan = self.actor.preparation
        if plan is None or not self.actor.is_prepared:
            yield RELEASE.broken(f"{self.actor} has nothing prepared")
            return
        if self.trigger and not self._fits(plan, self.trigger):
            yield RELEASE.broken(f"it awaited {_awaited(plan)}, which {self.trigger} is not")
        if self._is_attack:
            if self.using not in (None, plan.weapon):
                yield RELEASE.broken(f"it was not prepared with {self.using}")
            yield from super().check()
        else:
            yield from ZeldaMove.check(self)

    def _fits(self, plan: Preparation, trigger: AnyMove) -> bool:
        enemy = trigger.actor
        is_awaited = enemy.name == plan.target if plan.target else self.actor.is_enemy_of(enemy)
        whens, used = _as_trigger(trigger)
        is_named = plan.name is None or (used and name_key(used.name) == name_key(plan.name))
        return bool(is_awaited and plan.when in whens and is_named)

    def costs(self) -> Iterable[Cost]:
        return self.magic_for(self.weapon)

    def commit(self) -> None:
        self.actor.is_prepared = False
        self.say(RELEASE, f"{self.actor} releases what was prepared, at no further cost")
        if self._is_attack:
            super().commit()

    def roll(self) -> None:
        if self._is_attack:
            super().roll()

    def screen(self, defences: Defences) -> None:
        if self._is_attack:
            super().screen(defences)
            return
        for defence in defences.pending(ZeldaMove):
            defences.dismiss(defence, RELEASE, f"{self} is no attack")

    def resolve(self, defences: Defences) -> None:
        if self._is_attack:
            super().resolve(defences)
        else:
            self.say(RELEASE, f"{self} needs no roll; its effect is the GM's to set")
        if self.trigger and self.exploit and (self.target in self.hit or not self._is_attack):
            self.trigger.abort(RELEASE, f"{self} exploits a weakness")


def _as_trigger(trigger: AnyMove) -> tuple[tuple[str, ...], Gear | None]:
    """Each `when` that a declaration fits, and the technique or spell that it uses."""
    if isinstance(trigger, Attack):
        return ("attack", "technique") if trigger.technique else ("attack",), trigger.technique
    if isinstance(trigger, Grapple):
        return ("attack",), None
    if isinstance(trigger, Cast):
        return ("cast",), trigger.weapon
    return ("move",) if isinstance(trigger, Movement) else (), None
