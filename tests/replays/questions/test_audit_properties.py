"""A legal fight has no findings, and one planted mistake is found on its own line."""

from collections import Counter
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import rerule
from rerule.domain.record.dice import MAIN, Die
from rerule.domain.record.entries import Action, Reaction
from rerule.domain.record.rulings import Kind
from rerule.domain.text.values import show
from rerule.replays.formats.notation.words import spell
from rerule.replays.formats.notation.writer import write_entry
from rerule.replays.questions.audit.fixes import as_the_table_erred
from rerule.replays.runs.installed_games import find_game
from tests.support.corpus import GAMES
from tests.support.generated import legal_fights, wild_fights

pytestmark = pytest.mark.parametrize("game", GAMES)


def findings(lines):
    """What came of each mistake is most of an audit's work, so only one fight in four has that."""
    fight = rerule.parse("\n".join(lines))
    firsts = sorted((each[0].ruling for each in fight.review().mistakes), key=attrgetter("step"))
    found = [(fight.log.entry(each.step).line, each.rule) for each in firsts]
    if len(lines) % 4 == 0:
        assert [(each.line, each.rule) for each in rerule.audit(fight).findings] == found
    return found


def of_known_health(game, moment):
    health, state = find_game(game).vitals[0], moment.after
    return [each for each in state.combatants if state.value(each, health) is not None]


def a_wrong_call_is_one_finding(data, game, lines, moment):
    lines = lines[: moment.exchange.last_step]
    name, health = (
        data.draw(st.sampled_from(of_known_health(game, moment))),
        find_game(game).vitals[0],
    )
    wrong = f"called {spell(name)} {health}={show(moment.after.value(name, health) + 1)}"
    # The table goes on from its own count, so saying it again is no second mistake.
    again = rerule.as_played(rerule.parse("\n".join([*lines, wrong]))).state.value(name, health)
    found = findings([*lines, wrong, f"called {spell(name)} {health}={show(again)}"])
    assert found == [(len(lines) + 1, "core.miscall")]


def true_results_are_no_miscalls_though_a_roll_is_lost(data, game, lines, moment):
    lines, entry = lines[: moment.exchange.last_step], moment.exchange.entries[0]
    lost = entry.rolls[-1]  # A roll of several sizes of die has a pair of brackets for each.
    kept = tuple(e for e in entry.rolls if (e.purpose, e.roller) != (lost.purpose, lost.roller))
    lines[entry.step - 1] = write_entry(replace(entry, rolls=kept))
    health = find_game(game).vitals[0]
    calls = [
        f"called {spell(name)} {field}={show(moment.after.value(name, field))}"
        for name in moment.after.combatants
        for field in (health, "status")
    ]
    name = data.draw(st.sampled_from(of_known_health(game, moment)))
    wrong = f"called {spell(name)} {health}=900"
    found = findings([*lines, wrong, *calls])
    assert [line for line, rule in found if rule == "core.miscall"] == [len(lines) + 1]


def opens_with_dice(game, moment):
    return getattr(moment.exchange.entries[0], "rolls", ()) and of_known_health(game, moment)


def reactions_to_the_action(game, moment):
    answers = [each for each in moment.rulings if each.kind is Kind.ANSWERED]
    steps = {each.step for each in answers if each.numbers["answers"] == moment.exchange.step}
    paid = {each.step for each in moment.rulings if each.kind is Kind.PAID}
    return [
        e
        for e in moment.exchange.entries
        if isinstance(e, Reaction) and e.step in steps & paid and "allow" not in e.keys
        if getattr(find_game(game).moves.get(e.verb), "needs_awareness", True)
    ]


def a_reaction_to_the_unseen_is_found_on_its_line(data, game, lines, moment):
    lines = lines[: moment.exchange.last_step]
    action, reaction = moment.exchange.entries[0], reactions_to_the_action(game, moment)[0]
    assert isinstance(action, Action)
    lines[action.step - 1] = write_entry(
        replace(action, keys=action.keys | {"unseen": (reaction.actor,)})
    )
    assert (reaction.step, "core.aware") in findings(lines)


def main_rolls(game, moment):
    """Not one that is waived, nor a part of a split pool, whose dice are its player's choice."""
    free = [
        e.step for e in moment.exchange.entries if {"allow", "split"} & {*getattr(e, "keys", ())}
    ]
    free += [each.step for each in moment.rulings if each.rule == "storyteller.split"]
    rolls = (each for each in moment.rulings if each.throw and each.throw.purpose == MAIN)
    return [each for each in rolls if each.step not in free]


def a_die_too_many_is_found_on_its_line(data, game, lines, moment):
    step = main_rolls(game, moment)[0].step
    entry = next(each for each in moment.exchange.entries if each.step == step)
    rolls = [replace(d, dice=(*d.dice, Die(2))) if d.purpose == MAIN else d for d in entry.rolls]
    lines[step - 1] = write_entry(replace(entry, rolls=tuple(rolls)))
    found = findings(lines)
    assert (step, "core.dice-count") in found
    assert all(line >= moment.exchange.step for line, _ in found)


PLANTS = {
    a_wrong_call_is_one_finding: of_known_health,
    true_results_are_no_miscalls_though_a_roll_is_lost: opens_with_dice,
    a_reaction_to_the_unseen_is_found_on_its_line: reactions_to_the_action,
    a_die_too_many_is_found_on_its_line: main_rolls,
}
"""Each with the exchanges that it can be planted in."""


def test_a_legal_fight_has_no_findings_until_a_mistake_is_planted(game):
    """A fight is dear to make, so each serves for every mistake that it has room for."""
    planted, usual = Counter(), settings().max_examples

    @settings(max_examples=usual * 5 // 4)
    @given(st.data())
    def holds(data):
        text = data.draw(legal_fights(game))
        fight = rerule.parse(text)
        assert findings(text.splitlines()) == []
        assert rerule.compare(fight).first_difference is None
        contests = [each for each in rerule.as_played(fight).moments if each.exchange.is_contest]
        for plant, suits in PLANTS.items():
            if suitable := [each for each in contests if suits(game, each)]:
                plant(data, game, text.splitlines(), data.draw(st.sampled_from(suitable)))
                planted[plant] += 1

    holds()
    assert min(planted[each] for each in PLANTS) >= usual // 2


def test_a_true_call_that_raises_someone_does_so_in_the_counterfactual_too(game):
    starter = find_game(game).starter
    state = rerule.as_played(rerule.parse(starter)).state
    name, health = state.combatants[0], find_game(game).vitals[0]
    calls = f"set {name} status=down\ncalled {name} {health}={show(state.value(name, health))}\n"
    played = rerule.as_played(rerule.parse(starter + calls))
    run = as_the_table_erred(played, frozenset()).run()
    assert run.state.fields(name) == played.state.fields(name)


@given(data=st.data())
def test_with_nothing_fixed_the_counterfactual_is_the_fight_as_played(game, data):
    played = rerule.as_played(rerule.parse(data.draw(wild_fights(game))))
    faults = [
        r for each in played.moments for r in each.rulings if r.kind in (Kind.BROKEN, Kind.WAIVED)
    ]
    run = as_the_table_erred(played, frozenset((r.step, r.rule) for r in faults)).run()
    assert run.undecided is None
    for name in played.state.combatants:
        assert run.state.fields(name) == played.state.fields(name)
