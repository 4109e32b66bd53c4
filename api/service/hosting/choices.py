"""What one caller may do now at a live table. It is worked out from the veiled fight."""

from collections.abc import Collection
from dataclasses import dataclass

from rerule.api.service.fights import FightRecord
from rerule.api.service.refusals import Forbidden
from rerule.domain.record.entries import TABLE, End
from rerule.domain.record.log import Log
from rerule.domain.text.errors import unknown
from rerule.replays.formats.validation.roster import name_key
from rerule.replays.live.actions import ActionForm, Actions, Listed
from rerule.replays.live.requests import Request, requests
from rerule.replays.live.turns import NextTurn, next_turn


@dataclass(frozen=True)
class Choices:
    actor: str | None = None
    actions: tuple[Listed, ...] = ()
    form: ActionForm | None = None
    next_turn: NextTurn | None = None
    requests: tuple[Request, ...] = ()


def has_ended(log: Log) -> bool:
    voids = log.corrections.voids
    return any(isinstance(each, End) and each.step not in voids for each in log.entries)


def choices(
    view: FightRecord,
    own: Collection[str],
    *,
    is_gm: bool,
    actor: str | None = None,
    verb: str | None = None,
) -> Choices:
    """Without `actor`, they are for the caller's combatant who has the turn."""
    log, state = view.log, view.played().state
    asked = tuple(requests(log, view.disputes)) if is_gm else ()
    if has_ended(log):
        return Choices(requests=asked)
    mine, turn = [each for each in state.combatants if each in own], state.value(TABLE, "_turn")
    if actor:
        chosen = next((each for each in mine if name_key(each) == name_key(actor)), None)
        if chosen is None:
            raise Forbidden("this token does not play that combatant")
    elif turn or is_gm:
        chosen = next((each for each in mine if each == turn), None)
    else:
        chosen = next(iter(mine), None)
    coming = next_turn(log, state) if is_gm else None
    if chosen is None or log.open_exchange:
        return Choices(next_turn=coming, requests=asked)
    actions = Actions(log, state, chosen)
    if not verb:
        return Choices(chosen, tuple(actions.listed()), None, coming, asked)
    if verb not in actions.moves:
        raise unknown("action", verb, actions.moves)
    return Choices(chosen, (), actions.form(verb, is_gm=is_gm), coming, asked)
