"""Each way in which odds and audits save work, held against doing all of it."""

from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

import rerule
from benchmarks.fights import with_mistakes
from rerule.domain.record.entries import Rules
from rerule.domain.record.log import Log
from rerule.domain.record.state import State
from rerule.domain.referee.referee import Referee
from rerule.domain.text.errors import BadInput
from rerule.replays.questions.audit import fixes, other_options
from rerule.replays.questions.audit.rejoining import Rejoining
from rerule.replays.questions.odds.branching import Explorer, state_key
from rerule.replays.questions.odds.sampling import Sampler
from rerule.replays.questions.supplied_dice import Supplies
from rerule.replays.runs.installed_games import game_of
from rerule.replays.runs.referees import as_played, by_the_book
from rerule.replays.runs.replay import run
from rerule.replays.runs.single_changes import single_changes
from rerule.testing import generate
from tests.replays.questions.test_odds_under_house_rules import FIGHTS

FIFTH = """rules 5e/2024
join A side=x ac=14 hp=20 str=16 dex=14 level=1 spell_dc=13 spell_hit=5 slots_1=2 {a}
item A brand type=melee hit=4 damage=1d2+1d2+1 deals=fire
item A fumes type=feature targets=2 save=dex dc=12 half=yes damage=1d2+1d2
join B side=y ac=13 hp=9 dex=12 con=14 slots_1=1 {b}
join C side=y ac=12 hp=4 dex=8
round
turn A
{line}
"""
FIFTH_LINES = [
    ("features=improved-critical conditions=hidden", "", "A attack B with=brand"),
    ("", "conditions=slowed", "A attack B with=brand cover=half"),
    ("", "", "A cast B spell=sacred-flame save_die=2"),
    ("", "resists=fire", "A attack B with=brand adds=1d2:cold"),
    ("", "concentrating=bless", "A attack B with=brand result=hit"),
    ("", "", "A attack B with=brand\nB shield"),
    ("", "conditions=paralyzed", "A attack B with=brand"),
    ("", "conditions=paralyzed", "A use B C with=fumes cover=half"),
    ("", "", "A cast B spell=sacred-flame cover=half"),
]
EVERY = [*FIGHTS.values(), *(FIFTH.format(a=a, b=b, line=line) for a, b, line in FIFTH_LINES)]


@pytest.fixture
def rulings(monkeypatch):
    made, rule = [], Referee.rule
    monkeypatch.setattr(Referee, "rule", lambda *given: made.append(1) or rule(*given))
    return made


def tally(ends, echoes):
    found = Counter()
    for state, weight in ends:
        found[state_key(state, State(), echoes)] += weight
    return found


def exact(text, keep=None, **how):
    log = rerule.parse(text).log
    explorer = Explorer(by_the_book(log), 10**6, keep, **how)
    return tally(explorer.through(State(), log.exchanges), explorer.echoes)


@pytest.mark.parametrize("text", EVERY[len(FIGHTS) :], ids=[each[2] for each in FIFTH_LINES])
def test_what_5e_promises_of_its_dice_holds_and_saves_rulings(text, rulings):
    merged, fewer = exact(text), len(rulings)
    assert len(merged) > 2
    assert merged == exact(text, trusts=False)
    assert fewer < len(rulings) - fewer


@pytest.mark.parametrize(
    ("version", "attack", "defence"),
    [
        ("simple", "with=club", "dodge"),
        ("simple", "", "block"),
        ("v20", "maneuver=sweep", "dodge"),
        ("v20-rulebook", "", "parry declared=yes"),
        ("v20-rulebook", "maneuver=clinch", "dodge willpower=yes declared=yes"),
        ("v20", "with=club", "parry specialty=yes declared=yes"),
        ("v20+rounds:cinematic", "with=club", "dodge"),
    ],
)
def test_what_storyteller_promises_of_a_defence_holds(version, attack, defence):
    text = f"""rules storyteller/{version}
    join A side=x strength=1 dexterity=2 brawl=1 melee=1 stamina=1
    item A club type=melee damage=0
    join B side=y strength=1 dexterity=1 brawl=1 melee=1 dodge=1 stamina=1 willpower=1
    item B knife type=melee damage=0
    round
    turn A
    A attack B {attack}
    B {defence}
    """
    merged = exact(text)
    assert len(merged) > 2
    assert merged == exact(text, trusts=False)
    assert exact(text, "successes") == exact(text, "successes", trusts=False)


