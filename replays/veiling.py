"""A fight as someone other than the GM may know it.

All that such a person asks is worked out from the veiled fight alone. It holds no secret, so no
replay, comparison, forecast or error made from it can give one away.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from msgspec import structs

from rerule.domain import chain
from rerule.domain.engine import core
from rerule.domain.engine.game import Game
from rerule.domain.engine.moves import Key
from rerule.domain.engine.slots import slots_of
from rerule.domain.engine.unruled import Do, Respond
from rerule.domain.entries import Action, Amend, Declaration, Entry, Note, Shift
from rerule.domain.events import Event
from rerule.domain.fight import Fight
from rerule.domain.log import Log
from rerule.domain.rulings import Change, Kind, Ruling
from rerule.domain.secrecy import Secrecy, Visibility
from rerule.domain.state import is_public
from rerule.projections.timeline import Moment, timeline
from rerule.replays.catalog import find_game

WITHHELD = "withheld"


class Sight:
    """What is hidden from someone who plays `own`."""

    def __init__(self, log: Log, own: Collection[str]) -> None:
        self.secrecy = Secrecy(log)
        self._known = _revealed(log) if self.secrecy.hidden else set()
        self._known |= {e.step for e in log.entries if getattr(e, "actor", None) in own}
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

    def line_of(self, event: Event) -> bytes:
        is_seen = self.sees(event.header.visibility, event.header.step)
        return event.stored if is_seen else chain.withhold(event)


def _revealed(log: Log) -> set[int]:
    """Each secret declaration that was its actor's latest when it declared a verb that reveals."""
    moves, latest, revealed = find_game(log.version.game).moves, dict[str, int](), set[int]()
    for entry in log.entries:
        subject = log.entry(entry.target) if isinstance(entry, Amend) else entry
        if not isinstance(entry, Declaration | Amend) or not isinstance(subject, Declaration):
            continue
        if entry.keys.get("secret") is True:
            latest[subject.actor] = subject.step
        elif subject is entry and subject.actor in latest:
            if moves[subject.verb].reveals and not entry.private:
                revealed.add(latest.pop(subject.actor))
            elif subject.verb == getattr(log.entry(latest[subject.actor]), "verb", None):
                del latest[subject.actor]  # An open one replaces it, so it stays secret for good.
    return revealed


def veil_fight(fight: Fight, own: Collection[str]) -> Fight:
    sight = Sight(fight.log, own)
    if all(map(sight.sees_entry, sight.secrecy.hidden)):
        return fight
    revisions = []
    for each in fight.revisions:
        log, rulings = veil(each.log, each.rulings, own)
        revisions.append(replace(each, log=log, rulings=rulings))
    origins = {step: each for step, each in fight.origins.items() if sight.sees_entry(step)}
    return replace(fight, revisions=tuple(revisions), origins=origins)


def veil(
    log: Log, rulings: Iterable[Ruling], own: Collection[str]
) -> tuple[Log, tuple[Ruling, ...]]:
    sight, game = Sight(log, own), find_game(log.version.game)
    entries = [each if sight.sees_entry(each.step) else _stand_in(each) for each in log.entries]
    seen: list[Ruling] = []
    for moment in timeline(log, rulings):
        step = moment.exchange.step
        if sight.sees_exchange(step):
            seen += moment.rulings
            continue
        shifts = _shifts(moment, game)
        entries[step - 1] = structs.replace(entries[step - 1], held=shifts)
        if moment.rulings:
            changes = tuple(Change(s.who, s.item, s.field, s.after) for s in shifts)
            rule, text = core.PRIVATE, core.WITHHELD_TEXT
            seen.append(Ruling(Kind.WITHHELD, rule.id, rule.letters, step, step, text, {}, changes))
    return Log(tuple(entries)), tuple(seen)


def _shifts(moment: Moment, game: Game) -> tuple[Shift, ...]:
    """The rules' memory comes along, so that a block still stands in a replay. That of someone
    who declared a verb that can be secret does not, since it is the secret."""
    plotters = {
        each.actor
        for each in moment.exchange.entries
        if isinstance(each, Declaration) and "secret" in slots_of(game.moves[each.verb], Key)
    }
    touched = {(c.who, c.item, c.field): c.value for each in moment.rulings for c in each.changes}
    return tuple(
        Shift(who, item, name, moment.before.value(who, name, item), value)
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
