"""Who meets an attack on a shared square."""

from collections.abc import Iterable

from rerule.domain.engine import admission
from rerule.domain.engine.defences import Defences
from rerule.domain.systems.zelda.book import BOOK, R, T
from rerule.domain.systems.zelda.guards import Defence
from rerule.domain.systems.zelda.movement import others_in
from rerule.domain.systems.zelda.sheets import Fighter

PROTECT = BOOK.rule(
    "protect",
    T | R,
    "An attack threatens its target's square: an ally who is up there meets the same roll, and "
    "may defend. If either of the two blocks, declared or standing, the attack is resolved "
    "against the blocker alone (the target, if both do), and the other's declared defence is "
    "moot. Otherwise both may be hit.",
)


def squares_struck(attacker: Fighter, targets: Iterable[Fighter]) -> list[list[Fighter]]:
    """Each target with the allies who share its square. Nobody is in two groups."""
    groups: list[list[Fighter]] = []
    seen: set[Fighter] = set()
    for target in targets:
        if target in seen:
            continue
        there = others_in(target.at, target) if target.at else []
        allies = [each for each in there if not each.is_enemy_of(target) and each is not attacker]
        groups.append([target, *(each for each in allies if each not in seen)])
        seen.update(groups[-1])
    return groups


def declared_by(fighter: Fighter, defences: Defences) -> list[Defence]:
    return [each for each in defences.pending(Defence) if each.actor is fighter]


def will_block(fighter: Fighter, defences: Defences, *, has_standing_block: bool) -> bool:
    declared = next(filter(admission.would_stand, declared_by(fighter, defences)), None)
    return declared.is_block if declared else has_standing_block
