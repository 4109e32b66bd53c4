"""The Momentum spends that a line can ask for, their prices, and `spend`."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from msgspec.structs import replace

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.hooks import Fact
from rerule.domain.engine.moves import AnyMove, Key, Timing
from rerule.domain.engine.rules import Violation
from rerule.domain.engine.slots import slots_of
from rerule.domain.games.conan import hooks
from rerule.domain.games.conan.book import BOOK, C, R
from rerule.domain.games.conan.declarations import ConanMove
from rerule.domain.games.conan.fields import Character
from rerule.domain.games.conan.hooks import ABOUT_METHOD, ATTACKING, METHOD
from rerule.domain.games.conan.printed import LOCATION
from rerule.domain.games.conan.weapons import Weapon
from rerule.domain.text.forms import COMBATANT, COUNT, FLAG, OrNone
from rerule.domain.text.values import Value

MOMENTUM = BOOK.rule(
    "momentum",
    C | R,
    "The winner of a test pays for the spends on its line, and on any `spend` line after it. It "
    "pays from the test's Momentum, then from the group's (PC) or from Doom (NPC). If the spends "
    "cannot all be paid, they alone are struck. What is left goes to the group, up to "
    "`momentum_cap`, or to Doom. A loser spends and banks nothing. Each round after the first "
    "takes 1 from the group's Momentum.",
    forbids=True,
)

T = TypeVar("T")

# Each spend, its name in a ruling, and what it costs each time.
_PRICES = (
    ("bonus", "bonus", 1),
    ("penetration", "penetration", 1),
    ("break_guard", "break Guard", 2),
    ("called_shot", "Called Shot", 2),
    ("reroll_damage", "Re-roll Damage", 1),
    ("secondary", "Secondary Target", 2),
    ("subdue", "Subdue", 1),
    ("second_wind", "Second Wind", 1),
    ("regain_resolve", "Second Wind for Resolve", 1),
    ("confidence", "Confidence", 1),
    ("change_stance", "Change Stance", 1),
    ("withdraw", "Withdraw", 1),
    ("other", "other", 1),
)


@dataclass(frozen=True)
class Spends:
    """Each has the name of its key."""

    bonus: int = 0
    penetration: int = 0
    break_guard: bool = False
    obstacle: int = 0
    called_shot: str | None = None
    disarm: bool = False
    reroll_damage: bool = False
    secondary: str | None = None
    subdue: bool = False
    swift_action: bool = False
    dual_wield: bool = False
    second_wind: int = 0
    regain_resolve: int = 0
    confidence: int = 0
    change_stance: bool = False
    withdraw: bool = False
    other: int = 0

    @property
    def swift_price(self) -> int:
        return 1 if self.dual_wield else 2 * self.swift_action

    def price(self, winner: ConanMove, opposing: Weapon | None) -> Sum:
        """`opposing` is the weapon that a Disarm would knock away."""
        terms = [(name, each * _times(getattr(self, key))) for key, name, each in _PRICES]
        terms += [
            ("Disarm", self.disarm * (3 if opposing and opposing.takes_two_hands else 2)),
            ("Swift Action", self.swift_price),
            ("obstacle", self.obstacle and self.obstacle * winner.options.obstacle_cost),
        ]
        usual = Sum.of(*((name, cost) for name, cost in terms if cost))
        price = winner.number(hooks.SPENDS_PRICE, usual)
        return (price if usual.terms else Sum.of(*price.terms)).at_least(0)


_NAMES = frozenset(each.name for each in fields(Spends))


def _times(asked: object) -> int:
    return int(asked) if isinstance(asked, int) else int(asked is not None)


def asked_on(line: AnyMove) -> dict[str, Any]:
    return {key: value for key, value in line.declaration.keys.items() if key in _NAMES and value}


def house_spends(test: ConanMove) -> dict[str, Value]:
    """The keys on its line that rules written as data add, and price as spends."""
    own, keys = slots_of(type(test), Key), test.declaration.keys.items()
    added = {name: value for name, value in keys if name not in own and value}
    return {
        n: value for n, value in added.items() if test.reads(f"line.{n}", (hooks.SPENDS_PRICE,))
    }


def rewrite(test: ConanMove, keys: dict[str, Value]) -> None:
    """Formulas read a spend from its test's line, so it is there exactly while it stands."""
    test.declaration = replace(test.declaration, keys=keys)


def together(*lines: Mapping[str, Any]) -> Spends:
    """Numbers add up, and of anything else the last counts."""
    asked: dict[str, Any] = {}
    for key, value in (each for line in lines for each in line.items()):
        asked[key] = asked.get(key, 0) + value if type(value) is int else value
    return Spends(**asked)


