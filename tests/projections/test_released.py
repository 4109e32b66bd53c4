"""What a release stored opens, whole, in every later one. The files here are never rewritten."""

import json
import shutil
from pathlib import Path

import pytest

from rerule.domain.access.secrecy import Visibility
from rerule.domain.history.events import TYPES, Origin
from rerule.domain.tournaments import events as tournament_events
from rerule.projections.store.tokens import time_now
from tests.support.databases import Database
from tests.support.faults import contents, read_only
from tests.support.serving import serving
from tests.support.vocabulary import taken_names

RELEASED = Path(__file__).with_name("released")
KNOWN = {each.stem: json.loads(each.read_text("utf-8")) for each in RELEASED.glob("*.json")}
FIGHTS = {id: fight for each in KNOWN.values() for id, fight in each["fights"].items()}
VERSIONS = KNOWN["format-1"]["versions"] | KNOWN["schema-0005"]["versions"]
EXPORTS = sorted(RELEASED.glob("*.jsonl"))


def assert_opens_whole(cli, fight):
    known = FIGHTS[fight]
    assert cli("log", fight, "--json").json["hash"] == known["hash"]
    assert cli("export", fight).out.splitlines() == known["lines"]
    assert len(cli("disputes", fight, "--json").json["disputes"]) == known["disputes"]
    for revision, state in enumerate(known["states"], 1):
        assert cli("replay", fight, "--revision", revision, "--json").json["state"] == state


def assert_verifies_and_regresses(cli, fights, *export):
    verdicts = cli("verify", *export, "--json").json["fights"]
    assert {each["id"]: each["flaw"] for each in verdicts} == dict.fromkeys(fights)
    ran = cli("regress", *export, "--json", status=None)
    found = ran.json
    assert (found["fights"], found["errors"]) == (len(fights), [])
    # A released fight may be ruled otherwise only where an erratum says so.
    assert [d for each in found["changed"] for d in each["differences"] if not d["errata"]] == []
    assert ran.status == bool(found["changed"])


@pytest.mark.parametrize("name", sorted(KNOWN))
def test_a_released_database_opens_verifies_regresses_and_takes_more(cli, db, name):
    shutil.copy(RELEASED / f"{name}.db", db)
    assert_verifies_and_regresses(cli, KNOWN[name]["fights"])
    for fight in KNOWN[name]["fights"]:
        assert_opens_whole(cli, fight)
        cli("replay", fight)
        cli("dispute", fight, 1, "--claim", "Still open to question")
    cli("rebuild")
    assert_verifies_and_regresses(cli, KNOWN[name]["fights"])


@pytest.mark.parametrize("name", sorted(KNOWN))
def test_a_released_database_is_read_where_it_cannot_be_migrated(cli, db, name):
    shutil.copy(RELEASED / f"{name}.db", db)
    before = contents(db.parent)
    with read_only(db, db.parent):
        assert_verifies_and_regresses(cli, KNOWN[name]["fights"])
    assert contents(db.parent) == before


def test_the_released_exports_verify_regress_and_load(cli, database):
    for export in EXPORTS:
        fight = cli("load", export).out.strip()
        assert_verifies_and_regresses(cli, [fight], export)
        assert cli("export", fight).out.splitlines() == FIGHTS[fight]["lines"]
        again = cli("export", fight, "--format", "jsonl").out
        assert again.splitlines()[:-1] == export.read_text("utf-8").splitlines()[:-1]


def test_a_released_servers_tokens_answers_and_open_exchange_still_serve(db, tmp_path):
    shutil.copy(RELEASED / "format-1-games.db", db)
    live = KNOWN["format-1-games"]["live"]
    fight, key = f"/v1/fights/{live['fight']}", {"Idempotency-Key": live["key"]}
    with serving(Database("sqlite", f"sqlite:///{db}"), tmp_path) as server:
        player = server.client(live["token"])
        retried = player.post(f"{fight}/entries", live["request"], headers=key)
        assert retried["version"] == live["version"]
        another = live["request"] | {"expected_version": live["version"]}
        player.post(f"{fight}/entries", another, 422, headers=key)
        assert [each["fight"] for each in server.client().get("/v1/fights")["items"]] == [
            live["fight"]
        ]
        assert player.roll(fight, "Link")["entries"]


