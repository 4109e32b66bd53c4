"""`test`, `struggle` and `oppose`: the tests that are not attacks."""

from typing import ClassVar

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.moves import Aliases, AnyMove, Key, Timing
from rerule.domain.engine.rules import Rule
from rerule.domain.games.conan import hooks, struggle
from rerule.domain.games.conan.declarations import FREE, STANDARD
from rerule.domain.games.conan.rolls import TEST
from rerule.domain.games.conan.skill_tests import SkillTest
from rerule.domain.games.conan.skills import SKILL
from rerule.domain.games.conan.struggle import STRUGGLE, Victory
from rerule.domain.text.forms import Choice, OrNone

REVERSE = Key(
    OrNone(Choice("doom", "fortune")),
    None,
    "If a PC loses an ambush: 2 Doom, or 1 Fortune point, to win it after all.",
    name="reverse",
)


class ChoosesSkill(SkillTest):
    chosen_skill = Key(SKILL, "observation", "The skill tested.", name="skill")

    @property
    def skill(self) -> str:
        return self.chosen_skill


class Task(SkillTest):
    """A test that is an action. It is a Struggle if anyone opposes it."""

    action = STANDARD
    rule: ClassVar[Rule] = TEST

    @property
    def provokes(self) -> bool:
        return True

    def roll(self) -> None:
        self.make_test(self.rule)

    def resolve(self, defences: Defences) -> None:
        rivals = defences.admitted(Oppose)
        rival = max(rivals, key=lambda each: (each.has_passed, each.momentum), default=None)
        victory = self.decide(rival)
        if victory and victory.winner is self:
            self.succeed(victory.momentum)
        elif victory:
            victory.winner.use_momentum(victory.momentum)

    def decide(self, rival: "Oppose | None") -> Victory | None:
        return struggle.decide(self, rival)

    def succeed(self, won: int) -> None:
        self.use_momentum(won)


class AnySkill(Task, ChoosesSkill):
    chosen_action = Key(
        OrNone(Choice("standard", "minor", "free")),
        None,
        "The action that it takes, if not the usual. A `free` test needs no turn.",
        name="action",
    )

    @property
    def action_taken(self) -> str | None:
        return self.chosen_action.title() if self.chosen_action else self.usual_action

    @property
    def usual_action(self) -> str:
        return STANDARD

    @property
    def needs_turn(self) -> bool:
        return self.action_taken != FREE and not self.is_readied


class PlainTest(AnySkill):
    verb = "test"
    about = "A Standard action: any skill test, at difficulty 1 unless given."
    aliases: ClassVar[Aliases] = {"check": {}}


class Struggle(AnySkill):
    verb = "struggle"
    about = (
        "A test at difficulty 0, for others to `oppose`. It is a Standard action on the actor's "
        "own turn, and free at any other time."
    )
    aliases: ClassVar[Aliases] = {"sneak": {"skill": "stealth"}, "hide": {"skill": "stealth"}}
    timing, rule = Timing.ANY_TIME, STRUGGLE
    aims = (0, None)

    @property
    def usual_action(self) -> str:
        return STANDARD if self.table.turn == self.actor.name else FREE

    def base_difficulty(self) -> Sum:
        return Sum.of(("base", 0))


class Oppose(ChoosesSkill):
    verb = "oppose"
    about = "Roll against a `struggle`, `ambush` or `test`, at difficulty 0 and for no Doom."
    uses_item = False
    aliases: ClassVar[Aliases] = {"notice": {"skill": "observation"}}
    timing = Timing.DEFENCE
    aims = (0, 1)
    needs_awareness = False
    hooks = (hooks.AMBUSH_PRICE,)

    reverse = REVERSE

    def could_answer(self, earlier: AnyMove) -> bool:
        is_meant = not self.targets or earlier.actor is self.target
        is_rival = self.actor in earlier.targets or self.actor.is_enemy_of(earlier.actor)
        return is_meant and is_rival and isinstance(earlier, AnySkill)

    def base_difficulty(self) -> Sum:
        return Sum.of(("base", 0))

    def roll(self) -> None:
        self.make_test(STRUGGLE)