class CommonSpends(ConanMove):
    """What the winner of any test may buy."""

    swift_action = Key(
        FLAG, False, "2 Momentum: another Standard action, 1 step harder.", aliases=("swift",)
    )
    dual_wield = Key(FLAG, False, "1 Momentum: a Swift Action with a second weapon.")
    second_wind = Key(COUNT, 0, "1 Momentum each: regain Vigor.", aliases=("regain_vigor",))
    regain_resolve = Key(COUNT, 0, "1 Momentum each: regain Resolve, by Second Wind.")
    confidence = Key(COUNT, 0, "1 Momentum each: a Morale die until its next turn, up to 4.")
    change_stance = Key(FLAG, False, "1 Momentum: go prone, or stand up.")
    withdraw = Key(FLAG, False, "1 Momentum: leave the opponent's Reach, and provoke nobody.")
    other = Key(COUNT, 0, "Momentum spent on anything else. Its effect is the GM's to set.")


class StruggleSpends(CommonSpends):
    """What the winner of an attack, or of a defence, may also buy."""

    break_guard = Key(FLAG, False, "2 Momentum: the opponent loses Guard.")
    disarm = Key(FLAG, False, "2 Momentum, or 3 if it is two-handed: the opponent drops a weapon.")


class HitSpends(StruggleSpends):
    """What an attack that hits may also buy."""

    bonus = Key(COUNT, 0, "1 Momentum each: +1 damage.", aliases=("bonus_damage",))
    penetration = Key(COUNT, 0, "1 Momentum each: 2 Soak is ignored.")
    called_shot = Key(OrNone(LOCATION), None, "2 Momentum: the location hit, or a squad's leader.")
    reroll_damage = Key(FLAG, False, "1 Momentum: re-roll any damage dice.", aliases=("reroll",))
    secondary = Key(
        OrNone(COMBATANT),
        None,
        "2 Momentum: a second target, who takes half the damage.",
        aliases=("secondary_target",),
    )
    subdue = Key(FLAG, False, "1 Momentum: the attack is Nonlethal.")

    @property
    def first_targets(self) -> tuple[Character, ...]:
        return self.targets

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        for target in self.first_targets:
            if self.secondary == target.name and not target.minions:
                yield MOMENTUM.broken(f"{target} is already the first target")


def _offered(key: Key[T]) -> Key[T]:
    """The same key, with a button at the live table."""
    key = copy(key)
    key.offered = True
    return key


class Spend(HitSpends):
    verb = "spend"
    about = "Add Momentum spends to one's own latest test, once the dice are down."
    uses_item = False
    timing = Timing.INTERRUPT
    needs_awareness = False

    bonus, penetration = _offered(HitSpends.bonus), _offered(HitSpends.penetration)
    break_guard, disarm = _offered(HitSpends.break_guard), _offered(HitSpends.disarm)
    swift_action, called_shot = _offered(HitSpends.swift_action), _offered(HitSpends.called_shot)

    @property
    def first_targets(self) -> tuple[Character, ...]:
        return self.trigger.targets if self.trigger else ()

    def could_answer(self, earlier: AnyMove) -> bool:
        is_test = isinstance(earlier, CommonSpends) and not isinstance(earlier, Spend)
        return is_test and earlier.actor is self.actor

    _method = Fact(METHOD, ABOUT_METHOD, lambda move: move.of_test("method"), name="method")
    _attacking = Fact(FLAG, ATTACKING, lambda move: move.of_test("attacking"), name="attacking")

    @property
    def item_used(self) -> Any:
        return self.trigger.item_used if self.trigger else None

    def of_test(self, fact: str) -> Value:
        found = slots_of(type(self.trigger), Fact).get(fact)
        return found.read(self.trigger) if found else None

    @property
    def _house_keys(self) -> dict[str, Value]:
        own, keys = slots_of(Spend, Key).keys() | self.scene.kinds.dice_keys, self.declaration.keys
        return {name: value for name, value in keys.items() if name not in own and value}

    def commit(self) -> None:
        super().commit()
        test, asked = self.trigger, self._house_keys
        if not (asked and isinstance(test, ConanMove)):
            return
        # Only once a key is on the test's line can the rules say whether they price it.
        before = test.declaration.keys
        rewrite(test, before | asked)
        if unpriced := sorted(asked.keys() - house_spends(test).keys()):
            names = " or ".join(unpriced)
            if not self.report(MOMENTUM.broken(f"{test} cannot buy {names}"), {"struck": names}):
                rewrite(test, before | {k: v for k, v in asked.items() if k not in unpriced})

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        if not (asked_on(self) or self._house_keys):
            yield MOMENTUM.broken("it names nothing to buy")
        if self.trigger is None:
            return
        if not self.could_answer(self.trigger):
            yield MOMENTUM.broken(f"{self.trigger} is no test of {self.actor}'s")
        elif unfit := sorted(asked_on(self).keys() - slots_of(type(self.trigger), Key).keys()):
            yield MOMENTUM.broken(f"{self.trigger} cannot buy {' or '.join(unfit)}")
