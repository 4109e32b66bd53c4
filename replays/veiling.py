"""A fight as someone other than the GM may know it.

All that such a person asks is worked out from the veiled fight alone. It holds no secret, so no
replay, comparison, forecast or error made from it can give one away.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from rerule.domain import chain
from rerule.domain.deltas import Delta
from rerule.domain.engine import core
from rerule.domain.engine.game import Game
from rerule.domain.engine.moves import AnyMove, Key
from rerule.domain.engine.slots import slots_of
from rerule.domain.engine.unruled import Do, Respond
from rerule.domain.entries import Action, Amend, Declaration, Entry, Note, Roll
from rerule.domain.events import Event
from rerule.domain.fight import Fight
from rerule.domain.log import Exchange, Log
from rerule.domain.rulings import Change, Kind, Ruling
from rerule.domain.secrecy import Secrecy, Visibility
from rerule.domain.state import is_public
from rerule.projections.timeline import Moment, timeline
from rerule.replays.catalog import find_game

WITHHELD = "withheld"


class Sight:
    """What is hidden from someone who plays `own`."""

    def __init__(self, log: Log, rulings: Iterable[Ruling], own: Collection[str]) -> None:
        self.secrecy = Secrecy(log)
        self._log = log
        self._releases = _releases(log, rulings) if self.secrecy.hidden else {}
        self._known = {of for step, of in self._releases.items() if step not in self.secrecy.hidden}
        self._known |= {e.step for e in log.entries if log.actor_at(e.step) in own}
        self._known |= {
            e.step for e in log.entries if isinstance(e, Amend) and e.target in self._known
        }

    def sees(self, visibility: Visibility, step: int | None) -> bool:
        return visibility is Visibility.PUBLIC or (
            visibility is Visibility.SECRET and step in self._known
        )

    def sees_entry(self, step: int) -> bool:
        return self.sees(self.secrecy.of_entry(step), step)

    def sees_exchange(self, step: int) -> bool:
        """Whether all that its rulings rest on is in sight."""
        return all(map(self.sees_entry, self.secrecy.subjects.get(step, ())))

    def can_rule(self, exchange: Exchange) -> bool:
        """A release may be in plain sight, and rest on a preparation that is not."""
        rests_on = (self._releases.get(each.step) for each in exchange.entries)
        steps = (self._log.exchange_at(step).step for step in rests_on if step)
        return all(map(self.sees_exchange, (exchange.step, *steps)))

    def line_of(self, event: Event) -> bytes:
        is_seen = self.sees(event.header.visibility, event.header.step)
        return event.stored if is_seen else chain.withhold(event)


def _releases(log: Log, rulings: Iterable[Ruling]) -> dict[int, int]:
    """For each declaration of a verb that reveals, the step of the one that it rests on.

    That is its actor's latest that can be secret and was paid for, so not one that was taken back.
    """
    moves, latest, found = find_game(log.version.game).moves, dict[str, int](), {}
    paid = {each.step for each in rulings if each.kind is Kind.PAID}
    for entry in log.entries:
        if not isinstance(entry, Declaration):
            continue
        if entry.step in paid and _can_be_secret(moves[entry.verb]):
            latest[entry.actor] = entry.step
        elif moves[entry.verb].reveals and entry.actor in latest:
            found[entry.step] = latest[entry.actor]
    return found


def _can_be_secret(move: type[AnyMove]) -> bool:
    return "secret" in slots_of(move, Key)


def without_hidden_dice(log: Log, sight: Sight) -> Log:
    def bare(entry: Entry) -> Entry:
        has_dice = isinstance(entry, Declaration | Roll | Amend)
        return (
            structs.replace(entry, rolls=())
            if has_dice and not sight.sees_entry(entry.step)
            else entry
        )

    return Log(tuple(map(bare, log.entries)))


def veil_fight(fight: Fight, own: Collection[str]) -> Fight:
    sight = Sight(fight.log, fight.revision().rulings, own)
    if all(map(sight.sees_entry, sight.secrecy.hidden)):
        return fight
    revisions = []
    for each in fight.revisions:
        log, rulings = veil(each.log, each.rulings, own)
        revisions.append(replace(each, log=log, rulings=rulings))
    origins = {step: each for step, each in fight.origins.items() if sight.sees_entry(step)}
    return replace(fight, revisions=tuple(revisions), origins=origins)


def veil(
    log: Log, rulings: Sequence[Ruling], own: Collection[str]
) -> tuple[Log, tuple[Ruling, ...]]:
    sight, game = Sight(log, rulings, own), find_game(log.version.game)
    entries = [each if sight.sees_entry(each.step) else _stand_in(each) for each in log.entries]
    seen: list[Ruling] = []
    for moment in timeline(log, rulings):
        step = moment.exchange.step
        shifts = None if sight.can_rule(moment.exchange) else _shifts(moment, game)
        entries[step - 1] = structs.replace(entries[step - 1], held=shifts)
        if sight.sees_exchange(step):
            seen += moment.rulings
        elif moment.rulings:
            changes = tuple(Change(s.who, s.item, s.field, s.after) for s in shifts or ())
            rule, text = core.PRIVATE, core.WITHHELD_TEXT
            seen.append(Ruling(Kind.WITHHELD, rule.id, rule.letters, step, step, text, {}, changes))
    return Log(tuple(entries)), tuple(seen)


def _shifts(moment: Moment, game: Game) -> tuple[Delta, ...]:
    """The rules' memory comes along, so that a block still stands in a replay. That of someone
    who declared a verb that can be secret does not, since it is the secret."""
    plotters = {
        each.actor
        for each in moment.exchange.entries
        if isinstance(each, Declaration) and _can_be_secret(game.moves[each.verb])
    }
    touched = {(c.who, c.item, c.field): c.value for each in moment.rulings for c in each.changes}
    return tuple(
        Delta(who, item, name, moment.before.value(who, name, item), value)
        for (who, item, name), value in touched.items()
        if name not in game.echoes and (is_public(name) or who not in plotters)
    )


def _stand_in(entry: Entry) -> Entry:
    """Who did what to whom is seen at the table, unless the declaration is secret."""
    if not isinstance(entry, Declaration):
        return Note(step=entry.step, line=entry.line, label=entry.label, text=WITHHELD)
    is_secret = entry.keys.get("secret") is True or entry.deed is not None
    return type(entry)(
        step=entry.step,
        line=entry.line,
        label=entry.label,
        actor=entry.actor,
        verb=Do.verb if isinstance(entry, Action) else Respond.verb,
        deed=f"{entry.verb}, {WITHHELD}",
        targets=() if is_secret else entry.targets,
    )