def test_the_odds_of_an_echo_are_not_merged_over():
    text = EVERY[-1]
    assert exact(text, "total") == exact(text, "total", trusts=False)
    assert len(rerule.odds(rerule.parse(text), "B.total").chances) == 20


@pytest.mark.parametrize("text", EVERY, ids=range(len(EVERY)))
def test_samples_that_are_ruled_together_end_as_each_does_alone(text):
    log = rerule.parse(text + "round\n" + text.partition("round\n")[2]).log
    seeds, echoes = [f"seed {n}" for n in range(15)], by_the_book(log).game.echoes
    alone = [(by_the_book(log, None, Supplies(log, fill=each)).run().state, 1) for each in seeds]
    together = Sampler(by_the_book(log), None, None).ends(State(), log.exchanges, seeds)
    assert list(tally(together, echoes).items()) == list(tally(alone, echoes).items())


@pytest.mark.parametrize("game", ["conan", "storyteller", "uesrpg", "zelda", "5e"])
def test_an_audit_that_stops_where_a_fix_washes_out_finds_the_same(game, monkeypatch):
    fight = rerule.parse("\n".join(with_mistakes(game, 26)))
    quick = rerule.audit(fight).findings
    monkeypatch.setattr(Rejoining, "after", lambda *_: lambda *_: None)
    assert len(quick) == 3
    assert quick == rerule.audit(fight).findings


def test_a_mistake_that_is_washed_out_costs_the_same_however_long_the_rest(rulings):
    def cost(mistakes):
        lap = "round\nturn A\nA rest\ncalled B hearts=1\nset B hearts=3\n"
        text = "rules zelda/standard\njoin A side=x\njoin B side=y hearts=3\n" + lap * mistakes
        rulings.clear()
        assert len(rerule.audit(rerule.parse(text)).findings) == mistakes
        return len(rulings)

    assert cost(40) <= 10 * cost(4)


def test_only_the_exchanges_that_are_ruled_count_against_an_audits_limit(monkeypatch):
    def chances(mended):
        laps = (f"round\nturn A\nA rest\ncalled B hearts={29 - n}\n{mended}" for n in range(10))
        text = "rules zelda/standard\njoin A side=x\njoin B side=y hearts=30\n" + "".join(laps)
        return [each.chance for each in rerule.audit(rerule.parse(text)).findings]

    monkeypatch.setattr(fixes, "EXCHANGES_TO_FOLLOW", 40)
    assert chances("set B hearts=30\n") == [0] * 10
    assert chances("") == [0] * 2 + [None] * 8


@pytest.mark.parametrize("game", ["conan", "storyteller", "uesrpg", "zelda", "5e"])
def test_a_run_under_another_option_is_ruled_only_where_it_can_differ(game):
    log = rerule.parse(generate(game, 1, 6)).log
    usual = other_options._usual_run(log)
    read = {option for _, options in usual for option in options}
    for option, _, version in single_changes(game_of(log.version), log.version):
        entries = (replace(e, version=version) if isinstance(e, Rules) else e for e in log.entries)
        referee = as_played(Log(tuple(entries)))
        with suppress(BadInput):
            whole = run(referee).moments if option in read else ()
            for one, other in zip(
                whole, other_options._rerun(referee, option, usual), strict=False
            ):
                assert (one.rulings, one.after) == (other.rulings, other.after)
    assert read
