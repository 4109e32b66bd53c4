"""Giving a new combatant, item or table its first values."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, cast

from rerule.domain.engine.presets import FROM, Preset, Presets, slug
from rerule.domain.engine.sheets import Field, Sheet
from rerule.domain.engine.slots import slots_of
from rerule.domain.text.values import Value, exact


def fill(sheet: Sheet, given: Mapping[str, Value]) -> None:
    """Write every field, so that the state is whole to a reader who knows no game."""
    unheld(sheet, given)
    sheet.scene.write_all(sheet.holder, sheet.stored)


def unheld(sheet: Sheet, given: Mapping[str, Value]) -> None:
    """Give them to the view alone, as for a spell that no line gave, which is not in the state."""
    defaults, derived = first_values(cast(type, type(sheet)))
    sheet.stored = values = {**defaults, **given}
    for name, field in derived.items():
        if name not in given and field.follows:
            values[name] = values[field.follows]
        elif name not in given and field.start:
            value = field.start(sheet, sheet.scene.options)
            values[name] = exact(value) if type(value) is Fraction else value


def over_preset(
    presets: Presets, name: str, given: Mapping[str, Value], options: Any
) -> tuple[Mapping[str, Value], Preset | None]:
    """The keys of a line, laid over the preset that its `from` names, or else its own name."""
    wanted = str(given.get(FROM, name) or "")
    if not wanted or (preset := presets.find(wanted, options)) is None:
        return given, None
    return {**preset.fields, **given, FROM: slug(wanted)}, preset


@lru_cache(maxsize=1024)
def first_values(kind: type) -> tuple[dict[str, Value], dict[str, Field[Any]]]:
    """Each field's default, and the fields whose first value is worked out."""
    fields = slots_of(kind, Field)
    derived = {name: field for name, field in fields.items() if field.follows or field.start}
    return {name: field.default for name, field in fields.items()}, derived
