"""`dodge`: a step out of an attack's way."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.grid import known_distance
from rerule.domain.engine.moves import Aliases, Key
from rerule.domain.engine.rules import Violation
from rerule.domain.games.zelda import hooks, movement, sizes
from rerule.domain.games.zelda.book import BOOK, R, T
from rerule.domain.games.zelda.defences import Defence
from rerule.domain.games.zelda.weapons import is_heavy
from rerule.domain.text.forms import SQUARE, OrNone
from rerule.domain.text.values import Square, show

DODGE = BOOK.rule(
    "dodge",
    T | R,
    "A dodge rolls Agility + Athletics against one attack. Nobody dodges while `encumbered` or "
    "holding a Heavy weapon. A dodger with a position must name `to`: an empty, adjacent square "
    "outside the attack's area. With any success, it moves there after the attack. Against a "
    "ranged attack, throw or spell, it has 1 more die for each size below medium, and 1 fewer for "
    "each size above.",
    forbids=True,
)


class Dodge(Defence):
    verb = "dodge"
    about = "Step out of one attack's way."
    uses_item = False
    aliases: ClassVar[Aliases] = {"evade": {}, "sidestep": {}}
    hooks = (hooks.DODGE_STEP,)

    to = Key(OrNone(SQUARE), None, "The square to dodge to. A dodger with a position needs it.")

    @property
    def is_moving(self) -> bool:
        return True

    def check(self) -> Iterable[Violation]:
        yield from super().check()
        actor = self.actor
        if actor.encumbered:
            yield DODGE.broken(f"{actor} is encumbered")
        if heavy := actor.first_item(lambda item: bool(item.hands) and is_heavy(actor, item)):
            yield DODGE.broken(f"{actor} holds {heavy}, which is Heavy")
        if self.to:
            yield from self._check_square(self.to)
        elif actor.at:
            yield DODGE.broken(f"{actor} has a position, so `to=` must name a square")

    def _check_square(self, to: Square) -> Iterator[Violation]:
        squares = known_distance(self.actor.at, to)
        most = self.house_number(hooks.DODGE_STEP, Sum.of(("squares", 1)))
        if squares is not None and not 0 < squares <= most.whole:
            near = "adjacent to" if most.whole == 1 else f"within {most.stated} squares of"
            yield DODGE.broken(f"{show(to)} is not {near} {show(self.actor.at)}")
        elif there := movement.others_in(to, self.actor):
            yield DODGE.broken(f"{show(to)} is filled by {there[0]}")
        elif self.attack and self.attack.covers(to):
            yield DODGE.broken(f"{show(to)} is inside the area of {self.attack}")

    def roll(self) -> None:
        pool = Sum.of(("Agility", self.actor.agility), ("Athletics", self.actor.athletics))
        is_ranged = self.attack and self.attack.plan.increment
        size = -sizes.above_medium(self.actor.size) if is_ranged else 0
        self.roll_successes(DODGE, self.modified(pool.plus(size, self.actor.size), size=size))

    def finish(self, attack_rolled: int) -> None:
        if self.rolled and self.to:
            movement.place(self, self.to, DODGE)
