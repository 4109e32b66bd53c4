"""`block`, `dodge` and `parry`."""

from collections.abc import Iterable, Iterator

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.rules import Rule, Violation
from rerule.domain.systems.storyteller.book import BOOK, R, T
from rerule.domain.systems.storyteller.guards import Defence
from rerule.domain.systems.storyteller.rolls import USUAL
from rerule.domain.systems.storyteller.sheets import (
    ARROW_DEFLECTOR,
    LIVING_WEAPON,
    SHIELD,
    Fighter,
    Gear,
)
from rerule.domain.systems.storyteller.threats import Manner, Threat

BLOCK = BOOK.rule(
    "block",
    T,
    "Dexterity + Brawl. Against a melee weapon it needs `heavy_armor` (under `block_weapons: "
    "armor-or-merit`, or `living-weapon`, or `enhanced`), and is at +1 difficulty without "
    "`living-weapon` or `enhanced`. Against a missile it needs `arrow-deflector`.",
)
DODGE = BOOK.rule("dodge", T, "Dexterity + Dodge, against anything.")
PARRY = BOOK.rule(
    "parry",
    T | R,
    "Dexterity + Melee, with a melee item or shield, at its `parry` difficulty; +1 against an "
    "unarmed attack, unless with a shield. Against a missile it needs `arrow-deflector`.",
)


class Block(Defence):
    verb = "block"
    about = "Stop a blow with the body. Stopping a weapon takes heavy armor."
    rule = BLOCK

    def ability(self) -> tuple[str, int]:
        return "Brawl", self.actor.brawl

    @classmethod
    def objections(cls, fighter: Fighter, threat: Threat) -> Iterable[Violation]:
        yield from super().objections(fighter, threat)
        yield from _check_missile(BLOCK, fighter, threat)
        if threat.manner is not Manner.WEAPON or fighter.heavy_armor:
            return
        if not (_is_living_weapon(fighter) and threat.options.block_weapons == "armor-or-merit"):
            yield BLOCK.broken(f"{fighter} has no heavy armor to stop a weapon")

    def hindered(self, difficulty: Sum) -> Sum:
        is_harder = self.meets(Manner.WEAPON) and not _is_living_weapon(self.actor)
        return difficulty.plus(int(is_harder), "against a weapon")


class Dodge(Defence):
    verb = "dodge"
    about = "Get out of the way of any attack, or of part of a blast."
    rule = DODGE

    def ability(self) -> tuple[str, int]:
        return "Dodge", self.actor.dodge


class Parry(Defence):
    verb = "parry"
    about = "Turn a blow with a melee item or shield: without `with`, the first that one has."
    rule = PARRY

    @property
    def item(self) -> Gear | None:
        return self.named_item or self.actor.first_item(lambda item: item.is_hand_to_hand)

    def ability(self) -> tuple[str, int]:
        return "Melee", self.actor.melee

    @classmethod
    def objections(cls, fighter: Fighter, threat: Threat) -> Iterable[Violation]:
        yield from super().objections(fighter, threat)
        yield from _check_missile(PARRY, fighter, threat)

    def check(self) -> Iterable[Violation]:
        if self.item is None:
            yield PARRY.broken(f"{self.actor} has no melee item or shield")
        elif not self.item.is_hand_to_hand:
            yield PARRY.broken(f"{self.item} is not a melee item or shield")
        yield from super().check()

    def base_difficulty(self) -> Sum:
        return Sum.of((self.item.name, self.item.parry)) if self.item else USUAL

    def hindered(self, difficulty: Sum) -> Sum:
        is_harder = self.meets(Manner.UNARMED) and not (self.item and self.item.type == SHIELD)
        return difficulty.plus(int(is_harder), "unarmed attack")


KINDS: dict[str, type[Defence]] = {kind.verb: kind for kind in (Block, Dodge, Parry)}


def _is_living_weapon(fighter: Fighter) -> bool:
    """By training or by magic."""
    return LIVING_WEAPON in fighter.merits or fighter.enhanced


def _check_missile(rule: Rule, fighter: Fighter, threat: Threat) -> Iterator[Violation]:
    if threat.manner is Manner.MISSILE and ARROW_DEFLECTOR not in fighter.merits:
        yield rule.broken(f"{fighter} needs {ARROW_DEFLECTOR} to stop a missile")