def test_a_released_servers_sealed_answer_is_still_given_to_a_resend(db, tmp_path):
    shutil.copy(RELEASED / "schema-0005.db", db)
    live, database = KNOWN["schema-0005"]["live"], Database("sqlite", f"sqlite:///{db}")
    database.execute("UPDATE rerule_answers SET stored_at = :now", now=time_now())
    with serving(database, tmp_path) as server:
        path, key = f"/v1/fights/{live['fight']}/entries", {"Idempotency-Key": live["key"]}
        retried = server.client(live["token"]).post(path, live["request"], headers=key)
        assert retried["version"] == live["version"]


def test_a_released_tournaments_export_verifies_and_loads(cli, database):
    export = RELEASED / "tournaments/autumn.jsonl"
    assert "intact" in cli("verify", export).out
    cli("load", export)
    standings = cli("tournament", "standings", "Autumn", "--json").json["standings"]
    assert_says_all_of(standings, KNOWN["schema-0005"]["standings"])


def test_a_released_tournament_verifies_gives_its_standings_and_takes_more(cli, db):
    shutil.copy(RELEASED / "format-1-tournament.db", db)
    known = KNOWN["format-1-tournament"]["tournament"]
    assert {each["type"] for each in known["log"]["events"]} == set(tournament_events.TYPES)
    assert "1 tournament: intact" in cli("verify").out
    for _ in range(2):  # From the endings that the release kept, and from the events alone.
        for command, document in known.items():
            assert_says_all_of(cli("tournament", command, "Spring", "--json").json, document)
        cli("rebuild")
    (won,) = (each["id"] for each in known["standings"]["fights"] if each["title"] == "Won")
    cli("tournament", "declare", "Spring", won, "win", "--winner", "Bo", "--reason", "On appeal")
    rows = cli("tournament", "standings", "Spring", "--json").json["standings"]
    assert {e["entrant"]: e["points"] for e in rows} == {"Bo": 4, "Cy": 4, "Eve": 3, "Ana": 0}
    cli("verify")


def assert_says_all_of(now, known):
    """A later release may add keys."""
    if isinstance(known, dict):
        for key, value in known.items():
            assert_says_all_of(now[key], value)
    elif isinstance(known, list):
        for one, other in zip(now, known, strict=True):
            assert_says_all_of(one, other)
    else:
        assert now == known


def test_the_released_exports_hold_every_game_and_every_kind_of_event():
    events = [json.loads(line) for each in EXPORTS for line in each.read_bytes().splitlines()[:-1]]
    headers = [each["header"] for each in events]
    games = {each["payload"]["game"] for each in events if each["header"]["position"] == 1}
    assert games == {"zelda", "conan", "uesrpg", "storyteller", "5e"}
    assert {each["fight"] for each in headers} <= set(FIGHTS)
    # Rulings are stored as played, and a declaration is struck only by the book.
    assert {each["type"] for each in headers} == set(TYPES) - {"ruling.struck"}
    assert {each["origin"] for each in headers} == set(Origin) - {Origin.IMPORTED}
    assert {each["visibility"] for each in headers} == set(Visibility)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_shipped_version_keeps_its_digest_and_options(cli, version):
    now, known = cli("rules", version, "--json").json, VERSIONS[version]
    assert now["digest"] == known["digest"]
    assert now["options"] | known["options"] == now["options"]


@pytest.mark.parametrize(("game", "names"), KNOWN["schema-0005"]["names"].items())
def test_a_released_game_takes_no_name_that_a_table_may_have_defined(game, names):
    """That table's file would be refused, and so would the fights that were stored under it."""
    assert taken_names(game) == names
