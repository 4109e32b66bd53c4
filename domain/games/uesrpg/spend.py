"""`spend`: a choice that is made after the dice."""

from collections.abc import Iterable

from rerule.domain.engine.defences import Defences
from rerule.domain.engine.moves import AnyMove, Key, Timing
from rerule.domain.engine.rules import Violation
from rerule.domain.engine.slots import slots_of
from rerule.domain.games.uesrpg.advantage_uses import ADVANTAGE_KEY
from rerule.domain.games.uesrpg.attack_base import AttackBase
from rerule.domain.games.uesrpg.block import Block
from rerule.domain.games.uesrpg.book import BOOK, R
from rerule.domain.games.uesrpg.declarations import UesrpgMove
from rerule.domain.games.uesrpg.pools import TestedMove

SPEND = BOOK.rule(
    "spend",
    R,
    "Advantage, Stamina and Luck may be spent after the dice, on a `spend` line in the same "
    "exchange. Its keys are added to that combatant's latest declaration.",
    forbids=True,
)


class Spend(UesrpgMove):
    verb = "spend"
    about = "Spend Advantage, Stamina or Luck on one's own latest declaration, after its dice."
    uses_item = False
    timing = Timing.FOLLOW_UP
    ap = 0
    adds_keys = True
    needs_awareness = False

    advantage = ADVANTAGE_KEY
    location = AttackBase.location
    power_attack = AttackBase.power_attack
    power_block = Block.power_block
    luck_degrees = TestedMove.luck_degrees
    burn = TestedMove.burn

    def could_answer(self, earlier: AnyMove) -> bool:
        return earlier.actor is self.actor and not isinstance(earlier, Spend)

    def faults(self) -> Iterable[Violation]:
        chosen = [key for key in self.declaration.keys if key not in slots_of(UesrpgMove, Key)]
        if not chosen:
            yield SPEND.broken("it spends nothing")
        if earlier := self.trigger:
            if earlier.actor is not self.actor:
                yield SPEND.broken(f"{earlier} is another's declaration")
            own, theirs = slots_of(Spend, Key), slots_of(type(earlier), Key)
            for key in chosen:
                if key not in own:
                    yield SPEND.broken(f"`{key}` goes on the line of {earlier}")
                elif theirs.get(key) is not own[key]:
                    yield SPEND.broken(f"{earlier} cannot take this `{key}`")

    def resolve(self, defences: Defences) -> None:
        self.say(SPEND, f"{self} counts as part of {self.trigger or 'nothing'}")
