"""`void` and `amend`, and what each may be aimed at."""

from msgspec.structs import replace

from rerule.domain.corrections import amended
from rerule.domain.entries import (
    Amend,
    Called,
    Declaration,
    End,
    Entry,
    Equip,
    Join,
    Note,
    Reaction,
    Roll,
    Rules,
    Statement,
    Title,
    Void,
)
from rerule.domain.errors import BadInput
from rerule.domain.sealing import SEALED
from rerule.replays.notation.brackets import require_faces
from rerule.replays.notation.clauses import Clauses
from rerule.replays.notation.declaration_lines import read_answers, read_keys, read_rolls, sides_of
from rerule.replays.notation.ledger import Ledger
from rerule.replays.notation.sealed_lines import require_bare_if_sealed
from rerule.replays.notation.sheet_lines import read_assignments, sheet_keys


def read_void(line: Clauses) -> Entry:
    ledger, reason = line.ledger, line.reason("void")
    target = _target(line)
    if isinstance(target, Rules):
        raise BadInput("the `rules` line cannot be voided: replay the fight under another version")
    if isinstance(target, Join | Equip) and (user := ledger.user_of(target.step)):
        raise BadInput(f"step {target.step} cannot be voided while step {user} still uses it")
    if isinstance(target, Void):
        _require_restorable(ledger, ledger.corrected(target.target))
    return Void(target=target.step, reason=reason, **line.stamp)


def _require_restorable(ledger: Ledger, entry: Entry) -> None:
    if isinstance(entry, Void | Amend | Join | Equip | Title | End):
        raise BadInput(f"voiding that void would restore step {entry.step}: write it again instead")
    try:
        ledger.steps_used_by(entry)
    except BadInput as error:
        raise error.about(f"step {entry.step} cannot be restored") from None


def read_amend(line: Clauses) -> Entry:
    ledger, reason = line.ledger, line.reason("amend")
    target = _target(line)
    if target.step in ledger.unreadable:
        line.pairs()
        line.brackets.clear()
        return Note(text="", **line.stamp)
    amend = Amend(target=target.step, reason=reason, **line.stamp)
    match target:
        case Declaration():
            amend = _amend_declaration(line, amend, target)
        case Roll():
            owner = ledger.owner_of_roll(target.step)
            amend = replace(amend, rolls=read_rolls(line, owner, on_own_line=True))
        case Join():
            amend = replace(amend, keys=sheet_keys(line, ledger.game.combatant, "join"))
        case Equip():
            amend = replace(amend, keys=sheet_keys(line, ledger.game.item, "item"))
        case Statement():
            is_call = isinstance(target, Called)
            changes = read_assignments(line, target.name, "called" if is_call else "set")
            amend = replace(amend, assignments=changes)
        case _:
            raise BadInput(f"step {target.step} has no keys or dice to amend: void it instead")
    if not (amend.keys or amend.rolls or amend.assignments or amend.answers or line.problems):
        raise BadInput("amend needs a key=value or dice to correct")
    return amend


def _amend_declaration(line: Clauses, amend: Amend, target: Declaration) -> Amend:
    ledger = line.ledger
    if isinstance(target, Reaction):
        answers = read_answers(line, target.step, ledger.exchange_of(target.step))
        amend = replace(amend, answers=answers)
    amend = replace(amend, keys=read_keys(line, target.actor, target.verb, target.step))
    amend = replace(amend, rolls=read_rolls(line, amended(target, amend)))
    corrected = amended(target, amend)
    if SEALED in amend.keys:
        raise BadInput("a seal cannot be added or changed afterwards")
    require_bare_if_sealed(corrected)
    if corrected.deed is None:
        for dice in corrected.rolls:
            require_faces(dice, sides_of(ledger, ledger.game.purpose(dice.purpose), corrected))
    return amend


def _target(line: Clauses) -> Entry:
    step = line.ledger.step_of(line.word("the label or step to correct"))
    if step in line.ledger.voided:
        raise BadInput(f"step {step} is already void")
    return line.ledger.corrected(step)
