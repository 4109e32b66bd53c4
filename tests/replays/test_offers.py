"""The search for reactions leaves much unruled. These hold it against ruling everything."""

import pytest
from msgspec.structs import replace

import rerule
from rerule.domain.record.log import Exchange, Log
from rerule.replays.live import reactions, trials
from rerule.replays.live.preview import OpenExchange
from rerule.replays.runs.installed_games import find_game, game_names
from rerule.testing import generate


def open_exchanges(game):
    fight = rerule.parse(generate(game, 0, exchanges=8))
    for moment in rerule.as_played(fight).moments:
        for entry in moment.exchange.entries[:2]:
            log = Log(fight.log.entries[: entry.step])
            if log.open_exchange:
                yield OpenExchange(log, log.open_exchange, moment.before)


@pytest.mark.parametrize("game", game_names())
def test_ruling_every_try_to_its_end_gives_the_same_offers(game, monkeypatch):
    def to_the_end(referee, *given):
        return trials.trials(referee.on_terms(stops_if_struck=None), *given)

    opened = list(open_exchanges(game))
    quick = [each.preview().offers for each in opened]
    monkeypatch.setattr(reactions.Offering, "_is_barred", lambda *_: False)
    monkeypatch.setattr(reactions, "trials", to_the_end)
    assert [each.preview().offers for each in opened] == quick
    assert any(quick)


def test_a_reaction_whose_rule_is_lifted_is_offered_though_that_rule_would_bar_it():
    def verbs_of_the_ally(rules):
        text = "rules conan/book\njoin A side=x\njoin B side=x\njoin C side=y\nturn A\nA attack C"
        fight = rerule.parse(text)
        rules = replace(fight.log.entries[0], version=fight.version(rules))
        log = Log((rules, *fight.log.entries[1:-1]))
        before = rerule.as_played(fight).moments[-1].before
        offers = OpenExchange(log, log.open_exchange, before).preview().offers
        return {each.ways[0].verb for each in offers if each.ways[0].actor == "B"}

    lifted = 'name = "L"\nextends = "conan/book"\n[rules.l]\nsays = "Any."\nlift = "obstacle"'
    assert verbs_of_the_ally(lifted) - verbs_of_the_ally(None) == {"obstacle"}
    failing = lifted + '\nwhen = "1 / actor.reactions > 0"'
    assert verbs_of_the_ally(failing) == verbs_of_the_ally(None)


@pytest.mark.parametrize("game", ["conan", "storyteller", "uesrpg"])
def test_no_item_bears_on_a_reaction_that_is_offered_with_none(game):
    def gists(opened, way):
        longer = Exchange((*opened.exchange.entries, way))
        found = trials.trials(opened.referee, opened.before, longer)
        return [[ruling.gist for ruling in each.outcome.rulings] for each in found]

    compared = 0
    for opened in open_exchanges(game):
        for way in (each.ways[0] for each in opened.preview().offers):
            if not find_game(game).moves[way.verb].uses_item:
                for item in opened.before.items_of(way.actor):
                    armed = gists(opened, replace(way, keys=way.keys | {"with": item}))
                    is_barred = any(gist[0] == "broken" for gist in armed[0])
                    assert is_barred or armed == gists(opened, way), (way, item)
                    compared += not is_barred
    assert compared
