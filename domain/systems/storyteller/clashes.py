"""What meets an attack or a blast, a declared defence or a reserve, and what gets past it."""

from rerule.domain.engine.arithmetic import Sum
from rerule.domain.engine.rules import Rule
from rerule.domain.rulings import Kind
from rerule.domain.systems.storyteller import reserve
from rerule.domain.systems.storyteller.defences import KINDS, Dodge
from rerule.domain.systems.storyteller.guards import Defence
from rerule.domain.systems.storyteller.sheets import Fighter
from rerule.domain.systems.storyteller.threats import Threat


def get_past(
    rule: Rule, threat: Threat, force: int, victim: Fighter, declared: Defence | None
) -> int:
    """What is left of an attack's successes, or a blast's levels, once the victim has met them."""
    if declared and declared.reserve_before is None:
        return _cancel(rule, threat, force, victim, declared.verb, declared.count.net)
    if declared or _reserve_meets(threat, victim):
        left = _cancel(rule, threat, force, victim, "reserve", victim.reserve)
        reserve.use_up(threat, victim, force)
        return left
    return force


def _cancel(rule: Rule, threat: Threat, force: int, victim: Fighter, guard: str, held: int) -> int:
    left = Sum.of((threat.verb, force)).minus(held, guard).at_least(0)
    if force:
        effect = f"cuts the {threat.verb} to {threat.worded(left.whole)}: {left}"
        text = f"{victim}'s {guard} {effect if held else 'cancels nothing'}"
        numbers = {"attack": force, "defence": held, "left": left.whole}
        threat.say(rule, text, Kind.CANCELLED, numbers)
    return left.whole


def _reserve_meets(threat: Threat, fighter: Fighter) -> bool:
    if not fighter.reserve or not threat.options.is_cinematic:
        return False
    if why := _why_not(threat, fighter):
        threat.say(reserve.RESERVE, f"{fighter}'s reserve is left as it is: {why}")
    return why is None


def _why_not(threat: Threat, fighter: Fighter) -> str | None:
    if not fighter.is_up:
        return f"{fighter} is {fighter.status}"
    if not threat.is_noticed_by(fighter):
        return f"{fighter} is unaware of {threat}"
    if fighter.full_defence:
        return f"{fighter} is in full defence"
    # A reserve that the GM set was rolled as no kind, and meets whatever a dodge would.
    kind = KINDS[fighter.reserve_kind or Dodge.verb]
    return next((objection.why for objection in kind.objections(fighter, threat)), None)
