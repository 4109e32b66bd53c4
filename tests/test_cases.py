import pytest

from rerule.domain.revisions import Revision
from rerule.replays.catalog import find_game, game_names
from rerule.replays.check import check
from rerule.replays.neighbours import neighbours
from rerule.replays.notation.reader import read
from rerule.replays.replay import recall
from rerule.replays.running import as_played, by_the_book
from rerule.replays.veiling import veil
from tests.corpus import FIGHTS, GAMES, name, script, scripts_of
from tests.samples import TIE


def test_these_tests_know_every_game():
    assert game_names() == GAMES


@pytest.mark.parametrize("path", FIGHTS, ids=name)
def test_every_expectation_holds(path):
    assert script(path).expectations
    assert check(script(path)) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_starter_fight_passes_its_own_checks(game):
    starter = read(find_game(game).starter)
    assert starter.expectations
    assert check(starter) == []


def cited_in(each):
    versions = {e.version.digest: e.version for e in each.expectations}.values()
    referees = [as_played(each.log), *(by_the_book(each.log, version) for version in versions)]
    return {r.rule for referee in referees for o in referee.run().outcomes for r in o.rulings}


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_is_cited(game):
    cited = set().union(*map(cited_in, scripts_of(game)))
    assert {rule.id for rule in find_game(game).book} - cited == set()


def veiled_run():
    """A case has no reader from whom anything is kept, so one rule is cited only here."""
    log = read(TIE.replace("id=shot", "private=yes")).log
    return recall(veil(Revision(1, "", "", log, tuple(as_played(log).run().rulings)), ()))


def test_every_core_rule_is_cited():
    cited = set().union(*(cited_in(script(path)) for path in FIGHTS))
    cited |= {ruling.rule for each in veiled_run().moments for ruling in each.rulings}
    assert {rule for rule in find_game("zelda").rules if rule.startswith("core.")} - cited == set()


def results(log, version):
    """Public fields and broken rules, exchange by exchange. Wording and memory do not count."""
    return [
        ([state.fields(*holder) for holder in state.sheets], [r.rule for r in outcome.broken])
        for outcome, state in by_the_book(log, version).walk()
    ]


@pytest.mark.parametrize("game", GAMES)
def test_every_option_changes_a_result(game):
    idle = set(find_game(game).option_slots)
    for each in scripts_of(game):
        own = results(each.log, each.log.version)
        for option, _, version in neighbours(find_game(game), each.log.version):
            if option in idle and results(each.log, version) != own:
                idle.remove(option)
    assert idle == set()
