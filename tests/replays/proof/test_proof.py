import json

import pytest

import rerule
from rerule.domain.history import chain
from rerule.domain.history.events import Draft
from rerule.domain.record.entries import Note
from rerule.replays.proof.checkpoints import sign
from rerule.replays.proof.keys import signing_key
from tests.support.samples import TIE


@pytest.fixture
def fight(cli, write):
    return cli("record", write(TIE.replace("A shot", "Zoë's e\u0301"))).out.strip()


@pytest.fixture
def lines(cli, fight):
    return cli("export", fight, "--format", "jsonl").out.splitlines()


def forged(lines, position, body=None):
    """Another event for that place, with a hash that is right for it."""
    real = chain.unseal(lines[position - 1].encode())
    draft = Draft(body or Note(step=1, text="forged"))
    return chain.seal(
        draft, real.header.fight, position, real.previous, "00" * 16, real.header.time
    )


def resigned(lines, key):
    last = chain.unseal(lines[-1].encode())
    return [*lines, sign(key, last.header.fight, last.header.position, last.hash).line.decode()]


TAMPERINGS = {
    "event 5 was changed": lambda e: [*e[:4], e[4].replace('"format":1', '"format":2'), *e[5:]],
    "event 6 was changed": lambda e: [*e[:5], forged(e, 6).stored.decode(), *e[6:]],
    "event 7 was changed": lambda e: [*e[:6], e[6][:40], *e[7:]],
    "event 8 was changed": lambda e: [*e[:7], e[7].replace("{", '{"x":1,', 1), *e[8:]],
    "event 1 was dropped": lambda e: e[1:],
    "event 5 was dropped": lambda e: [*e[:4], *e[5:]],
    "event 11 was dropped: the log had": lambda e: [*e[:10], e[-1]],
    "event 11 was dropped: the file does not end with a checkpoint": lambda e: e[:10],
    "an event was added at position 5": lambda e: [*e[:5], *e[4:]],
    "an event was added at position 6": lambda e: [*e[:5], forged(e, 6).stored.decode(), *e[5:]],
    "an event was added at position 7": lambda e: [*e[:6], "{}", *e[6:]],
    "event 5 was moved": lambda e: [*e[:4], e[5], e[4], *e[6:]],
    "does not match its signature": lambda e: [*e[:-1], e[-1].replace('"time":"2', '"time":"1')],
}


@pytest.mark.parametrize("flaw", TAMPERINGS)
def test_verify_names_the_first_event_that_was_tampered_with(cli, write, lines, flaw):
    path = write("\n".join(TAMPERINGS[flaw](lines)), "fight.jsonl")
    assert flaw in cli("verify", path, status=1).out
    assert flaw in cli("load", path, status=2).err


def test_an_export_verifies_offline(cli, write, lines, db):
    db.unlink()
    assert f"{len(lines) - 1} events: intact" in cli("verify", write("\n".join(lines))).out
    assert not db.exists()


def test_another_key_is_noticed_only_if_the_right_one_is_named(cli, write, lines, tmp_path):
    path = write("\n".join(resigned(lines[:10], signing_key(tmp_path / "other.pem"))), "cut.jsonl")
    assert "Anyone can sign" in cli("verify", path).err
    signer = json.loads(lines[-1])["checkpoint"]["key"]
    assert "signed by another key" in cli("verify", path, "--signer", signer, status=1).out


def test_a_key_that_is_replaced_is_read_again(tmp_path):
    used, other = tmp_path / "used.pem", tmp_path / "other.pem"
    new, old = (signing_key(each).private_bytes_raw() for each in (other, used))
    other.replace(used)
    assert signing_key(used).private_bytes_raw() == new != old


def test_only_a_receipt_shows_that_the_keys_holder_cut_or_rewrote_the_log(cli, write, lines):
    key, receipt = signing_key(rerule.Archive().key_file), write(lines[-1], "receipt.json")
    last = len(lines) - 1
    cut = write("\n".join(resigned(lines[:10], key)), "cut.jsonl")
    other = [*lines[: last - 1], forged(lines, last).stored.decode()]
    rewritten = write("\n".join(resigned(other, key)), "rewritten.jsonl")
    for path, flaw in (
        (cut, "event 11 was dropped"),
        (rewritten, f"rewritten at or before event {last}"),
    ):
        cli("verify", path)
        assert flaw in cli("verify", path, "--receipt", receipt, status=1).out


def test_a_receipt_shows_that_a_whole_fight_is_gone_from_a_database(cli, write, lines, tmp_path):
    cli("record", write(TIE), "--db", tmp_path / "other.db")
    earlier = write("\n".join(lines), "earlier.jsonl")
    cli("verify", "--receipt", earlier)
    said = cli("verify", "--db", tmp_path / "other.db", "--receipt", earlier, status=1).out
    assert "event 1 was dropped" in said


def test_an_export_loads_elsewhere_with_its_hashes_and_may_be_lengthened(cli, write, db, database):
    source = ["--db", db.with_name("source.db")]
    fight = cli("record", write(TIE), *source).out.strip()

    def export(*where):
        return cli("export", fight, "--format", "jsonl", *where).out

    assert cli("load", write(export(*source), "a.jsonl")).out.strip() == fight
    cli("void", fight, 11, "--reason", "no", *source)
    later = write(export(*source), "b.jsonl")
    cli("load", later)
    assert "nothing that was not already stored" in cli("load", later).err
    assert export().splitlines()[:-1] == export(*source).splitlines()[:-1]
    cli("verify")
    cli("dispute", fight, 10, "--claim", "here")
    cli("dispute", fight, 10, "--claim", "there", *source)
    assert "another history" in cli("load", write(export(*source), "c.jsonl"), status=2).err


def test_a_well_signed_export_of_nonsense_is_not_loaded(cli, write, lines, tmp_path):
    turn = rerule.parse(TIE).log.entry(9)
    events = [*lines[:3], forged(lines, 4, type(turn)(step=3, name="Nobody")).stored.decode()]
    path = write("\n".join(resigned(events, signing_key(tmp_path / "any.pem"))), "odd.jsonl")
    cli("verify", path)
    assert "unknown combatant" in cli("load", path, "--db", tmp_path / "new.db", status=2).err
    assert not (tmp_path / "new.db").exists()


def test_what_is_no_export_or_no_database_is_bad_input_and_not_a_pass(cli, write, tmp_path):
    assert "is not an export" in cli("verify", write(TIE), status=2).err
    assert "no such database" in cli("verify", "--db", tmp_path / "typo.db", status=2).err
