"""Reading what stands between a pair of brackets."""

import re
from functools import lru_cache

from rerule.domain import limits
from rerule.domain.characters import as_typed
from rerule.domain.dice import Dice, Die, Result
from rerule.domain.engine.readings import Purpose
from rerule.domain.errors import BadInput, quoted, unknown
from rerule.domain.forms import COUNT

_DIE = re.compile(r"([0-9]+(?:>[0-9]+)*)(\*?)")
_RESULT_WORDS = {
    "success": "successes",
    "successes": "successes",
    "total": "total",
    "effect": "effects",
    "effects": "effects",
    "botch": "botch",
}
_RESULT_EXAMPLES = {
    "successes": "[2 successes]",
    "botch": "[botch]",
    "total": "[7 total]",
    "effects": "[7 total 2 effects]",
}


def read_dice(inside: str, purpose: str, known: Purpose | None, sides: int | None) -> Dice:
    """Faces or a result. Where the die is not known, as for `do`, any face is taken."""
    if ">" in inside:
        inside = ">".join(map(str.strip, inside.split(">")))
    words = as_typed(inside).replace(",", " ").casefold().split()
    if any(map(str.isalpha, words)):
        return Dice(purpose, result=_result(words, known))
    if len(words) > limits.DICE_IN_A_ROLL:
        raise BadInput(f"{len(words)} dice are past the limit of {limits.DICE_IN_A_ROLL} in a roll")
    return Dice(purpose, tuple([_die(word, sides) for word in words]))


def require_faces(dice: Dice, sides: int) -> None:
    """Check dice that were read earlier against the die that they now stand for."""
    for die in dice.dice:
        for face in (*die.before, die.face):
            read_face(str(face), sides)


@lru_cache(maxsize=1024)
def _die(word: str, sides: int | None) -> Die:
    written = _DIE.fullmatch(word)
    if written is None:
        raise BadInput(f"{quoted(word)} is not a die: write a face, such as 4, 3>5 or 1*")
    *before, face = (read_face(text, sides) for text in written[1].split(">"))
    return Die(face, tuple(before), placed=bool(written[2]))


def read_face(text: str, sides: int | None) -> int:
    """Many a d10 shows 0 for ten, and percentile dice show 00 for a hundred."""
    if (sides, text) in ((10, "0"), (100, "00")):
        return sides or 0
    face = COUNT.parse(text)
    if sides is not None and not 1 <= face <= sides:
        hint = ", and 100 is also written 00" if (sides, face) == (100, 0) else ""
        raise BadInput(f"a d{sides} has no face {face}: its faces are 1 to {sides}{hint}")
    return face


def _result(words: list[str], known: Purpose | None) -> Result:
    for word in words:
        if word.isalpha() and word not in _RESULT_WORDS:
            raise unknown("result", word, _RESULT_WORDS)
    match [_RESULT_WORDS.get(word, word) for word in words]:
        case ["botch"]:
            result = Result(botch=True)
        case [number, "successes"]:
            result = Result(successes=COUNT.parse(number))
        case [number, "total"]:
            result = Result(total=COUNT.parse(number))
        case [number, "total", effects, "effects"]:
            result = Result(total=COUNT.parse(number), effects=COUNT.parse(effects))
        case _:
            raise BadInput(f"a result is one of {', '.join(_RESULT_EXAMPLES.values())}")
    if known is not None and not result.words <= known.results:
        forms = ["faces", *(v for word, v in _RESULT_EXAMPLES.items() if word in known.results)]
        raise BadInput(
            f"[{result}] is no result of a {known.name} roll: write {' or '.join(forms)}"
        )
    return result
