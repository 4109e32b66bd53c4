"""The names of a game that a house-rule file may not define for itself."""

from rerule.domain.engine.hooks import Fact
from rerule.domain.engine.moves import aliases_of
from rerule.domain.engine.sheets import Field
from rerule.domain.engine.slots import slots_of
from rerule.replays.runs.installed_games import find_game, game_of


def taken_names(name):
    game = game_of(find_game(name).version())
    sheets = {"combatant": game.combatant, "item": game.item, "table": game.table}
    slots = {
        of: [*slots_of(e, Field).values(), *slots_of(e, Fact).values()] for of, e in sheets.items()
    }
    slots["line"] = [key for verb in game.moves for key in game.keys_of(verb).values()]
    names = {of: {n for e in each for n in (e.name, *e.aliases)} for of, each in slots.items()}
    names["line"] |= {each.name for each in game.purposes}
    names["verb"] = {*game.moves, *(word for each in game.verbs for word in aliases_of(each))}
    return {of: " ".join(sorted(each)) for of, each in names.items()}
