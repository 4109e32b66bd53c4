"""What the three defences share: how one is paid for, and where its roll goes."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar

from rerule.domain.engine import core
from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.costs import Cost
from rerule.domain.engine.hooks import Fact, Hook
from rerule.domain.engine.moves import Key, Timing
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.games.storyteller import aborting, full_defence, hooks, modifiers, reserve
from rerule.domain.games.storyteller.actions import Payment
from rerule.domain.games.storyteller.attack_base import RANGED, UNARMED, AttackBase, Manner
from rerule.domain.games.storyteller.book import BOOK, R, T
from rerule.domain.games.storyteller.fields import ARROW_DEFLECTOR, Fighter
from rerule.domain.games.storyteller.modifiers import Modifier
from rerule.domain.games.storyteller.pools import Rolled
from rerule.domain.games.storyteller.rolls import Count
from rerule.domain.text.forms import FLAG, Choice, OrNone

DECLARED = BOOK.rule(
    "declared",
    T | R,
    "A defence with `declared=yes` was chosen as the round's action. It costs that action, and "
    "needs no Willpower, since nothing is aborted. A defence that uses an extra action, or a "
    "later part of a split action, counts as declared unless it has `pay`.",
    forbids=True,
)

FOR_V20 = (
    "this version has the Scarterra setting's house rules; for V20's own, write "
    "`rules storyteller/v20-rulebook`"
)


class Footing(Enum):
    """How a defence is paid for."""

    FULL_DEFENCE = auto()
    RESERVE = auto()
    DECLARED = auto()
    ABORT = auto()


class Defence(Rolled):
    timing = Timing.DEFENCE
    is_physical_act = True
    hooks: ClassVar[tuple[Hook, ...]] = (*hooks.ABORT, hooks.TO_ABORT, hooks.RESERVE)
    stops_missiles: ClassVar[bool] = False
    may_wound: ClassVar[bool] = False
    """Whether successes beyond the attack's can do anything."""

    pay = Key(
        OrNone(Choice("point", aliases={"willpower": "point", "wp": "point"})),
        None,
        "Spend a Willpower point to abort, instead of rolling `will`.",
        offered=True,
    )
    declared = Key(
        FLAG, False, "Whether it was declared in advance, so that it is no abort.", offered=True
    )
    opponents = modifiers.opponents_key()

    ranged = Fact(FLAG, RANGED, lambda move: move.meets(Manner.MISSILE))
    unarmed = Fact(FLAG, UNARMED, lambda move: move.meets(Manner.UNARMED))
    aborts = Fact(FLAG, "Whether a defence is an abort.", lambda move: move.is_abort)

    failed_to_abort = False
    reserve_before: int | None = None
    """What the reserve held before this roll went into it. None if it did not."""

    # What a kind of defence may override.

    @classmethod
    def objections(cls, fighter: Fighter, attack: AttackBase) -> Iterable[Violation]:
        """Why this kind of defence, declared or in reserve, is not allowed against an attack."""
        yield from attack.forbids(cls.verb)
        is_able = cls.stops_missiles or ARROW_DEFLECTOR in fighter.merits
        if attack.manner is Manner.MISSILE and not is_able:
            yield cls.rule.broken(f"{fighter} needs {ARROW_DEFLECTOR} to stop a missile")

    # The steps of the exchange.

    @property
    def attack(self) -> AttackBase | None:
        return self.trigger if isinstance(self.trigger, AttackBase) else None

    def meets(self, manner: Manner) -> bool:
        return self.attack is not None and self.attack.manner is manner

    def note_house_rule(self) -> None:
        """Where Scarterra's rule and the rulebook's differ, the audit says which was used."""
        if self.options.may_be_meant_as_v20:
            self.skip_check(f"blocks and parries by the rulebook ({FOR_V20})")

    @property
    def footing(self) -> Footing:
        if self.actor.full_defence:
            return Footing.FULL_DEFENCE
        if self.options.is_cinematic:
            return Footing.RESERVE
        is_set_aside = self.payment is not Payment.ACTION and not self.pay
        return Footing.DECLARED if self.declared or self.split or is_set_aside else Footing.ABORT

    @property
    def is_abort(self) -> bool:
        return self.footing is Footing.ABORT

    @cached_property
    def takes_action(self) -> bool:
        """In cinematic rounds the reserve's own price applies, unless the action is split."""
        if self.actor.full_defence:
            return False
        has_only_extras = self.actor.extra_actions and not (
            self.actor.movement or self.actor.actions
        )
        return bool(self.split or has_only_extras) or not self.options.is_cinematic

    @property
    def action_rule(self) -> Rule:
        return aborting.ABORT if self.is_abort else DECLARED

    def pool(self) -> Sum:
        return super().pool().minus(full_defence.dice_lost(self), "full defence")

    def circumstances(self) -> Iterator[Modifier]:
        yield from modifiers.outnumbered(self.opponents)
        yield from super().circumstances()

    def check(self) -> Iterable[Violation]:
        if self.attack:
            yield from self.objections(self.actor, self.attack)
        if self.actor.surprised:
            yield core.SURPRISE.broken(f"{self.actor} is surprised, and cannot defend")
        if any(rival.failed_to_abort for rival in self._earlier_defences()):
            yield core.ONE_DEFENCE.broken(f"{self.actor} has already failed to abort")
        yield from full_defence.check_kind(self)
        yield from super().check()

    def attempt(self) -> bool:
        if not self.is_abort:
            return True
        is_made = aborting.attempt(self, pays_point=bool(self.pay))
        self.failed_to_abort = not is_made and not self.allow
        return is_made

    def action_costs(self) -> Iterable[Cost]:
        yield from super().action_costs()
        if self.is_abort:
            yield from aborting.costs(self, pays_point=bool(self.pay))
        elif self.footing is Footing.RESERVE and not self.takes_action:
            yield self.movement_or_action(reserve.RESERVE)

    def commit(self) -> None:
        super().commit()
        if self.actor.full_defence:
            full_defence.count(self)

    def foresee(self) -> Callable[[Count], Hashable] | None:
        """Of a plain attack and its only answer, nothing later reads more than the margin."""
        attack = self.attack
        if attack is None or (force := attack.whole_force) is None or self.has_house_rules:
            return None
        is_alone = attack.reactions == [self] and not self.reactions
        if not is_alone or self.specialty or self.willpower or self.footing is Footing.RESERVE:
            return None
        if self.may_wound:
            return lambda count: ("met", self.step, force - count.net)
        return lambda count: ("met", self.step, max(force - count.net, 0))

    def roll(self) -> None:
        feeds_reserve = self.footing is Footing.RESERVE
        super().roll()
        if feeds_reserve:
            # Where two defences against one attack are let stand, only the later counts.
            earlier = (rival.reserve_before for rival in self._earlier_defences())
            had = next((each for each in earlier if each is not None), self.actor.reserve)
            self.reserve_before = had
            reserve.add(self, had, self.count)

    def _earlier_defences(self) -> list["Defence"]:
        return [rival for rival in self.earlier_rivals() if isinstance(rival, Defence)]
