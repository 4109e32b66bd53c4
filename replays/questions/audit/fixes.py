"""The fight with one mistake put right, and every other left as the table made it."""

from collections import ChainMap, defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

from rerule.domain.engine import core
from rerule.domain.engine.readings import RollId, Shortfall
from rerule.domain.engine.terms import CarriedCall
from rerule.domain.record.deltas import Delta
from rerule.domain.record.entries import Assignment, Called
from rerule.domain.record.log import Exchange
from rerule.domain.record.rulings import Ruling
from rerule.domain.record.state import State
from rerule.domain.referee.referee import Referee
from rerule.domain.text.errors import BadInput
from rerule.domain.text.values import exact, same
from rerule.projections.timeline import Moment
from rerule.replays.formats.validation.keys import is_counter
from rerule.replays.questions.audit.calls import BUDGET_FOR_ODDS, CalledField
from rerule.replays.questions.audit.faults import at_fault
from rerule.replays.questions.audit.favour import favoured
from rerule.replays.questions.audit.rejoining import Rejoining
from rerule.replays.questions.odds.branching import NoOdds
from rerule.replays.questions.odds.end_states import odds_of
from rerule.replays.questions.odds.unused_dice import UnusedDice, unused_dice
from rerule.replays.runs.differences import Gap, gaps
from rerule.replays.runs.referees import by_the_book
from rerule.replays.runs.replay import Replay, standing

EXCHANGES_TO_FOLLOW = 200_000
"""Once so many are ruled to follow fixes, what came of the later ones is not worked out. Each
counts once for every state that the missing dice may bring to it."""

_NOT_STRUCK = frozenset(
    each.id
    for each in (core.MISCALL, core.DICE_COUNT, core.MISSING_ROLL, core.REROLL, core.INITIATIVE)
)


@dataclass(frozen=True)
class Fix:
    gaps: tuple[Gap, ...] = ()
    favoured: tuple[str, ...] = ()
    chance: Fraction | None = None
    is_exact: bool = False
    lack: Shortfall | None = None
    """A roll that the exchange needs once it is put right."""
    unused_dice: UnusedDice | None = None


def as_the_table_erred(
    played: Replay,
    faults: frozenset[tuple[int, str]],
    without: Collection[tuple[int, str]] = (),
) -> Referee:
    """By the book, but for these faults. So a fault that only a fix brings about is struck.

    `without` holds the steps and fields of any calls to leave out.
    """
    carried = _carried_calls(played, without)
    return by_the_book(played.log).on_terms(tolerated=faults, carried=carried, is_mending=True)


