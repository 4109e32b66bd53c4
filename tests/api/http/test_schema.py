"""Schemathesis, against the server's own description of itself."""

import subprocess
import sys
from pathlib import Path

from tests.api.http.test_roles import fresh, fresh_tournament
from tests.serving import serving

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


def test_no_500_and_no_response_that_breaks_the_schema(database, tmp_path):
    with serving(database, tmp_path) as server:
        known = fresh(server, "fuzz") | fresh_tournament(server, "fuzz")
        (tmp_path / "schemathesis.toml").write_text(SETTINGS.format(**known))
        command = [
            *(
                Path(sys.executable).with_name("schemathesis"),
                "run",
                f"{server.address}/v1/openapi.json",
            ),
            *("--header", f"Authorization: Bearer {server.owners_token}", "--checks", CHECKS),
            *("--phases", "examples,fuzzing", "--max-examples", "10", "--generation-deterministic"),
        ]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        log = server.log.read_text()
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "Traceback" not in log
    assert " /v1/fights/{id}/compare 200 " in log
