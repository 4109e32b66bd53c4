"""An exchange as a stack of cards in the order resolved, with its dice."""

from collections.abc import Collection
from dataclasses import dataclass

from rerule.api import phrases
from rerule.api.service import games
from rerule.api.service.exports import line_of
from rerule.domain.entries import Declaration, Resolve
from rerule.domain.rulings import DieRead, Kind, Ruling
from rerule.projections.timeline import Moment
from rerule.replays.replay import Replay

_FAILING = ("miss", "failure", "cancels", "complication")
_TELLING = (Kind.HIT, Kind.MISSED, Kind.DAMAGE, Kind.CANCELLED, Kind.PREEMPTED, Kind.ABORTED)
_FAULTY = (Kind.BROKEN, Kind.STRUCK)


@dataclass(frozen=True)
class Die:
    face: int
    sides: int
    look: str
    """`good`, `bad`, `cancelled` or `unused`. The caption says the same in words."""
    caption: str


@dataclass(frozen=True)
class Row:
    ruling: Ruling
    weight: str
    """`fault`, `telling` or `plain`."""
    summary: str | None
    dice: list[Die]
    is_marked: bool


@dataclass(frozen=True)
class Card:
    step: int
    line: str
    kind: str
    rows: list[Row]


def stack(run: Replay, moment: Moment, marked: Collection[int] = ()) -> list[Card]:
    """A declaration is resolved with its last ruling, so an interrupt comes before its trigger,
    and a defence before the attack that it meets. `marked` are places among the rulings."""
    game, rows = games.game_of(run.version.game), dict[int, list[Row]]()
    for place, ruling in enumerate(moment.rulings):
        own = rows.setdefault(ruling.step, [])
        if ruling.kind is not Kind.UNUSED:
            rows[ruling.step] = rows.pop(ruling.step)
        if ruling.kind not in phrases.ROUTINE:
            weight = (
                "fault"
                if ruling.kind in _FAULTY
                else "telling"
                if ruling.kind in _TELLING
                else "plain"
            )
            rule = game.rules.get(ruling.rule)
            own.append(
                Row(
                    ruling,
                    weight,
                    rule.summary if rule else None,
                    _dice(ruling, moment),
                    place in marked,
                )
            )
    rest = [
        e.step for e in moment.exchange.entries if e.step not in rows and not isinstance(e, Resolve)
    ]
    cards = []
    for step in (*rows, *rest):
        entry = run.log.entry(step)
        move = game.moves.get(entry.verb) if isinstance(entry, Declaration) else None
        kind = move.timing.value.partition(",")[0] if move else ""
        cards.append(Card(step, line_of(entry, run.log), kind, rows.get(step, [])))
    return cards


def _dice(ruling: Ruling, moment: Moment) -> list[Die]:
    throw = ruling.throw
    if throw is None:
        return []
    to_cancel, dice = _cancelled(ruling, moment) if throw.purpose == "main" else 0, []
    for die in throw.dice:
        look = _look(die)
        if look == "good" and to_cancel > 0:
            look, to_cancel = "cancelled", to_cancel - 1 - (die.meaning == "double")
        caption = look if look in ("cancelled", "unused") else die.meaning
        dice.append(Die(die.face, throw.sides, look, caption))
    return dice


def _look(die: DieRead) -> str:
    if not die.counted:
        return "unused"
    return "bad" if die.meaning.endswith(_FAILING) else "good"


def _cancelled(roll: Ruling, moment: Moment) -> int:
    """How many of a roll's successes a defence took away, if it met just one."""
    met = [r for r in moment.rulings if r.kind is Kind.CANCELLED and r.step == roll.step]
    attack, left = (
        (met[0].numbers.get(name) for name in ("attack", "left")) if len(met) == 1 else (0, 0)
    )
    return attack - left if isinstance(attack, int) and isinstance(left, int) else 0
