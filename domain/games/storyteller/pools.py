"""Main rolls: pool, difficulty, botch, specialty and Willpower."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.costs import Cost
from rerule.domain.engine.hooks import Fact, Hook
from rerule.domain.engine.moves import Key
from rerule.domain.engine.rerolls import Reroll
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.games.storyteller import hooks, split, traits
from rerule.domain.games.storyteller.actions import Acting, Payment
from rerule.domain.games.storyteller.book import BOOK, C, R, T
from rerule.domain.games.storyteller.declarations import EASIEST, HARDEST
from rerule.domain.games.storyteller.fields import Fighter
from rerule.domain.games.storyteller.modifiers import Modifier, terms_of
from rerule.domain.games.storyteller.rolls import (
    AGAIN,
    TEN,
    AgainDice,
    Count,
    MainDice,
    with_tens_kept,
)
from rerule.domain.games.storyteller.weapons import USUAL_DIFFICULTY
from rerule.domain.text.forms import COUNT, FLAG, SIGNED, OrNone, Whole
from rerule.domain.text.values import successes

POOL = BOOK.rule(
    "pool",
    C,
    "Roll d10s: Attribute + Ability + `mod`, less the wound penalty. Each at or above the "
    "difficulty (6; kept within 2 to 10) succeeds, and each 1 cancels a success. A declaration "
    "whose pool is below 1 is a violation.",
    forbids=True,
)
BOTCH = BOOK.rule(
    "botch",
    C,
    "Under `botch: revised`, a botch is a 1 with no die that succeeds. Under `classic`, it is more "
    "1s than successes. A botch is 0 successes, and is reported.",
)
SPECIALTY = BOOK.rule(
    "specialty",
    C | R,
    "Write `specialty=yes` on a roll that has one. Under `specialty: double`, a 10 is two "
    "successes. Under `reroll`, each 10 earns another die, which may earn another: write `10>7`, "
    "or `again=[7]`. A 1 on such a die cancels a success only under `reroll-ones`. Damage and "
    "soak have no specialty.",
)
WILLPOWER = BOOK.rule(
    "willpower",
    T | C,
    "Once a round, `willpower=yes` spends a point for one success that no 1 cancels, so the roll "
    "cannot botch. `ignore-wounds` spends a point to have no wound penalty for the round.",
    forbids=True,
)
LUCKY = BOOK.rule(
    "lucky",
    T,
    "`lucky=yes` spends one of a fighter's `luck` to roll a failed main roll again, once. Write "
    "each die as `3>8`.",
    forbids=True,
)
KNOCKDOWN = BOOK.rule(
    "knockdown",
    T | R,
    "The target of a `sweep` or `tackle` that hits rolls Dexterity + Athletics as `balance`, and "
    "is prone if it fails. A tackler rolls too. A tackled target who stays standing is at +1 "
    "difficulty in the next round. `stand` takes an action, or a success on the same traits.",
    forbids=True,
)

USUAL = Sum.of(("usual", USUAL_DIFFICULTY))

_DICE_TERMS = ("maneuver", "position", "aim")
_DIFFICULTY_TERMS = ("maneuver", "targeting", "range", "cover", "opponents")
_BOTCHES = {"revised": "a 1, and no die that succeeds", "classic": "more 1s than successes"}


class Rolled(Acting):
    """A declaration with a main roll. Its pool is fixed when it is paid for."""

    rule: ClassVar[Rule]
    """The rule that names its pool."""
    is_hindered_by_wounds: ClassVar[bool] = True
    hooks: ClassVar[tuple[Hook, ...]] = hooks.OF_A_MAIN_ROLL

    given_difficulty = Key(
        OrNone(SIGNED),
        None,
        "Replaces the base difficulty.",
        name="difficulty",
        for_gm=True,
        aliases=("diff",),
    )
    specialty = Key(
        FLAG,
        False,
        "Whether a specialty applies, which makes 10s worth more.",
        aliases=("speciality", "spec"),
    )
    willpower = Key(FLAG, False, "Spend a Willpower point for one sure success.", aliases=("wp",))
    lucky = Key(FLAG, False, "Spend `luck` to roll it again.")
    share = Key(OrNone(Whole(1)), None, "Its share of a split pool, in dice.", name="dice")
    smallest = Key(
        OrNone(Whole(1)), None, "The smallest pool of a split action, where a later part has it."
    )

    part_number = Fact(
        COUNT,
        "Which part of a split action it is, from 1. It is 0 if it is not split.",
        lambda move: move.part[0] + 1 if move.part else 0,
        name="split_part",
    )
    extra_action = Fact(
        FLAG,
        "Whether an extra action, from Celerity or Rage, pays for it.",
        lambda move: move.payment is Payment.EXTRA,
    )

    count = Count(0)

    # What a verb may override.

    @property
    def is_rolled(self) -> bool:
        return True

    @property
    def traits(self) -> Sequence[str]:
        raise NotImplementedError

    def pool(self) -> Sum:
        pool = traits.dice_of(self.actor, self.traits).plus(self.mod, "mod")
        is_hindered = self.is_hindered_by_wounds
        return traits.less_wounds(pool, self.actor, self.traits) if is_hindered else pool

    def circumstances(self) -> Iterator[Modifier]:
        is_physical = "dexterity" in self.traits or "strength" in self.traits
        if is_physical and self.actor.unbalanced_in == self.table.round:
            yield Modifier(KNOCKDOWN, "unbalanced", difficulty=1)

    def base_difficulty(self) -> Sum:
        return USUAL

    def hindered(self, difficulty: Sum) -> Sum:
        """The difficulty with what the rules add, even to a base that the GM gave."""
        return difficulty

    def foresee(self) -> Callable[[Count], Hashable] | None:
        """The `leads_to` of its main roll, where it can promise one."""
        return None

    # Settled when it is first checked, since paying changes what they rest on.

    @cached_property
    def modifiers(self) -> Sequence[Modifier]:
        return tuple(self.circumstances())

    @cached_property
    def _share(self) -> split.Share:
        pool = self.pool()
        for modifier in self.modifiers:
            pool = pool.plus(modifier.dice, modifier.why)
        ratings = [dots for _, dots in pool.terms[: len(self.traits)]]
        pool = self.house_number(
            hooks.POOL,
            pool,
            traits=tuple(self.traits),
            **terms_of(self.modifiers, "dice", _DICE_TERMS),
            terms_attribute=sum(ratings[:1]),
            terms_ability=sum(ratings[1:]),
        )
        return split.share_of(self, pool, self.share, self.smallest)

    # The steps of the exchange.

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        if not self.is_rolled:
            return
        pool = self.adjusted(self._share.pool)
        if pool.whole < 1:
            yield POOL.broken(f"it has no dice: {pool}")
        if self._share.fault:
            yield self._share.fault
        if self.willpower and self.actor.has_bought_success:
            yield WILLPOWER.broken(f"{self.actor} has already bought a success this round")

    def costs(self) -> Iterable[Cost]:
        yield from super().costs()
        if self.willpower and self.is_rolled:
            yield self.point(WILLPOWER, "a success")
        if self.lucky and self.is_rolled:
            yield Cost(LUCKY, self.actor, Fighter.luck, 1, ("re-roll", "re-rolls"))

    def commit(self) -> None:
        super().commit()
        if not self.is_rolled:
            return
        split.keep(self, self._share)
        if self.willpower:
            self.actor.has_bought_success = True
            self.say(WILLPOWER, f"{self.actor} may buy no other success this round")

    def roll(self) -> None:
        if not self.is_rolled:
            return
        for modifier in self.modifiers:
            self.say(modifier.rule, f"{self} has {modifier.effects} ({modifier.why})")
        pool, at = self._share.pool, self._difficulty()
        size = max(1, self.adjusted(pool).whole)
        facts: dict[str, Any] = {"traits": tuple(self.traits), "dice": size, "difficulty": at}
        plain = self._reading(at, facts)
        dice = self.house_roll(hooks.ROLL, plain, **facts)
        if plain.specialty and (worth := dice.score(TEN)[0]) != plain.worth(TEN):
            self.say(SPECIALTY, f"By house rule, each 10 is worth {worth} instead")
        if self.specialty:
            self._keep_tens()
        count = self.throw(
            self.rule,
            pool,
            dice,
            least=None,
            read_by=POOL,
            keep=self._keep,
            leads_to=self.foresee(),
            rerolls=self._luck(),
        )
        if count.tens:
            self._roll_again(plain, count)
        if self.count.is_botch:
            why = _BOTCHES[self.options.botch] if dice is plain else "the house rules read it so"
            self.say(BOTCH, f"{self} is a botch: {why}")
        else:
            self._add_sure_successes(facts)
        facts |= {"successes": self.count.net, "botch": self.count.is_botch}
        self.house_moment(hooks.ROLLED, **facts)
        if self.count.is_botch:
            self.house_moment(hooks.BOTCH, **facts)

    def _keep_tens(self) -> None:
        written = self.dice
        self.dice = [(step, each) for step, dice in written for each in with_tens_kept(dice)]
        if len(self.dice) > len(written):
            self.say(SPECIALTY, f"Each 10 that {self.actor} rolled again still counts")

    def _luck(self) -> list[Reroll]:
        if not self.lucky:
            return []
        self.skip_check("whether a roll that Lucky repeats had failed")
        return [Reroll(LUCKY, max(1, self.adjusted(self._share.pool).whole), "Lucky")]

    def _difficulty(self) -> int:
        given = self.given_difficulty
        base = self.base_difficulty() if given is None else Sum.of(("given", given))
        difficulty = hindered = self.hindered(base)
        for modifier in self.modifiers:
            difficulty = difficulty.plus(modifier.difficulty, modifier.why)
        difficulty = self.house_number(
            hooks.DIFFICULTY,
            difficulty,
            traits=tuple(self.traits),
            **terms_of(self.modifiers, "difficulty", _DIFFICULTY_TERMS),
            terms_base=base.total,
            terms_defence=hindered.total - base.total,
        )
        difficulty = difficulty.at_least(self.figure(hooks.EASIEST, "usual", EASIEST).whole)
        difficulty = difficulty.at_most(self.figure(hooks.HARDEST, "usual", HARDEST).whole)
        if len(difficulty.terms) > 1 or difficulty.whole != USUAL_DIFFICULTY:
            self.state_difficulty(self.rule, str(self), difficulty)
        return difficulty.whole

    def _reading(self, difficulty: int, facts: dict[str, Any]) -> MainDice:
        specialty = self.options.specialty if self.specialty else None
        if specialty:
            effect = "is two successes" if specialty == "double" else "earns one more die"
            self.say(SPECIALTY, f"{self} has a specialty: each 10 {effect}")
        unrolled = self.scene.house.number(
            hooks.SUCCESSES, self, Sum.of(("rolled", 0)), None, facts
        )
        is_sure = self.willpower or unrolled.whole > 0
        botch = None if is_sure else self.options.botch
        return MainDice(difficulty=difficulty, botch=botch, specialty=specialty)

    def _roll_again(self, first: MainDice, count: Count) -> None:
        dice = AgainDice(
            difficulty=first.difficulty,
            ones_cancel=self.options.specialty == "reroll-ones",
            botch=first.botch,
            so_far=count.net,
        )
        read = self.house_roll(hooks.AGAIN_ROLL, dice, dice=count.tens, difficulty=dice.difficulty)
        self.throw(SPECIALTY, Sum.of(("tens", count.tens)), read, AGAIN, keep=self._keep)

    def _add_sure_successes(self, facts: dict[str, Any]) -> None:
        total = Sum.of(("rolled", self.count.net)).plus(int(self.willpower), "Willpower")
        total = self.house_number(hooks.SUCCESSES, total, **facts).at_least(0)
        if len(total.terms) == 1:
            return
        self._keep(Count(total.whole))
        text = f"{self} has {successes(total.whole)}: {total}"
        rule = WILLPOWER if self.willpower else POOL
        self.say(rule, text, numbers={**total.numbers, "successes": total.whole})

    def _keep(self, count: Count) -> None:
        if not count.tens:
            self.count = count
            self.actor.successes, self.actor.botch = count.net, count.is_botch


class ActionOrRoll(Rolled):
    reflexive = Key(FLAG, False, "Roll for it, so that it takes no action.")

    @property
    def is_rolled(self) -> bool:
        return self.reflexive

    @property
    def takes_action(self) -> bool:
        return not self.reflexive
