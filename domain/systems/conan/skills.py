"""The skills, and the attribute that each is tested with."""

from rerule.domain.forms import Choice

ATTRIBUTE_OF = {
    "melee": "agility",
    "acrobatics": "agility",
    "parry": "coordination",
    "ranged": "coordination",
    "discipline": "willpower",
    "persuade": "personality",
    "resistance": "brawn",
    "athletics": "brawn",
    "observation": "awareness",
}

SKILL = Choice(*ATTRIBUTE_OF)


def is_physical(skill: str) -> bool:
    """Whether Wounds hinder it. Traumas hinder the rest."""
    return ATTRIBUTE_OF[skill] in ("agility", "brawn", "coordination")
