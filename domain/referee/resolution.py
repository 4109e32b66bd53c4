"""The order of an exchange: check and pay, interrupts, defences, follow-ups."""

from collections.abc import Callable, Sequence
from typing import Any

from rerule.domain.engine import admission, core, hooks, turn_order, turn_phases
from rerule.domain.engine.declared import drop, moot
from rerule.domain.engine.defences import Defences
from rerule.domain.engine.game import Game
from rerule.domain.engine.moves import AnyMove, Fate, Move, Timing
from rerule.domain.engine.readings import MissingDice
from rerule.domain.engine.scene import Scene
from rerule.domain.engine.unruled import Unruled
from rerule.domain.record.corrections import Corrections
from rerule.domain.record.dice import MAIN
from rerule.domain.record.entries import Entry
from rerule.domain.record.rulings import Kind
from rerule.domain.referee.linking import Links, TakeBack

_GM_KEYS = ("mod", "extra", "difficulty")
_PLACE_IN_ORDER = {
    Timing.INTERRUPT: "an interrupt resolves before what it answers",
    Timing.MIDWAY: "it steps in while that is resolved",
    Timing.DEFENCE: "a defence resolves with the attack",
    Timing.FOLLOW_UP: "a follow-up resolves after what it answers",
}


class Struck(Exception):
    """Leaves an exchange at the declaration that `Terms.stops_if_struck` names."""


def rule_contest(
    game: Game, scene: Scene[Any, Any, Any], entries: Sequence[Entry], corrections: Corrections
) -> None:
    scene.play = _play
    scene.is_private = any(
        line.private for e in entries for line in (e, *corrections.amendments.get(e.step, ()))
    )
    links = Links(game, scene, entries, corrections)
    if corrections.voids:
        _void([move for move in links.moves if move.step in corrections.voids])
    for take_back in links.take_backs:
        _take_back(scene, take_back)
    for move in links.moves:
        if move.trigger is None:
            _play(move)
    for move in links.moves:
        if move.dice:
            _note_unused_dice(move)
        move.reactions.clear()  # They refer back to it, and a cycle would wait for the collector.
    scene.house.time_passes(None, scene)


def _void(moves: list[AnyMove]) -> None:
    for move in moves:
        move.fate = Fate.DROPPED
    for move in moves:
        for reaction in move.reactions:
            moot(reaction, core.VOID, f"it answered {move}, which is void")


def _take_back(scene: Scene[Any, Any, Any], take_back: TakeBack) -> None:
    cancel, move = take_back.cancel, take_back.move
    if move is not None and move.fate is not Fate.PENDING:
        return
    if move is None or take_back.is_late:
        why = f"the dice of {move} are on the table" if move else "there is nothing to take back"
        if cancel.allow:
            text = f"{cancel.actor}'s cancel is let stand ({cancel.allow}), though {why}"
        else:
            text = f"{cancel.actor}'s cancel breaks a rule: {why}"
        kind = Kind.WAIVED if cancel.allow else Kind.BROKEN
        scene.say(core.TAKE_BACK, text, kind, step=cancel.step)
        if move is None or not (cancel.allow or scene.terms.tolerates(cancel.step, core.TAKE_BACK)):
            return
    drop(move, core.TAKE_BACK, f"{move} is taken back, at no cost", Kind.TAKEN_BACK)


def _play(move: AnyMove) -> None:
    """Take one declaration through every step, and with it all that answers it."""
    if not _admit(move):
        return
    was_up = move.actor.is_up
    for interrupt in _reactions(move, Timing.INTERRUPT):
        _play(interrupt)
    _preempt(move, was_up)
    if move.fate is Fate.CANCELLED:
        _moot_reactions(move)
        return
    _resolve(move)
    for waiting in _reactions(move, Timing.MIDWAY):
        _never_due(waiting, move)
    if move.reactions and (move.trigger is None or move.timing is not Timing.DEFENCE):
        _follow_up(move)


def _never_due(reaction: AnyMove, move: AnyMove) -> None:
    if move.scene.terms.is_own_version and not move.lacks_dice:
        _play(reaction)
    else:
        moot(reaction, core.NO_TRIGGER, f"what it answers does not happen in {move}")


def _preempt(move: AnyMove, was_up: bool) -> bool:
    """Cancel a declaration whose actor a reaction has just put down, and tell whether it was."""
    if not was_up or move.actor.is_up or move.fate is not Fate.STANDS:
        return False
    move.fate = Fate.CANCELLED
    text = f"{move} is pre-empted, and stays paid for: {move.actor} is {move.actor.status}"
    move.say(core.DOWN, text, Kind.PREEMPTED)
    return True


def _moot_reactions(move: AnyMove) -> None:
    for reaction in move.reactions:
        moot(reaction, core.ORDER, f"{move} is cancelled")


