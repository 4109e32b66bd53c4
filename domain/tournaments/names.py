"""How the names of entrants, sides and combatants match."""

import unicodedata


def name_key(name: str) -> str:
    """A stored history is folded by this, so it must never change."""
    return unicodedata.normalize("NFC", name).casefold().replace("’", "'")
