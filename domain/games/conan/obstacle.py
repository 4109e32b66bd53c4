"""`obstacle`: paying to make an enemy's test harder."""

from collections.abc import Iterable
from typing import ClassVar

from rerule.domain.engine.costs import Cost
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.moves import Aliases, AnyMove, Key, Timing
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.games.conan import hooks
from rerule.domain.games.conan.book import BOOK, C
from rerule.domain.games.conan.declarations import ConanMove
from rerule.domain.games.conan.doom import doom_cost, momentum_cost
from rerule.domain.games.conan.skill_tests import SkillTest
from rerule.domain.text.forms import Choice, Whole

OBSTACLE = BOOK.rule(
    "obstacle",
    C,
    "Write `obstacle` after an enemy's test to make it harder, by 3 steps at most in all. Each "
    "step costs `obstacle_cost` in Doom, or for a PC with `pay=momentum` in the group's Momentum. "
    "It is not a reaction, so even a minion may do it.",
    forbids=True,
)

_MOST_STEPS = 3


class CreateObstacle(ConanMove):
    verb = "obstacle"
    about = "Pay Doom or Momentum to make an enemy's latest test harder."
    uses_item = False
    aliases: ClassVar[Aliases] = {"create-obstacle": {}}
    timing = Timing.INTERRUPT
    aims = (1, 1)
    hooks = (hooks.OBSTACLE_LIMIT,)

    steps = Key(Whole(1), 1, "The steps of difficulty added.")
    pay = Key(Choice("doom", "momentum"), "doom", "What a PC pays with.", offered=True)

    def could_answer(self, earlier: AnyMove) -> bool:
        return isinstance(earlier, SkillTest) and earlier.actor is self.target

    @property
    def barred_by(self) -> Rule | None:
        return super().barred_by if self.actor.is_enemy_of(self.target) else OBSTACLE

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        test = self.trigger
        if not self.actor.is_enemy_of(self.target):
            yield OBSTACLE.broken(f"{self.target} is not an enemy")
        if test and not self.could_answer(test):
            yield OBSTACLE.broken(f"{test} is no test of {self.target}'s")
        elif isinstance(test, SkillTest):
            most = self.number(hooks.OBSTACLE_LIMIT, hooks.usual(_MOST_STEPS))
            if (steps := test.obstacles + self.steps) > most.whole:
                why = f"obstacles add {steps} steps, and the most is {most.whole}"
                yield OBSTACLE.broken(why + hooks.working(most))

    def price(self) -> Iterable[Cost]:
        cost = momentum_cost if self.pay == "momentum" else doom_cost
        yield cost(self, OBSTACLE, self.steps * self.options.obstacle_cost, "Create Obstacle")

    def resolve(self, defences: Defences) -> None:
        obstruct(self, OBSTACLE, self.steps)


def obstruct(move: ConanMove, rule: Rule, steps: int) -> None:
    """Raise the difficulty of the test that a declaration answers."""
    if isinstance(move.trigger, SkillTest):
        move.trigger.obstacles += steps
        text = f"The difficulty of {move.trigger} rises by {steps}"
        move.say(rule, text, numbers={"obstacle": steps})
    else:
        move.say(rule, "The obstacle is wasted: there is no test for it to hinder")
