"""Turning entries and their rulings into the events that store them."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rerule.domain.entries import Amend, Declaration, Entry, Roll, is_secret
from rerule.domain.events import Draft, Origin, Visibility
from rerule.domain.log import Exchange, Log
from rerule.domain.rulings import Ruling

_VISIBILITY = {True: Visibility.SECRET, False: Visibility.PUBLIC}


def of_exchange(exchange: Exchange, rulings: Iterable[Ruling], log: Log) -> Iterator[Draft]:
    for entry in exchange.entries:
        yield from of_entry(entry, log)
    yield from of_rulings(rulings, log)


def of_entry(entry: Entry, log: Log) -> Iterator[Draft]:
    """The entry, and then an event of its own for each pair of brackets on its line."""
    subject = log.entry(entry.target) if isinstance(entry, Amend) else entry
    visibility = _VISIBILITY[is_secret(entry) or is_secret(subject)]
    actor = _actor(subject)
    if isinstance(entry, Declaration | Roll | Amend):
        yield Draft(
            replace(entry, rolls=()), Origin.TYPED, entry.step, actor, entry.line, visibility
        )
        for dice in entry.rolls:
            yield Draft(
                dice, Origin.TYPED, entry.step, dice.roller or actor, entry.line, visibility
            )
    else:
        yield Draft(entry, Origin.TYPED, entry.step, actor, entry.line, visibility)


def of_rulings(rulings: Iterable[Ruling], log: Log) -> Iterator[Draft]:
    for ruling in rulings:
        entry = log.entry(ruling.step)
        visibility = _VISIBILITY[ruling.secret]
        yield Draft(ruling, Origin.RULED, entry.step, _actor(entry), entry.line, visibility)


def _actor(entry: Entry) -> str | None:
    actor: str | None = getattr(entry, "actor", None)
    return actor
