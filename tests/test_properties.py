"""What holds for every fight of every game, legal or not."""

from contextlib import suppress
from itertools import count

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import rerule
from rerule.domain.access.seals import LIVE_SEAL
from rerule.domain.engine.sheets import Field
from rerule.domain.engine.slots import slots_of
from rerule.domain.record.entries import Action, Resolve, Turn
from rerule.domain.record.log import Log
from rerule.domain.text.forms import Numeric
from rerule.projections.timeline import Timeline
from rerule.replays.formats.fight_files import read
from rerule.replays.formats.notation.words import spell
from rerule.replays.formats.notation.writer import write_entry
from rerule.replays.regression.generating.wild_fights import WildLines
from rerule.replays.runs.installed_games import find_game
from rerule.replays.runs.referees import as_played, by_the_book
from tests.support.corpus import GAMES
from tests.support.generated import legal_fights, wild_fights

pytestmark = pytest.mark.parametrize("game", GAMES)
dear = settings(max_examples=settings().max_examples // 2)


def unplaced(log):
    return [replace(entry, line=None) for entry in log.entries]


def writing_then_reading_changes_nothing(fight):
    again = rerule.parse(rerule.export(fight))
    assert unplaced(again.log) == unplaced(fight.log)
    assert again.hash == fight.hash


def no_stock_falls_below_zero(log, game):
    fields = slots_of(game.combatant, Field) | slots_of(game.table, Field)
    stocks = {n for n, f in fields.items() if isinstance(f.form, Numeric) and f.form.least == 0}
    assert game.vitals[0] in stocks
    for referee in (as_played(log), by_the_book(log)):
        with suppress(rerule.BadInput):
            for outcome, _ in referee.walk():
                changes = [each for ruling in outcome.rulings for each in ruling.changes]
                assert all((c.value or 0) >= 0 for c in changes if c.field in stocks and not c.item)


def stored_rulings_fold_to_the_engines_state_and_are_made_again(fight, typed):
    run = as_played(fight.log).run()
    assert fight.state() == run.state
    assert fight.stored.revision().rulings == tuple(run.rulings)
    assert unplaced(fight.log) == unplaced(typed.log)
    for outcome, state in as_played(fight.log).walk():
        for entry in outcome.exchange.entries:
            assert Timeline.of(fight.stored.revision()).state_after(entry.step) == state


def a_replay_writes_nothing(db, id, game):
    before = db.read_bytes()
    for version in game.version_names:
        with rerule.Archive(db) as archive, suppress(rerule.BadInput):
            rerule.replay(archive.open(id), version)
            rerule.compare(archive.open(id), version)
    assert db.read_bytes() == before
    assert [each.name for each in db.parent.iterdir()] == [db.name]


def its_export_loads(fight, file):
    with rerule.Archive(":memory:") as archive:
        file.write_bytes(rerule.export_events(fight, archive))
        assert rerule.load_export(archive, file).is_new


def test_what_holds_of_any_fight(game, db, tmp_path_factory):
    """A fight is dear to make, so each serves for several properties. A third have them all."""
    found, made, export = find_game(game), count(), tmp_path_factory.mktemp("export") / "a.jsonl"

    @dear
    @given(wild_fights(game))
    def holds(text):
        typed = rerule.parse(text)
        writing_then_reading_changes_nothing(typed)
        no_stock_falls_below_zero(typed.log, found)
        with rerule.Archive(db) as archive:
            fight = archive.open(archive.record(typed, again=True).id)
        stored_rulings_fold_to_the_engines_state_and_are_made_again(fight, typed)
        if len(text) % 3 == 0:
            a_replay_writes_nothing(db, fight.id, found)
            its_export_loads(typed, export)
            next(made)

    holds()
    assert next(made) >= 2


@dear
@given(data=st.data(), random=st.randoms(use_true_random=True))
def test_a_declaration_taken_back_leaves_no_trace(game, data, random):
    log = rerule.parse(data.draw(legal_fights(game))).log
    wild = WildLines(log, random)
    other = Log(log.entries[:1])
    for entry in log.entries[1:]:
        if isinstance(entry, Resolve | Action | Turn):
            # Inside an exchange it must be a reaction, or it would open another.
            is_inside = isinstance(entry, Resolve)
            verbs = [each for each in find_game(game).verbs if each.timing.is_reaction == is_inside]
            actor = random.choice(log.names)
            with suppress(rerule.BadInput):
                other = longer(other, f"{wild.declaration(actor, verbs)}\n{spell(actor)} cancel")
        other = longer(other, write_entry(entry))
    assume(len(other.entries) > len(log.entries))
    assert unnumbered(as_played(other)) == unnumbered(as_played(log))
    assert unnumbered(by_the_book(other)) == unnumbered(by_the_book(log))


def longer(log, lines):
    return read(lines, after=log, is_live=True).log


def unnumbered(referee):
    """The state at the end. A seal is remembered by its step, which an added line moves."""
    sheets = referee.run().state.sheets
    return {at: {**sheet, LIVE_SEAL: bool(sheet.get(LIVE_SEAL))} for at, sheet in sheets.items()}


@settings(max_examples=7)
@given(data=st.data(), junk=st.lists(st.text(max_size=6), max_size=2))
def test_no_input_ends_in_a_traceback(game, cli, write, data, junk):
    text = data.draw(wild_fights(game))
    names, found = rerule.parse(text).log.names, find_game(game)
    step = data.draw(st.integers(1, text.count("\n")))
    for each in junk:
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + each + text[at + data.draw(st.integers(0, 2)) :]
    path, other = write(text), found.version_names[-1]
    for command in (
        ["check", path],
        ["record", path],
        ["replay", path, "--rules", other, "--verbose", "--fill", "1"],
        ["replay", path, "--json", "--as-rolled"],
        ["compare", path, other, found.version_names[0]],
        ["audit", path],
        ["explain", path, step],
        ["explain", path, f"{names[0]}.status"],
        ["what-if", path, step, "--drop"],
        ["report", path, other, "--step", step, "--format", "html"],
        ["export", path, "--roster"],
    ):
        ran = cli(*command, status=None)
        assert ran.status in (0, 1) or (ran.status == 2 and "\nerror: " in f"\n{ran.err}")
