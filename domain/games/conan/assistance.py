"""`assist`: adding a die to an ally's test."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec.structs import replace

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.costs import Cost
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.hooks import Fact
from rerule.domain.engine.moves import Aliases, AnyMove, Fate, Key, Timing
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.games.conan import hooks
from rerule.domain.games.conan.book import BOOK, C, R
from rerule.domain.games.conan.declarations import STANDARD, ConanMove
from rerule.domain.games.conan.fields import Character, Help
from rerule.domain.games.conan.rolls import TEST, Rolled, state_target
from rerule.domain.games.conan.skills import ATTRIBUTE, ATTRIBUTE_OF, SKILL
from rerule.domain.record.dice import MAIN, Dice, Die, Result
from rerule.domain.text.forms import COUNT, OrNone, Whole

ASSIST = BOOK.rule(
    "assist",
    C | R,
    "Write `assist` after the test that it helps. Each helper, and each member of a group, rolls "
    "1d20 against its own skill. The successes count if the one helped has at least one. Helping "
    "with a Standard action takes the helper's Standard action of that round, before or after its "
    "own turn. It costs no Doom. On the helper's own turn, `assist` may come ahead of the test. It "
    "then helps that ally's next Standard action, until the helper's next turn. Its die stands on "
    "that line, or on a second `assist` after the test, which is free.",
    forbids=True,
)


class Skilled(ConanMove):
    """It rolls d20s against a skill."""

    _skill = Fact(SKILL, "The skill tested.", lambda move: move.skill, name="skill")
    _attribute = Fact(
        ATTRIBUTE,
        "The attribute that it is tested with.",
        lambda move: ATTRIBUTE_OF.get(move.skill),
        name="attribute",
    )
    _expertise = Fact(
        COUNT,
        "The actor's Expertise in that skill.",
        lambda move: move.skill and move.actor.training(move.skill).expertise,
        name="expertise",
    )

    @property
    def skill(self) -> str | None:
        raise NotImplementedError


class Assistable(Skilled):
    @property
    def skill(self) -> str:
        raise NotImplementedError


class Assist(Skilled):
    verb = "assist"
    about = "Add a d20 to the latest test of an ally, or on one's own turn to its next."
    uses_item = False
    timing = Timing.INTERRUPT
    aims = (1, 1)
    aliases: ClassVar[Aliases] = {"help": {}}
    hooks = hooks.OF_D20S

    chosen_skill = Key(OrNone(SKILL), None, "The skill, if not that of the test.", name="skill")
    helpers = Key(OrNone(Whole(1)), None, "How many of a mob or a squad help, if not all.")

    rolled = Rolled(0, 0)

    @property
    def skill(self) -> str | None:
        test = self.trigger
        return self.chosen_skill or (test.skill if isinstance(test, Assistable) else None)

    @property
    def _is_ahead_of_test(self) -> bool:
        return self.trigger is None and self.table.turn == self.actor.name

    @property
    def _was_promised(self) -> bool:
        return self.trigger is not None and _promise(self.actor, self.trigger) is not None

    @property
    def needs_turn(self) -> bool:
        return self._is_ahead_of_test

    @property
    def needs_trigger(self) -> bool:
        return not self._is_ahead_of_test

    @property
    def action_taken(self) -> str | None:
        is_due = _is_standard_test(self.trigger) and not self._was_promised
        return STANDARD if is_due or self._is_ahead_of_test else None

    @property
    def _is_ahead_of_turn(self) -> bool:
        is_paid = self.action_taken and not self.extra and not self.is_readied
        return bool(is_paid) and not self.actor.has_had_turn

    def could_answer(self, earlier: AnyMove) -> bool:
        return isinstance(earlier, Assistable) and earlier.actor is self.target

    @property
    def barred_by(self) -> Rule | None:
        return ASSIST if self.actor.is_enemy_of(self.target) else super().barred_by

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        actor = self.actor
        if actor is self.target or actor.is_enemy_of(self.target):
            yield ASSIST.broken(f"{self.target} is not an ally")
        if self.trigger and not self.could_answer(self.trigger):
            yield ASSIST.broken(f"{self.trigger} is no test of {self.target}'s")
        if any(isinstance(e, Assist) and e.fate is Fate.STANDS for e in self.earlier_rivals()):
            yield ASSIST.broken(f"{actor} already helps with {self.trigger}")
        elif self._is_ahead_of_turn and actor.assisted_in == self.table.lap:
            yield ASSIST.broken(f"{actor} has used this round's Standard action")
        if self.helpers and self.helpers > self._members:
            yield ASSIST.broken(f"{actor} has {self._members} to help with, not {self.helpers}")

    @property
    def _members(self) -> int:
        return self.actor.size if self.actor.minions else 1

    def standard_action(self, why: str = "") -> Iterable[Cost]:
        return () if self._is_ahead_of_turn else super().standard_action(why)

    def commit(self) -> None:
        if self._is_ahead_of_turn:
            self.actor.assisted_in = self.table.lap
            self.say(ASSIST, f"{self.actor} gives up this round's Standard action to help")
        super().commit()
        if self._was_promised:
            self.actor.helping = None
            self.say(ASSIST, f"{self} is the help that {self.actor} has already paid for")

    def roll(self) -> None:
        if not isinstance(self.trigger, Assistable):
            return
        reading = state_target(self, self.chosen_skill or self.trigger.skill)
        dice = self.helpers or self._members
        pool = self.number(hooks.POOL, Sum.of(("helpers", dice)), terms_base=dice)
        self.rolled = self.throw(ASSIST, pool, reading, read_by=TEST)

    def resolve(self, defences: Defences) -> None:
        if not self._is_ahead_of_test:
            return
        # Its dice wait in the state, which every player sees, for the skill that reads them.
        is_open = not self.declaration.private
        own = [d for step, d in self.dice if is_open and step == self.step and d.purpose == MAIN]
        self.dice = [(step, dice) for step, dice in self.dice if dice not in own]
        faces = tuple(face for each in own for face in each.faces)
        told = next((each.result.successes for each in own if each.result), None)
        self.actor.helping = self.target.name, self.chosen_skill, self.helpers, faces, told
        self.say(ASSIST, f"{self.actor} is ready to help with {self.target}'s next test")


def promised_help(test: Assistable) -> Iterator[Rolled]:
    """Read the dice of those who declared their help on their own turns."""
    for helper in test.scene.combatants():
        if not (promise := helper.is_up and _promise(helper, test)):
            continue
        (_, skill, helpers, faces, told), helper.helping = promise, None
        if not faces and told is None:
            test.say(ASSIST, f"{helper}'s help adds nothing, as it has no die")
            test.take_on_trust(f"{helper}'s help with {test} has no die: write `assist` after it")
            continue
        keys = {"skill": skill, "helpers": helpers}
        line = replace(test.declaration, actor=helper.name, targets=(test.actor.name,), keys=keys)
        assist = Assist(test.scene, line)
        result = None if told is None else Result(successes=told)
        assist.trigger = test
        assist.dice = [(test.step, Dice(MAIN, tuple(map(Die, faces)), result))]
        test.say(ASSIST, f"{helper} helps with {test}, as declared on their own turn")
        assist.roll()
        yield assist.rolled


def _is_standard_test(move: "AnyMove | None") -> bool:
    return isinstance(move, Assistable) and move.action_taken == STANDARD


def _promise(helper: Character, test: AnyMove) -> Help | None:
    promise = helper.helping
    return (
        promise if promise and promise[0] == test.actor.name and _is_standard_test(test) else None
    )
