"""What a release stored opens, whole, in every later one. The files here are never rewritten."""

import json
import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).with_name("released")
KNOWN = json.loads((RELEASED / "format-1.json").read_text("utf-8"))


def assert_opens_whole(cli, fight):
    known = KNOWN["fights"][fight]
    assert cli("log", fight, "--json").json["hash"] == known["hash"]
    assert cli("export", fight).out.splitlines() == known["lines"]
    assert len(cli("disputes", fight, "--json").json["disputes"]) == known["disputes"]
    for revision, state in enumerate(known["states"], 1):
        assert cli("replay", fight, "--revision", revision, "--json").json["state"] == state


@pytest.mark.parametrize("fight", KNOWN["fights"])
def test_a_database_of_format_1_opens_verifies_and_takes_more(cli, db, fight):
    shutil.copy(RELEASED / "format-1.db", db)
    assert_opens_whole(cli, fight)
    cli("replay", fight)
    cli("regress")
    cli("dispute", fight, 1, "--claim", "Still open to question")
    cli("verify")


def test_an_export_of_format_1_verifies_and_loads(cli, database):
    assert_opens_whole(cli, cli("load", RELEASED / "format-1.jsonl").out.strip())


@pytest.mark.parametrize("version", KNOWN["versions"])
def test_a_shipped_version_keeps_its_digest_and_options(cli, version):
    now, known = cli("rules", version, "--json").json, KNOWN["versions"][version]
    assert now["digest"] == known["digest"]
    assert now["options"] | known["options"] == now["options"]
