"""Schemathesis, against the server's own description of itself."""

import json
import re
import subprocess
import sys
from pathlib import Path

from tests.api.http.test_roles import fresh, fresh_tournament
from tests.support.databases import new_database
from tests.support.serving import serving

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)

# Made-up ids would all be 404, so it is given a fight, and good values for half of its requests.
SETTINGS = """
[parameters]
"path.id" = "{id}"
"path.tournament" = "{tournament}"
"path.number" = 1
"path.game" = "conan"
"query.wait" = false
"query.of" = {{ dictionary = "fields", probability = 0.5 }}
"query.step" = {{ dictionary = "steps", probability = 0.5 }}
"body.expected_version" = {version}

[dictionaries]
fields = {{ values = ["Link.hearts", "Archer.status"] }}
steps = {{ values = ["10", "12", "14"] }}
"""
LONGEST_URL = 65_536
"""That httpx will send."""


def prepared(server):
    return fresh(server, "fuzz") | fresh_tournament(server, "fuzz")


def assert_sound(stopped):
    log = stopped.log.read_text()
    assert "Traceback" not in log
    assert " /v1/fights/{id}/compare 200 " in log
    assert log.count("POST /v1/tokens 201 ") > 1, "no body that was made up was accepted"


def fuzz(server, known, folder):
    """Each request that was sent, with its response."""
    (folder / "schemathesis.toml").write_text(SETTINGS.format(**known))
    # Schemathesis would wait only 10 seconds for it, which a busy machine may not meet.
    (folder / "openapi.json").write_bytes(server.http.get("/v1/openapi.json").content)
    command = [
        Path(sys.executable).with_name("schemathesis"),
        *("run", "openapi.json", "--url", server.address, "--request-timeout", "90"),
        *("--header", f"Authorization: Bearer {server.owners_token}", "--checks", CHECKS),
        *("--phases", "examples,fuzzing", "--max-examples", "5", "--generation-deterministic"),
        *("--report-har-path", "sent.har", "--output-sanitize", "false"),
    ]
    ran = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return json.loads((folder / "sent.har").read_bytes())["log"]["entries"]


def send_again(server, request, renamed):
    path = "/" + request["url"].split("/", 3)[3]
    for old, new in renamed.items():
        path = path.replace(old, new)
    headers = {
        each["name"]: each["value"].encode("latin-1")
        for each in request["headers"]
        if each["name"].lower() in ("content-type", "idempotency-key", "last-event-id")
    }
    headers["Authorization"] = f"Bearer {server.owners_token}"
    body = request.get("postData", {}).get("text")
    target = {"target": path.encode()}  # As its URL, httpx would refuse one past 64 KB.
    return server.http.request(
        request["method"], "/", content=body, headers=headers, extensions=target
    )


def test_no_500_and_no_response_that_breaks_the_schema(db, tmp_path):
    """Making up requests is the slow part. So PostgreSQL is sent those that SQLite was."""
    with new_database("sqlite", db) as one, serving(one, tmp_path, "--jobs", "1") as first:
        known = prepared(first)
        sent = fuzz(first, known, tmp_path)
    assert_sound(first)
    with new_database("postgresql", None) as other, serving(other, tmp_path, "--jobs", "1") as then:
        ours = prepared(then)
        renamed = {known[name]: ours[name] for name in ("id", "tournament")}
        for each in (e for e in sent if len(e["request"]["url"]) < LONGEST_URL):
            response = send_again(then, each["request"], renamed)
            assert response.status_code < 500, (each["request"], response.text)
    assert_sound(then)


def test_components_keep_their_released_names_and_every_reference_finds_one(server):
    described = server.http.get("/v1/openapi.json")
    schemas = described.json()["components"]["schemas"]
    assert set(re.findall(r"#/components/schemas/(\w+)", described.text)) <= set(schemas)
    assert set(schemas["Mask"]["required"]) == {"step", "who", "field"}
    assert set(schemas["Remark"]["required"]) == {"step", "line", "text"}
    assert set(schemas["ChangedFinding"]["required"]) == {"step", "line", "rule", "text"}
