"""A fight exchange by exchange, and its state at any step, folded from rulings alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rerule.domain.deltas import Delta
from rerule.domain.log import Exchange, Log
from rerule.domain.rulings import Kind, Ruling
from rerule.domain.state import State, apply, is_public


@dataclass(frozen=True)
class Moment:
    """One exchange, its rulings, and the state on either side of it."""

    exchange: Exchange
    rulings: tuple[Ruling, ...]
    before: State
    after: State

    @property
    def broken(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.kind is Kind.BROKEN]

    @property
    def deltas(self) -> list[Delta]:
        """In the order first changed. The fields that a `join` or `item` gives are left out."""
        touched = dict.fromkeys(
            (change.who, change.item, change.field)
            for ruling in self.rulings
            for change in ruling.changes
            if is_public(change.field) and ruling.kind is not Kind.JOINED
        )
        every = (
            Delta(
                who,
                item,
                name,
                self.before.value(who, name, item),
                self.after.value(who, name, item),
            )
            for who, item, name in touched
        )
        return [delta for delta in every if delta.before != delta.after]


def merged(moments: Sequence[Moment]) -> Moment:
    """Moments that follow each other, as one."""
    entries = tuple(entry for each in moments for entry in each.exchange.entries)
    rulings = tuple(ruling for each in moments for ruling in each.rulings)
    return Moment(Exchange(entries), rulings, moments[0].before, moments[-1].after)


def timeline(log: Log, rulings: Iterable[Ruling]) -> Iterator[Moment]:
    by_exchange: dict[int, list[Ruling]] = defaultdict(list)
    for ruling in rulings:
        by_exchange[ruling.exchange].append(ruling)
    state = State()
    for exchange in log.exchanges:
        own = tuple(by_exchange.get(exchange.step, ()))
        before, state = state, apply(state, own)
        yield Moment(exchange, own, before, state)


def state_at(rulings: Iterable[Ruling], step: int | None = None) -> State:
    """The state after the exchange that holds a step, or without one, at the end."""
    return apply(State(), (each for each in rulings if step is None or each.exchange <= step))