def _admit(move: AnyMove) -> bool:
    if move.fate is not Fate.PENDING:
        return False
    if isinstance(move, Unruled):
        move.fate = Fate.STANDS
        is_foreign = move.declaration.deed is None
        why = "no verb of these rules" if is_foreign else f"recorded with `{move.verb}`"
        move.say(
            core.UNRULED,
            f"{move} is {why if is_foreign else 'recorded'}, and not ruled",
            Kind.UNRULED,
        )
        move.take_on_trust(f"{move} is {why}, and not ruled")
        return True
    if admission.fell_in_exchange(move):
        moot(move, core.DOWN, f"{move.actor} is {move.actor.status}")
        return False
    if move.trigger is not None:
        text = f"{move} answers {move.trigger}: {_PLACE_IN_ORDER[move.timing]}"
        move.say(core.ORDER, text, Kind.ANSWERED, {"answers": move.trigger.step})
    if not admission.judge(move):
        if move.step == move.scene.terms.stops_if_struck:
            raise Struck
        return False
    if move.allow:
        _attempt_under_waiver(move)
    elif _with_dice(move, move.attempt) is False:
        drop(move, core.ORDER, f"{move} is not made, and costs nothing", Kind.MOOT)
        return False
    turn_order.adopt(move)
    if move.table.phase:
        turn_phases.advance(move)
    admission.pay(move)
    move.fate = Fate.STANDS
    _note_gm_keys(move)
    move.commit()
    move.house_moment(hooks.DECLARED)
    return True


def _attempt_under_waiver(move: AnyMove) -> None:
    """Make the roll that comes before payment, if it is on record. The act stands regardless."""
    move.is_excused_from_rolling = True
    try:
        why = None if move.attempt() else "the roll that it needs first has failed"
    except MissingDice as missing:
        why = str(missing.shortfall)
    move.is_excused_from_rolling = False
    if why:
        move.report(core.WAIVER.broken(why))


def _note_gm_keys(move: AnyMove) -> None:
    """These keys put the GM's word in place of a rule's."""
    for key, value in move.declaration.keys.items():
        is_gms = key in _GM_KEYS or (key.endswith("_dice") and key in move.scene.kinds.dice_keys)
        if is_gms and value is not None and (value or key == "difficulty"):
            shown = f'"{value}"' if isinstance(value, str) else value
            move.take_on_trust(f"{move} has {key}={shown}, on the GM's word")


def _resolve(move: AnyMove) -> None:
    defences = Defences(move, _play)
    _with_dice(move, move.roll)
    was_up = move.actor.is_up
    if not (move.lacks_dice or move.scene.kinds.has_own_rolled):
        move.house_moment(hooks.ROLLED)
    _with_dice(move, move.screen, defences)
    for defence in defences.pending(Move):
        if move.lacks_dice and not defence.dice:
            defences.dismiss(defence, core.MISSING_ROLL, f"neither it nor {move} was rolled")
        else:
            defences.admit(defence)
    # A defence has interrupts of its own, and one of those may have put the attacker down.
    is_stopped = move.fate is Fate.CANCELLED and any(e.stepped_in_at for e in move.reactions)
    if _preempt(move, was_up) or is_stopped:
        _moot_reactions(move)
    elif move.timing is not Timing.DEFENCE:
        _with_dice(move, move.resolve, defences, undo=True)
    if move.fate is Fate.STANDS and not move.lacks_dice:
        move.house_moment(hooks.DONE)


def _follow_up(move: AnyMove) -> None:
    """What follows a defence comes, like the attack's own follow-ups, once the attack is over."""
    for defence in _reactions(move, Timing.DEFENCE):
        _follow_up(defence)
    for follow_up in _reactions(move, Timing.FOLLOW_UP):
        _play(follow_up)


def _reactions(move: AnyMove, timing: Timing) -> list[AnyMove]:
    return move.reactions and [each for each in move.reactions if each.timing is timing]


def _with_dice(
    move: AnyMove, hook: Callable[..., object], *given: Defences, undo: bool = False
) -> object:
    """Call a hook that may roll. As played, a missing roll is a finding and the fight goes on."""
    scene = move.scene
    if not (scene.terms.as_played or scene.terms.tolerated):
        return hook(*given)
    if move.lacks_dice:
        return None
    savepoint = scene.savepoint() if undo else None
    try:
        return hook(*given)
    except MissingDice as missing:
        if not scene.terms.tolerates(missing.shortfall.roll.step, core.MISSING_ROLL):
            raise
        if savepoint is not None:
            faults = (Kind.BROKEN, Kind.WAIVED)
            undone = scene.roll_back(savepoint)
            scene.rulings += [each for each in undone if each.kind in faults and not each.changes]
        move.lacks_dice = True
        lack = missing.shortfall
        owner = next((each for each in move.reactions if each.step == lack.roll.step), move)
        why = f"{lack}, so {'it' if lack.roll.roller == owner.actor.name else move} has no effect"
        owner.report(core.MISSING_ROLL.broken(why), {"asked": lack.asked}, lack.roll)
        return None


def _note_unused_dice(move: AnyMove) -> None:
    if move.fate is Fate.DROPPED or isinstance(move, Unruled):
        return
    for _, dice in move.dice:
        name = "" if dice.purpose == MAIN else f"{dice.purpose} "
        text = f"The {name}roll {dice.brackets} of {move} is not needed"
        move.say(core.DICE_COUNT, text, Kind.UNUSED)
