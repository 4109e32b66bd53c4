"""A fight played again with other dice. What is no longer legal is left out."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from rerule.domain.entries import Action, Declaration, Decree, Equip, Join, Round, Turn
from rerule.domain.log import Exchange, Log
from rerule.domain.versions import Version
from rerule.replays.generating.bout import Bout


def retold(version: Version, model: Log, seeds: Sequence[int]) -> Log:
    """With a seed for each exchange, as far as they go. A seed of 0 leaves its exchange out."""
    bout = Bout(version, (each for each in model.entries if isinstance(each, Join | Equip)))
    for exchange, seed in zip(_play_of(model), seeds, strict=False):
        first = exchange.entries[0]
        if seed and isinstance(first, Action):
            _play_again(bout, exchange, Random(seed))
        # Even a right call undoes a decreed status, since it works the status out again.
        elif seed and not any(e.field == "status" for e in getattr(first, "assignments", ())):
            bout.add(first)
    return bout.log


def _play_of(model: Log) -> list[Exchange]:
    return [e for e in model.exchanges if isinstance(e.entries[0], Action | Round | Turn | Decree)]


def _play_again(bout: Bout, exchange: Exchange, random: Random) -> None:
    draft = bout.draft(random)
    for entry in exchange.entries:
        if isinstance(entry, Declaration):
            draft.admit(replace(entry, step=draft.next_step, line=None, rolls=(), answers=None))
        if not draft.declared:
            return
    if bout.finish(draft, [random.getrandbits(32)]) and random.random() < 0.5:
        bout.call(random.choice(bout.state.combatants))
