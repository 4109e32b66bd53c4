"""The lines that start with a combatant: declarations, `roll` and `cancel`."""

from collections.abc import Mapping

from msgspec.structs import replace

from rerule.domain import limits
from rerule.domain.dice import Dice
from rerule.domain.engine.moves import AnyMove
from rerule.domain.engine.unruled import Unruled
from rerule.domain.entries import Action, Cancel, Declaration, Entry, Reaction, Roll
from rerule.domain.errors import BadInput, unknown
from rerule.domain.forms import fold
from rerule.domain.sealing import SEALED
from rerule.domain.values import Value, counted
from rerule.replays.notation.brackets import read_dice
from rerule.replays.notation.clauses import Clauses
from rerule.replays.notation.ledger import Ledger
from rerule.replays.notation.roster import RosterScope
from rerule.replays.notation.sealed_lines import read_reveal, require_bare_if_sealed
from rerule.replays.notation.words import Brackets

_LATE_DICE = "dice that come after their exchange has closed are added with `amend`"


def find_verb(ledger: Ledger, word: str) -> str | None:
    return next((verb for verb in verbs_of(ledger) if fold(verb) == fold(word)), None)


def verbs_of(ledger: Ledger) -> tuple[str, ...]:
    return (*ledger.game.moves, "roll", "cancel", "reveal")


def read_actor_line(line: Clauses) -> Entry:
    actor = line.ledger.roster.member(line.word("the actor")).name
    word = line.word("a verb")
    verb = find_verb(line.ledger, word)
    if verb is None:
        raise unknown("verb", word, verbs_of(line.ledger))
    if verb == "cancel":
        return Cancel(actor=actor, allow=line.text("allow"), **line.stamp)
    if verb == "roll":
        return _read_roll(line, actor)
    if verb == "reveal":
        return read_reveal(line, actor, read_actor_line)
    return _read_declaration(line, actor, line.ledger.game.moves[verb])


def _read_declaration(line: Clauses, actor: str, move: type[AnyMove]) -> Declaration:
    ledger, is_reaction = line.ledger, move.timing.is_reaction
    if is_reaction and len(ledger.declared) >= limits.DECLARATIONS_IN_AN_EXCHANGE:
        most = limits.DECLARATIONS_IN_AN_EXCHANGE
        raise BadInput(f"the exchange is past the limit of {most} declarations")
    deed = line.word('what is done, as in do "grapple",') if issubclass(move, Unruled) else None
    targets = _read_targets(line, move)
    answers = read_answers(line, ledger.next_step, ledger.open_at) if is_reaction else None
    line.require(
        ledger.keys_of(move.verb) if deed is None and not line.has(SEALED) else {}, move.verb
    )
    keys = read_keys(line, actor, move.verb, ledger.next_step)
    entry = (Reaction if is_reaction else Action)(
        actor=actor,
        verb=move.verb,
        targets=targets,
        keys=keys,
        deed=deed,
        answers=answers,
        **line.stamp,
    )
    entry = replace(entry, rolls=read_rolls(line, entry))
    with line.gathering():
        require_bare_if_sealed(entry)
    return entry


def _read_targets(line: Clauses, move: type[AnyMove]) -> tuple[str, ...]:
    (least, most), words, targets = move.aims, line.rest(), list[str]()
    if len(words) < least:
        line.problems += BadInput(f"{move.verb} needs a target").problems
    if most is not None and len(words) > most:
        takes = f"names at most {counted(most, 'target')}" if most else "names no target"
        hint = "a key needs =, and a name with blanks needs quotes"
        line.problems += BadInput(
            f'{move.verb} {takes}, but "{words[most]}" follows: {hint}'
        ).problems
    for word in words[:most]:
        with line.gathering():
            name = line.ledger.roster.member(word).name
            if name in targets:
                raise BadInput(f"{name} is named twice")
            targets.append(name)
    return tuple(targets)


def read_keys(line: Clauses, actor: str, verb: str, step: int) -> dict[str, Value]:
    scope = RosterScope(line.ledger.roster, actor, step)
    return line.keys(line.ledger.keys_of(verb), scope, f"key of {verb}")


def read_answers(line: Clauses, step: int, exchange: int | None) -> int | None:
    """The step that `vs=` names: an earlier declaration of the same exchange."""
    ledger, label = line.ledger, line.text("vs")
    with line.gathering("vs"):
        if label is None or (named := ledger.step_of(label)) in ledger.unreadable:
            return None
        is_declaration = isinstance(ledger.corrected(named), Declaration)
        if not is_declaration or named >= step or ledger.exchange_of(named) != exchange:
            raise BadInput(f"step {named} is not an earlier declaration of this exchange")
        return named
    return None


def _read_roll(line: Clauses, actor: str) -> Roll:
    ledger = line.ledger
    if not line.brackets:
        raise BadInput("roll needs dice, such as [6 4 2]")
    own = [each for each in ledger.declared if each.actor == actor]
    is_aimed_at = any(actor in each.targets for each in ledger.declared)
    of_target = {purpose.name for purpose in ledger.game.purposes if purpose.of_target}
    has_home = own or (is_aimed_at and all(each.purpose in of_target for each in line.brackets))
    if not has_home and not ledger.is_in_doubt:
        raise BadInput(f"{actor} has no declaration in an open exchange to roll for; {_LATE_DICE}")
    rolls = read_rolls(line, ledger.roller_for(actor), on_own_line=True)
    return Roll(actor=actor, rolls=rolls, **line.stamp)


def read_rolls(
    line: Clauses, owner: Declaration | None, *, on_own_line: bool = False
) -> tuple[Dice, ...]:
    """Take the line's dice, which belong to `owner`."""
    rolls, written = [], line.brackets
    line.brackets = []
    for brackets in written:
        with line.gathering():
            dice = _read_brackets(line.ledger, brackets, owner)
            if brackets.roller is not None:
                dice = replace(dice, roller=_roller(line.ledger, brackets, owner, on_own_line))
            rolls.append(dice)
    return tuple(rolls)


def _read_brackets(ledger: Ledger, brackets: Brackets, owner: Declaration | None) -> Dice:
    known = {purpose.name for purpose in ledger.game.purposes if purpose.of_target}
    if owner is not None and owner.deed is not None and brackets.purpose not in known:
        if not brackets.purpose.isidentifier():
            raise BadInput("a roll's purpose is one plain word")
        return read_dice(brackets.inside, brackets.purpose, None, None)
    purpose = ledger.game.purpose(brackets.purpose)
    return read_dice(brackets.inside, purpose.name, purpose, sides_of(ledger, purpose.name, owner))


def sides_of(ledger: Ledger, purpose: str, owner: Declaration | None) -> int:
    widest = ledger.game.purpose(purpose).sides
    if owner is None:
        return widest
    items: Mapping[str, Mapping[str, Value]] = {
        item.name: item.keys
        for item in ledger.roster.member(owner.actor).items.values()
        if item.step < owner.step
    }
    return ledger.game.moves[owner.verb].sides_for(purpose, owner.keys, items) or widest


def _roller(ledger: Ledger, brackets: Brackets, owner: Declaration | None, own_line: bool) -> str:
    if owner is None or own_line or not ledger.game.purpose(brackets.purpose).of_target:
        raise BadInput("only a target's roll on an attack names its roller, as in soak.Ana=[6 2]")
    return ledger.roster.member(str(brackets.roller), owner.step).name
