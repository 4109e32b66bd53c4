"""Reading on from a ledger that was kept."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from msgspec.structs import replace

from rerule.domain.errors import BadInput
from rerule.domain.log import Log
from rerule.replays.notation.ledger import Ledger
from rerule.replays.notation.reader import read
from rerule.replays.notation.writer import write_entry
from tests.corpus import FIGHTS, name, script
from tests.samples import CAST, TIE

# Between them, these change everything that a ledger holds.
MORE = f"""\
Link roll [1] id=late
Link cancel
Archer respond "duck" Link vs=shot
amend shot mod=1 reason=x
amend late [2] reason=x
void late reason=x
join Keese count=2 side=bats x.wings=2
item Link rope type=melee
amend 5 size=small reason=x
Link prepare sealed={"0" * 64}
end
"""


def contents(holder):
    return {
        key: contents(value) if key in ("roster", "contest") else repr(value)
        for key, value in vars(holder).items()
    }


@pytest.mark.parametrize(
    "path", [p for p in FIGHTS if p.parent.name in ("core", "examples")], ids=name
)
def test_a_line_at_a_time_reads_as_the_whole_does(path):
    log = script(path).log
    ledger = Ledger(Log(log.entries[:2]))
    for entry in log.entries[2:]:
        longer = read(write_entry(entry, log), after=ledger, is_live=True).log
        assert longer.entries[-1] == replace(entry, line=None)
        ledger = ledger.following(longer)


@pytest.mark.parametrize("ending", ["", "nonsense"])
def test_a_read_that_fails_or_is_abandoned_leaves_the_ledger_as_it_was(ending):
    kept = Ledger(read(TIE, is_live=True).log)
    was = contents(kept)
    with suppress(BadInput):
        kept.following(read(MORE + ending, after=kept).log)
    assert contents(kept) == was
    assert read(MORE, after=kept).log == read(MORE, after=kept.log).log


def test_threads_may_resume_from_one_ledger():
    kept = Ledger(read(TIE, is_live=True).log)
    texts = [MORE.replace("Keese", f"Keese{letter}") for letter in "abcdefgh" * 10]
    with ThreadPoolExecutor(4) as pool:
        logs = list(pool.map(lambda text: read(text, after=kept).log, texts))
    assert logs == [read(text, after=kept.log).log for text in texts]


def test_a_ledger_follows_only_its_own_log():
    kept = Ledger(read(TIE, is_live=True).log)
    for other in (CAST, TIE.replace("5 5 3", "5 5 4")):
        with pytest.raises(ValueError, match="does not follow"):
            kept.following(read(other).log)


def test_one_more_line_takes_as_many_calls_in_a_long_fight_as_in_a_short_one():
    def calls(rounds):
        played = (f"Archer rest id=r{n}\nvoid r{n} reason=x\n" for n in range(rounds))
        kept, events = Ledger(read(CAST + "".join(played)).log), []
        read("Archer attack Link [1]", after=kept)
        sys.setprofile(lambda *event: events.append(None))
        try:
            kept.following(read("Archer attack Link [1]", after=kept).log)
        finally:
            sys.setprofile(None)
        return len(events)

    assert calls(500) <= calls(5)
