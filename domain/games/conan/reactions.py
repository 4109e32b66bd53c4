"""The climbing cost of reactions, who may make them, and `react`."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.costs import Cost
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.hooks import Hook
from rerule.domain.engine.moves import Timing
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.games.conan import hooks
from rerule.domain.games.conan.book import BOOK, C, R, T
from rerule.domain.games.conan.conditions import staggered_reaction
from rerule.domain.games.conan.declarations import ConanMove, ConanScene
from rerule.domain.games.conan.doom import doom_cost
from rerule.domain.games.conan.fields import Character
from rerule.domain.text.values import counted

REACTION_COST = BOOK.rule(
    "reaction-cost",
    T | R,
    "Reactions are not limited in number. `defend`, `protect`, `retaliate`, `land` and `react` "
    "cost 1 Doom for a combatant's first, 2 for its second, and so on, less discounts, and at "
    "least 0. A free one still counts. By `reaction_reset`, the count starts again each round, "
    "when the combatant's own turn starts, or never.",
)
MINION = BOOK.rule(
    "minion",
    C,
    "Minions do not react. Nor does a mob, or a squad that has minions left.",
    forbids=True,
)

_KEPT_UNTIL = {"round": "the round ends", "turn": "their own turn", "scene": "the scene ends"}


class Discount(NamedTuple):
    """One Doom off a reaction."""

    rule: Rule
    name: str
    why: str


class Reaction(ConanMove):
    hooks: ClassVar[tuple[Hook, ...]] = (hooks.REACTION_PRICE,)

    def discounts(self) -> Iterable[Discount]:
        return ()

    @property
    def barred_by(self) -> Rule | None:
        return MINION if any(check_role(self.actor)) else super().barred_by

    def check(self) -> Iterable[Violation]:
        yield from check_role(self.actor)
        yield from super().check()

    def price(self) -> Iterable[Cost]:
        doom = Sum.of(("reaction", self.actor.reactions + 1))
        for discount in self.discounts():
            doom = doom.minus(1, discount.name)
        yield doom_cost(self, REACTION_COST, self.number(hooks.REACTION_PRICE, doom).at_least(0))
        yield from staggered_reaction(self)

    def commit(self) -> None:
        super().commit()
        for discount in self.discounts():
            self.say(discount.rule, f"{discount.name} takes off 1 Doom: {discount.why}")
        self.actor.reactions = count = self.actor.reactions + 1
        text = f"{self.actor} has made {counted(count, 'reaction')} since the last reset"
        self.say(REACTION_COST, text, numbers={"reactions": count})


class React(Reaction):
    verb = "react"
    about = "Any other reaction that the GM allows, told in `note`. `set` gives its effect."
    uses_item = False
    timing = Timing.INTERRUPT
    aims = (1, 1)

    def resolve(self, defences: Defences) -> None:
        self.say(REACTION_COST, f"{self} has no roll, and its effect is the GM's to set")


def check_role(character: Character) -> Iterator[Violation]:
    if character.is_minion:
        yield MINION.broken("minions do not react")
    elif character.minions:
        yield MINION.broken("a squad does not react")


def reset_count(scene: ConanScene, character: Character, moment: str) -> None:
    """At the start of a `round`, or of the character's own `turn`."""
    if not character.reactions:
        return
    reset = scene.options.reaction_reset
    if reset == moment:
        character.reactions = 0
        text = f"{character}'s count of reactions starts again with the {moment}"
    else:
        count = counted(character.reactions, "reaction")
        text = f"{character}'s count stays at {count} until {_KEPT_UNTIL[reset]}"
    scene.say(REACTION_COST, text, numbers={"reactions": character.reactions})
