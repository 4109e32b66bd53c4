"""How many of each game's rules the generator and the strategies reach."""

from hypothesis import HealthCheck, Phase, given, settings

import rerule
from rerule import testing
from rerule.replays.catalog import find_game, game_names

FIGHTS = 100


def drawn(strategy):
    texts = []

    @settings(
        max_examples=FIGHTS,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def draw(text):
        texts.append(text)

    draw()
    return texts


def cited(texts):
    runs = (rerule.as_played(rerule.parse(text)) for text in texts)
    return {ruling.rule for run in runs for each in run.moments for ruling in each.rulings}


for game in map(find_game, game_names()):
    rules, names = {each.id for each in game.book}, game.version_names
    seeded = (testing.generate(names[seed % len(names)], seed) for seed in range(FIGHTS))
    for how, texts in (
        ("generate", seeded),
        ("wild_fights", drawn(testing.wild_fights(game.name))),
    ):
        missed = sorted(rules - cited(texts))
        print(f"{game.name} {how}: {len(rules) - len(missed)} of {len(rules)}", *missed)
