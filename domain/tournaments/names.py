"""How the names of entrants, sides and combatants match."""

import unicodedata


def name_key(name: str) -> str:
    """As in a fight. These come from a keyboard, though, and so in any Unicode form."""
    return unicodedata.normalize("NFC", name).casefold().replace("’", "'")
