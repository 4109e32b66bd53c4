"""The fight with one mistake put right, and every other left as the table made it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rerule.domain.deltas import Delta
from rerule.domain.engine import core
from rerule.domain.engine.readings import Shortfall
from rerule.domain.engine.referee import Referee
from rerule.domain.engine.terms import CarriedCall
from rerule.domain.entries import Assignment, Called
from rerule.domain.errors import BadInput
from rerule.domain.log import Exchange
from rerule.domain.rulings import Ruling
from rerule.domain.state import State
from rerule.domain.values import exact
from rerule.projections.timeline import Moment
from rerule.replays.audit.favour import favoured
from rerule.replays.contrast import Gap, gaps
from rerule.replays.fields import FieldName
from rerule.replays.odds.futures import odds_of
from rerule.replays.odds.leftovers import Leftover, leftovers
from rerule.replays.replay import Replay, standing
from rerule.replays.running import by_the_book

EXCHANGES_TO_FOLLOW = 200_000
"""Past this many over all findings, what came of the later ones is not worked out."""

_BUDGET_FOR_ODDS = 2_000
_NOT_STRUCK = (core.MISCALL.id, core.DICE_COUNT.id, core.MISSING_ROLL.id)


@dataclass(frozen=True)
class Fix:
    gaps: tuple[Gap, ...] = ()
    favoured: tuple[str, ...] = ()
    chance: Fraction | None = None
    is_exact: bool = False
    lack: Shortfall | None = None
    """A roll that the exchange needs once it is put right."""
    leftover: Leftover | None = None


def as_the_table_erred(played: Replay, faults: frozenset[tuple[int, str]]) -> Referee:
    """By the book, but for these faults. So a fault that only a fix brings about is struck."""
    return by_the_book(played.log).on_terms(tolerated=faults, carried=_carried_calls(played))


class Fixer:
    def __init__(self, played: Replay, faults: frozenset[tuple[int, str]]) -> None:
        self._played, self._faults = played, faults
        self._referee = as_the_table_erred(played, faults)
        self._left = EXCHANGES_TO_FOLLOW

    def told_results(self, moment: Moment) -> list[Moment]:
        """The calls after an exchange that lacks a roll, if some dice would have given them.

        The rules have no value to set against such a call, so it is no second mistake.
        """
        missing = {
            (each.step, each.rule) for each in moment.broken if each.rule == core.MISSING_ROLL.id
        }
        episode = self._played.log.episode_at(moment.exchange.step)
        calls = [found for each in episode[1:] if (found := self._played.moment(each.step))]
        told = [each for call in calls for each in call.deltas]
        if not (missing and told):
            return []
        referee = self._referee.on_terms(tolerated=self._faults - missing)
        fields = [FieldName(each.who, each.item, each.field) for each in told]

        def agrees(end: State) -> bool:
            return all(each.read(end) == each.read(calls[-1].after) for each in fields)

        try:
            odds = odds_of(
                agrees,
                referee,
                moment.before,
                episode[:1],
                field=fields[0].field,
                budget=_BUDGET_FOR_ODDS,
            )
        except BadInput:
            return []
        return calls if odds.chances.get(True) else []

    def fix(self, moment: Moment, fault: Ruling) -> Fix:
        """`moment` includes any calls that stand for its dice."""
        if moment.exchange.is_held:
            return Fix()
        try:
            return self._fix(moment, fault)
        except BadInput:
            return Fix()  # It needs a roll past the limit on dice, or faces that fit no die.

    def _fix(self, moment: Moment, fault: Ruling) -> Fix:
        referee = self._referee.on_terms(tolerated=self._faults - {(fault.step, fault.rule)})
        log, before = referee.log, moment.before
        # The fix for a miscall is that it was never made.
        own = () if fault.rule == core.MISCALL.id else (log.exchange_at(fault.step),)
        actor = None if fault.rule in _NOT_STRUCK else log.actor_at(fault.step)
        fix = _at_once(referee, moment, own, fault)
        fix = replace(fix, favoured=favoured(referee, moment, own, actor, _BUDGET_FOR_ODDS))
        rest = (*own, *log.exchanges[log.place_of(moment.exchange.last_step) + 1 :])
        self._left -= len(rest)
        if self._left < 0:
            return fix
        then = self._played.standing
        odds = odds_of(
            lambda end: standing(end) != then, referee, before, rest, budget=_BUDGET_FOR_ODDS
        )
        return replace(fix, chance=odds.chances.get(True, Fraction(0)), is_exact=odds.exact)


def _at_once(referee: Referee, played: Moment, own: Sequence[Exchange], fault: Ruling) -> Fix:
    """What the fix does to its own exchange."""
    before = played.before
    if not own:
        return Fix(tuple(gaps(played, Moment(played.exchange, (), before, before))))
    outcome, after = referee.rule(before, own[0])
    if outcome.shortfall:
        return Fix(lack=None if fault.rule in _NOT_STRUCK else outcome.shortfall)
    fixed = Moment(own[0], outcome.rulings, before, after)
    unused = (each for each in leftovers(referee, fixed) if each.roll.step == fault.step)
    return Fix(tuple(gaps(played, fixed)), leftover=next(unused, None))


def _carried_calls(played: Replay) -> dict[int, CarriedCall]:
    """A later call would put the table's own count back, and hide the fix. So each is kept only
    as the error that it made."""
    corrections, carried = played.log.corrections, {}
    for moment in played.moments:
        call = moment.exchange.entries[0]
        if isinstance(call, Called) and moment.deltas:
            named = {each.field for each in corrections.corrected(call).assignments}
            changes = tuple(_as_change(each) for each in moment.deltas if each.field in named)
            carried[call.step] = CarriedCall(changes, call.name in standing(moment.before))
    return carried


def _as_change(delta: Delta) -> Assignment:
    before, after = delta.before, delta.after
    if isinstance(after, bool) or not isinstance(after, int | Fraction):
        return Assignment(delta.field, after)
    was = before if isinstance(before, int | Fraction) else 0
    return Assignment(delta.field, exact(after - was), "+=")