class Fixer:
    def __init__(self, played: Replay, calls: Iterable[CalledField]) -> None:
        self._played = played
        self._faults = frozenset((r.step, r.rule) for each in played.moments for r in each.broken)
        self._referee = as_the_table_erred(played, self._faults)
        self._rejoining = Rejoining(played, self._referee)
        self._left = EXCHANGES_TO_FOLLOW
        self._calls: dict[int, list[CalledField]] = defaultdict(list)
        self._on_line: dict[int, list[CalledField]] = defaultdict(list)
        for each in calls:
            self._calls[each.reports_on].append(each)
            self._on_line[each.step].append(each)

    def fix(self, fault: Ruling, wrong: Sequence[CalledField]) -> Fix:
        """`wrong` holds the fields of a miscall."""
        moment = self._played.moment(fault.exchange)
        if moment is None or moment.exchange.is_held:
            return Fix()
        try:
            calls = self._calls[wrong[0].reports_on if wrong else fault.exchange]
            last = max([moment.exchange.last_step, *(each.step for each in calls)])
            if wrong:
                return self._fix(self._with_the_call_put_right(moment, wrong), moment, fault, last)
            return self._fix(self._without(fault, calls), self._as_told(moment, calls), fault, last)
        except BadInput:
            return Fix()  # It needs a roll past the limit on dice, or faces that fit no die.

    def _with_the_call_put_right(self, moment: Moment, wrong: Sequence[CalledField]) -> Referee:
        """Later calls on the same exchange keep their values, since they did not build on it."""
        step, calls = wrong[0].step, self._calls[wrong[0].reports_on]
        values = {e.name: e.nearest if e in wrong else e.called for e in self._on_line[step]}
        own = tuple(
            Assignment(name.field, value)
            for name, value in values.items()
            if not same(value, name.read(moment.before))
        )
        later = [each for each in calls if each.step > step] if self._left >= 0 else []
        return self._carrying(self._outright(later, later) | {step: CarriedCall(own, False)})

    def _without(self, fault: Ruling, calls: Sequence[CalledField]) -> Referee:
        """Calls that stand for missing dice go with the fault. A miscall among them stays."""
        referee = self._referee
        if fault.rule == core.MISSING_ROLL.id or any(each.tells_dice for each in calls):
            last = {each.name: each for each in calls}
            referee = self._carrying(
                self._outright(calls, [e for e in last.values() if e.is_wrong])
            )
        if shortened := self._shortened(fault):
            return referee.on_terms(arranged=shortened)
        return referee.on_terms(tolerated=self._faults - {(fault.step, fault.rule)})

    def _shortened(self, fault: Ruling) -> dict[RollId, tuple[int, ...]]:
        """Where attacker and target both miscount one attack, one's rolls without their excess."""
        moment = self._played.moment(fault.exchange)
        if moment is None or fault.rule != core.DICE_COUNT.id:
            return {}
        alike = (e for e in moment.broken if (e.step, e.rule) == (fault.step, fault.rule))
        roller = at_fault(fault, self._played.log)
        throws = (each.throw for each in moment.rulings if each.step == fault.step)
        own = [each for each in throws if each and each.dice and each.roller == roller]
        if len({e.at_fault for e in alike}) == 1 or any(len(e.dice) < e.asked for e in own):
            return {}
        return {
            RollId(fault.step, e.purpose, e.roller): tuple(die.face for die in e.dice[: e.asked])
            for e in own
        }

    def _as_told(self, moment: Moment, calls: Sequence[CalledField]) -> Moment:
        """An exchange, with the result that the table called for the dice that it lacks."""
        last = {each.name: each for each in calls}
        told = [each for each in last.values() if each.tells_dice]
        carried = self._outright(told, told)
        referee, rulings, state = self._carrying(carried), moment.rulings, moment.after
        for step in sorted(carried):
            outcome, state = referee.rule(state, referee.log.exchange_at(step))
            rulings += outcome.rulings
        return Moment(moment.exchange, rulings, moment.before, state)

    def _outright(
        self, lines: Iterable[CalledField], kept: Iterable[CalledField]
    ) -> dict[int, CarriedCall]:
        """The calls that `lines` are on, each giving only its `kept` fields, as called."""
        usual = self._referee.terms.carried
        calls = {e.step: CarriedCall((), e.step in usual and usual[e.step].was_up) for e in lines}
        for each in kept:
            changes, was_up = calls[each.step]
            given = Assignment(each.name.field, each.called)
            calls[each.step] = CarriedCall((*changes, given), was_up)
        return calls

    def _carrying(self, calls: dict[int, CarriedCall]) -> Referee:
        usual = cast(dict[int, CarriedCall], self._referee.terms.carried)
        return self._referee.on_terms(carried=ChainMap(calls, usual))

    def _fix(self, referee: Referee, moment: Moment, fault: Ruling, last: int) -> Fix:
        """`last` is the last step that the referee treats otherwise than the table did."""
        log, before = referee.log, moment.before
        actor = None if fault.rule in _NOT_STRUCK else at_fault(fault, log)
        fix = _at_once(referee, moment, fault)
        with suppress(NoOdds):
            fix = replace(fix, favoured=favoured(referee, moment, actor, BUDGET_FOR_ODDS))
        place = log.place_of(moment.exchange.step)
        if self._left < 0:
            return fix
        then, rejoined = self._played.standing, self._rejoining.after(last)

        def shortcut(state: State, exchange: Exchange) -> State | None:
            self._left -= 1
            return rejoined(state, exchange)

        rest = log.exchanges[place : len(self._played.moments) - bool(log.open_exchange)]
        try:
            odds = odds_of(
                lambda end: standing(end) != then,
                referee,
                before,
                rest,
                budget=BUDGET_FOR_ODDS,
                shortcut=shortcut,
            )
        except NoOdds:
            return fix
        return replace(fix, chance=odds.chances.get(True, Fraction(0)), is_exact=odds.exact)


def _at_once(referee: Referee, played: Moment, fault: Ruling) -> Fix:
    """What the fix does to its own exchange."""
    outcome, after = referee.rule(played.before, played.exchange)
    if outcome.shortfall:
        return Fix(lack=None if fault.rule in _NOT_STRUCK else outcome.shortfall)
    fixed = Moment(played.exchange, outcome.rulings, played.before, after)
    unused = (each for each in unused_dice(referee, fixed) if each.roll.step == fault.step)
    return Fix(tuple(gaps(played, fixed)), unused_dice=next(unused, None))


def _carried_calls(played: Replay, without: Collection[tuple[int, str]]) -> dict[int, CarriedCall]:
    """A later call would put the table's own count back, and hide the fix. So each is kept only
    as the error that it made."""
    corrections, carried = played.log.corrections, {}
    for moment in played.moments:
        call = moment.exchange.entries[0]
        if isinstance(call, Called) and moment.deltas:
            named = {each.field for each in corrections.corrected(call).assignments}
            if named.isdisjoint(each.field for each in moment.deltas):
                named = {"status"}  # A true call still brings a status into line with its field.
            changes = tuple(
                _as_change(each)
                for each in moment.deltas
                if each.field in named and (call.step, each.field) not in without
            )
            carried[call.step] = CarriedCall(changes, call.name in standing(moment.before))
    return carried


def _as_change(delta: Delta) -> Assignment:
    before, after = delta.before, delta.after
    was_unknown = before is None and not is_counter(delta.field)
    if was_unknown or isinstance(after, bool) or not isinstance(after, int | Fraction):
        return Assignment(delta.field, after)
    was = before if isinstance(before, int | Fraction) else 0
    return Assignment(delta.field, exact(after - was), "+=")
