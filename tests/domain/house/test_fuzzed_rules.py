"""Rules put together at random from each game's own names, and played in generated fights."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

import rerule
from benchmarks.fuzz import house_rules
from benchmarks.fuzz.mutations import Mutator
from rerule.domain.house.names import Glossary, of_values
from rerule.domain.house.selectors import Selectors
from rerule.replays.formats.house_rules import write_house_rules
from rerule.replays.runs.installed_games import find_game, game_names
from rerule.testing import generate
from tests.support.corpus import ROOT
from tests.support.house import file, rule, version

EXAMPLES = sorted((ROOT / "examples/house-rules").glob("*.toml"))
FIELDS = '[counters.grit]\nreset = "round"\n[conditions.reeling]\nuntil = "next-turn-end"\n'


@cache
def material(name):
    game = find_game(name)
    fights = [rerule.parse(generate(name, seed)) for seed in range(4)]
    return Selectors(game), Glossary(game), fights


def a_rule(name, random):
    selectors, glossary, _ = material(name)
    hook, verbs = random.choice(selectors.every)
    names = glossary.names(verbs, of_values(hook.values))

    def some(kind, among=names):
        return random.choice([each for each in among if names[each].kind == kind])

    def number():
        one, other = some("number"), random.choice([some("number"), "actor.grit", "2", "-1"])
        return random.choice([one, f"{one} {random.choice('+-*/')} {other}", other])

    test = random.choice([some("flag"), f"not {some('flag')}", f"{number()} < 3", "round >= 0"])
    fields = [
        f"{h}.{n}" for h, each in glossary.sheets.items() for n in each if f"{h}.{n}" in names
    ]
    effects = [
        f"{some('number', fields)} {random.choice(['=', '+=', '-='])} {number()}",
        f"{some('flag', fields)} = {some('flag')}",
        "actor.reeling = yes",
    ]
    result = random.choice([*hook.results, ""])
    keys = {
        "moment": [f"effects = {effects}"],
        "number": [f'{key} = "{number()}"' for key in ("add", "set")]
        + [f'replace."{term}" = "{number()}"' for term in list(hook.terms)[:1]],
        "roll": [
            "explode = 6",
            "reroll = 1",
            f'worth = {{ 2 = "{number()}" }}',
            f'replace."{result}" = "count(face > 2) - {number()}"',
        ],
    }[hook.kind]
    where = f'{"on" if hook.kind == "moment" else "change"} = "{hook.name}"\n{random.choice(keys)}'
    others = [
        f'forbid = "{random.choice(verbs or ["any"])}"',
        f'lift = "{random.choice(selectors.liftable)}"',
        f'change = "cost.{random.choice(list(selectors.costs))}"\nadd = 1',
    ]
    return f'{random.choice([where] * 9 + others)}\nwhen = "{test}"'


@pytest.mark.parametrize("name", game_names())
@settings(max_examples=5)
@given(random=st.randoms(use_true_random=True))
def test_any_rules_give_a_replay_or_name_the_rule_at_fault(name, random):
    body = FIELDS
    for number in range(8):
        more = body + rule(a_rule(name, random), f"r{number}")
        with suppress(rerule.BadInput):
            version(a=file(more, name))
            body = more
    note(body)
    found = version(a=file(body, name))
    assert "[rules." in body
    assert version(a=write_house_rules(found, find_game(name).version())).digest == found.digest
    for fight in material(name)[2]:
        try:
            rerule.replay(fight, found.spec, dice=rerule.ExtraDice(fill="1"))
        except rerule.BadInput as error:
            assert "house.r" in str(error) or "past the limit" in str(error)


@settings(max_examples=60)
@given(path=st.sampled_from(EXAMPLES), random=st.randoms(use_true_random=True))
def test_a_damaged_example_is_refused_or_plays_and_is_written_back_the_same(path, random):
    house_rules.check(Mutator(house_rules)(path.read_bytes(), random))
