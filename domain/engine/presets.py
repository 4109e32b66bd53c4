"""Presets: named figures for an item or a combatant, such as a spell's or a monster's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from rerule.domain.engine.options import Options
from rerule.domain.engine.rules import Rule
from rerule.domain.engine.sheets import Field
from rerule.domain.record.entries import Equip, Join
from rerule.domain.text.forms import WORD, OrNone, fold
from rerule.domain.text.values import Value

FROM = "from"

Figures: TypeAlias = Mapping[str, Value]


@dataclass(frozen=True)
class Preset:
    fields: Figures
    items: Mapping[str, Figures] = field(default_factory=dict)
    """Those that a combatant comes with."""
    under: Figures = field(default_factory=dict)
    """The values that options must have for it to apply."""
    rule: Rule | None = None
    """What a ruling cites for it."""


Catalogue: TypeAlias = Mapping[str, Sequence[Preset]]
"""By name, presets that are laid over one another, as far as each applies."""


class Presets:
    """`load` is called only when a fight names one. Those of `added` come after its own."""

    def __init__(
        self, load: Callable[[], Catalogue] = dict, added: Catalogue | None = None
    ) -> None:
        self._load, self._added = load, added or {}

    def plus(self, more: Catalogue) -> "Presets":
        return Presets(self._load, _joined(self._added, more))

    @cached_property
    def catalogue(self) -> Catalogue:
        return _joined(self._load(), self._added)

    def find(self, name: str, options: Options) -> Preset | None:
        layers = [e for e in self.catalogue.get(slug(name), ()) if _applies(e, options)]
        if len(layers) < 2:
            return layers[0] if layers else None
        fields = {key: value for each in layers for key, value in each.fields.items()}
        items = {key: value for each in layers for key, value in each.items.items()}
        return Preset(fields, items, rule=next(filter(None, (e.rule for e in layers[::-1])), None))

    def every_item(self, name: str) -> dict[str, Figures]:
        """Under any options, so that a line which names one can be read under every version."""
        return {k: v for each in self.catalogue.get(slug(name), ()) for k, v in each.items.items()}

    def items_of(self, join: Join) -> list[Equip]:
        """The `item` lines that its `from` stands for."""
        name, owners = join.keys.get(FROM), join.names
        items = self.every_item(str(name)) if name else {}
        return [
            Equip(step=join.step, owner=join.name, owners=tuple(owners), name=item, keys={**keys})
            for item, keys in items.items()
        ]


def _applies(preset: Preset, options: Options) -> bool:
    return all(options.consult(name) == value for name, value in preset.under.items())


def _joined(*catalogues: Catalogue) -> Catalogue:
    names: Iterable[str] = dict.fromkeys(name for each in catalogues for name in each)
    return {name: [one for each in catalogues for one in each.get(name, ())] for name in names}


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """`Hunter's Mark` is `hunters-mark`."""
    return "-".join(fold(name).replace("'", "").replace("_", " ").split())


def preset_field(about: str) -> Field[Any]:
    return Field(OrNone(WORD), None, about, name=FROM)
