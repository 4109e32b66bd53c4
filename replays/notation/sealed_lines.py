"""`sealed=` on a declaration, and the `reveal` line that opens it."""

from collections.abc import Callable

from rerule.domain.entries import Declaration, Entry, Reveal
from rerule.domain.errors import BadInput
from rerule.domain.sealing import COMMITMENT, SALT, SEALED, commitment
from rerule.replays.notation.clauses import Clauses
from rerule.replays.notation.ledger import Ledger
from rerule.replays.notation.words import split

_BESIDE_A_SEAL = {SEALED, "allow", "extra"}


def require_bare_if_sealed(entry: Declaration) -> None:
    sealed = entry.keys.get(SEALED)
    if sealed is None:
        return
    if entry.deed is not None or not COMMITMENT.fullmatch(str(sealed)):
        raise BadInput("sealed= takes the 64 hex digits that `rerule seal` gives")
    if entry.targets or entry.rolls or entry.private or set(entry.keys) - _BESIDE_A_SEAL:
        raise BadInput("a sealed declaration keeps its target and keys in the sealed text")


def read_reveal(line: Clauses, actor: str, read_line: Callable[[Clauses], Entry]) -> Reveal:
    ledger, text, salt = line.ledger, line.word("the sealed text, in quotes,"), line.text("salt")
    if salt is None or not SALT.fullmatch(salt):
        raise BadInput("reveal needs salt=, of 32 to 128 hex digits in lower case")
    step = ledger.seals.get((actor, commitment(salt, text)))
    if step is None:
        raise BadInput(f"that text and salt match nothing that {actor} has sealed")
    sealed = ledger.corrected(step)
    try:
        told = _read_text(text, ledger, read_line)
        if not isinstance(sealed, Declaration) or (told.actor, told.verb) != (actor, sealed.verb):
            raise BadInput(f"it is not the same combatant and verb as step {step}")
    except BadInput as error:
        raise error.about("the sealed text") from None
    return Reveal(
        actor=actor,
        target=step,
        text=text,
        salt=salt,
        verb=told.verb,
        targets=told.targets,
        keys=told.keys,
        **line.stamp,
    )


def _read_text(text: str, ledger: Ledger, read_line: Callable[[Clauses], Entry]) -> Declaration:
    inner = Clauses(split(text), ledger, None)
    told = read_line(inner)
    inner.finish("it")
    if inner.problems:
        raise BadInput(*inner.problems)
    if not isinstance(told, Declaration) or told.rolls:
        raise BadInput("it is one declaration, with no dice")
    # The GM never saw it, so it cannot carry the GM's word.
    keys = ledger.keys_of(told.verb)
    if barred := [name for name in told.keys if name == SEALED or keys[name].for_gm]:
        raise BadInput(f"it cannot hold {barred[0]}=")
    return told
