"""`dodge`: getting out of the way."""

from collections.abc import Sequence
from typing import ClassVar

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.moves import Aliases, Key
from rerule.domain.games.storyteller.book import BOOK, T
from rerule.domain.games.storyteller.defences import Defence
from rerule.domain.games.storyteller.fields import COVER
from rerule.domain.games.storyteller.maneuvers import STRAFE
from rerule.domain.text.forms import OrNone

DODGE = BOOK.rule(
    "dodge",
    T,
    "Roll Dexterity + Dodge, against anything. Under `dodge_with: either`, one who has no Dodge "
    "rolls Dexterity + Athletics.",
)


class Dodge(Defence):
    verb = "dodge"
    about = "Get out of the way of any attack, or of part of a blast."
    uses_item = False
    aliases: ClassVar[Aliases] = {"evade": {}, "duck": {}}
    rule = DODGE
    stops_missiles = True

    cover = Key(OrNone(COVER), None, "The cover that it ends behind, against later shots.")

    @property
    def traits(self) -> Sequence[str]:
        has_only_athletics = self.actor.athletics and not self.actor.dodge
        is_athletics = has_only_athletics and self.options.dodge_with == "either"
        return "dexterity", "athletics" if is_athletics else "dodge"

    def commit(self) -> None:
        super().commit()
        if self.cover:
            self.actor.cover = self.cover
            self.say(DODGE, f"{self.actor} dives for cover: {self.cover}")

    def hindered(self, difficulty: Sum) -> Sum:
        is_strafed = self.attack is not None and self.attack.maneuver is STRAFE
        return difficulty.plus(int(is_strafed), "strafing")
