"""What a `join` or `item` line would start with, worked out with no fight."""

from collections.abc import Mapping
from typing import Any

from rerule.domain.engine.filling import over_preset, unheld
from rerule.domain.engine.game import Game
from rerule.domain.engine.scene import Scene
from rerule.domain.engine.terms import Terms
from rerule.domain.record.state import Holder, State
from rerule.domain.record.versions import Version
from rerule.domain.text.values import Value


def starting_figures(
    game: Game, version: Version, holder: Holder, keys: Mapping[str, Value]
) -> Mapping[str, Value]:
    """With those of its preset, the defaults, and those that follow from others."""
    terms: Terms = Terms(version, False, True, lambda: terms)
    scene: Scene[Any, Any, Any] = Scene(game, terms, State(), 0)
    presets = game.combatant_presets if holder[1] is None else game.item_presets
    sheet = scene.view(holder)
    unheld(sheet, over_preset(presets, holder[1] or "", keys, scene.options)[0])
    figures: Mapping[str, Value] = sheet.stored
    return figures
