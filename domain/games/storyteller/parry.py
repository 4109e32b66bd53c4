"""`parry`: turning a blow with a weapon or shield."""

from collections.abc import Iterable, Sequence

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.rules import Violation
from rerule.domain.games.storyteller import damage, disarm, hooks
from rerule.domain.games.storyteller.attack_base import AttackBase, Manner
from rerule.domain.games.storyteller.book import BOOK, C, R, T
from rerule.domain.games.storyteller.defences import Defence
from rerule.domain.games.storyteller.pools import USUAL
from rerule.domain.games.storyteller.weapons import MELEE, SHIELD, Gear

PARRY = BOOK.rule(
    "parry",
    T | C | R,
    "Roll Dexterity + Melee, with a melee item or shield, at its `parry` difficulty. Parrying a "
    "missile needs `arrow-deflector`. Under `defences: scarterra`, parrying an unarmed attack "
    "without a shield is at +1 difficulty. Under `rulebook`, a lethal weapon that beats an "
    "unarmed attack hurts the attacker: write `damage` on the parry, with an extra die for each "
    "success that it won by.",
    forbids=True,
)


class Parry(Defence):
    verb = "parry"
    about = "Turn a blow with a melee item or shield: without `with`, the first that one has."
    rule = PARRY
    may_wound = True
    hooks = (*hooks.OF_A_DAMAGE_ROLL, *hooks.OF_A_WOUND)

    @property
    def item(self) -> Gear | None:
        suited = (item for item in self.actor.items() if item.is_hand_to_hand)
        return self.named_item or min(suited, key=lambda item: item.dropped, default=None)

    @property
    def item_used(self) -> Gear | None:
        return self.item

    @property
    def traits(self) -> Sequence[str]:
        return "dexterity", "melee"

    def check(self) -> Iterable[Violation]:
        if self.item is None:
            yield PARRY.broken(f"{self.actor} has no melee item or shield")
        elif not self.item.is_hand_to_hand:
            yield PARRY.broken(f"{self.item} is not a melee item or shield")
        yield from disarm.check_held(self.item)
        yield from super().check()

    def base_difficulty(self) -> Sum:
        return Sum.of((self.item.name, self.item.parry)) if self.item else USUAL

    def hindered(self, difficulty: Sum) -> Sum:
        if self.meets(Manner.UNARMED):
            self.note_house_rule()
        is_awkward = self.meets(Manner.UNARMED) and not (self.item and self.item.type == SHIELD)
        is_harder = is_awkward and self.options.defences == "scarterra"
        return difficulty.plus(int(is_harder), "unarmed attack")

    def cut(self, attack: AttackBase, margin: int) -> None:
        """Hurt the unarmed attacker. Its soak is a roll on its own attack."""
        if item := self.item:
            self.say(PARRY, f"{self} catches {attack.actor} with {item}")
            victim = attack.actor
            kind = damage.ruled_type(self, victim, damage.weapon_type(item, victim))
            pool = damage.strength_dice(self.actor, item).plus(margin, "extra successes")
            facts = {"target": victim, "successes": margin, "damage_type": kind}
            dealt = damage.roll_levels(self, pool, facts | {"uses_strength": True}, item)
            damage.Wound(attack, self, victim, dealt, kind, item).inflict()


def cut_by(defence: Defence | None, attack: AttackBase, force: int) -> int:
    """The margin by which a weapon's parry beat an unarmed attack, where that hurts."""
    if not isinstance(defence, Parry) or attack.manner is not Manner.UNARMED:
        return 0
    is_weapon = defence.item is not None and defence.item.type == MELEE and not defence.item.bashing
    margin = defence.count.net - force
    return margin if is_weapon and margin > 0 and attack.options.defences == "rulebook" else 0
