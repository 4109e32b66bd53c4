"""A real `rerule serve`, on loopback, and clients for it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookiejar import DefaultCookiePolicy
from pathlib import Path
from threading import current_thread, main_thread
from uuid import uuid4

import httpx
import pytest

from tests.support.databases import Database

ON_SQLITE = pytest.mark.parametrize("server", ["sqlite"], indirect=True)
"""For a slow test of something that no database decides."""


@dataclass
class Server:
    address: str
    owners_token: str | None
    database: Database
    log: Path
    http: httpx.Client
    pid: int

    def client(self, token=None):
        return Client(self, token)

    @property
    def owner(self):
        return self.client(self.owners_token)


@contextmanager
def serving(database, folder, *flags, command=("serve", "--rate-limit", "0"), under=()):
    """It runs in `folder`, which also holds its key and its log. `under` is a command's prefix."""
    log = folder / f"{uuid4().hex}.log"
    words = [*under, sys.executable, "-m", "rerule", *command]
    words += ["--port", "0", "--db", database.url, *flags]
    environment = os.environ | {"RERULE_KEY": str(folder / "key.pem"), "BROWSER": "true"}
    with (
        log.open("w") as errors,
        subprocess.Popen(
            words, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process,
    ):
        try:
            said = ""
            while not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
                line = process.stdout.readline()
                assert line, log.read_text()
                said += line
            token = re.search(r"rerule_[\w-]{43}", said)
            # The server drops an idle connection, perhaps just as it is used again. So none is.
            limits = httpx.Limits(max_keepalive_connections=0)
            with httpx.Client(
                base_url=address[0], trust_env=False, timeout=90, limits=limits
            ) as http:
                # A test of `/session` must not sign in every later client.
                http.cookies.jar.set_policy(DefaultCookiePolicy(allowed_domains=[]))
                assert http.get("/health").status_code == 200
                yield Server(address[0], token and token[0], database, log, http, process.pid)
        finally:
            process.terminate()


@dataclass
class Client:
    server: Server
    token: str | None

    def send(self, method, path, body=None, *, status=None, headers=(), **query):
        headers = dict(headers) | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        if current_thread() is not main_thread():
            # Else the pool may hand one thread a connection that it is closing for another.
            headers["Connection"] = "close"
        sent = {"content" if isinstance(body, bytes) else "json": body}
        response = self.server.http.request(
            method, path, **sent, params=query or None, headers=headers
        )
        assert status in (None, response.status_code), f"{response.status_code} {response.text}"
        return response

    def get(self, path, status=200, **query):
        return self.send("GET", path, status=status, **query).json()

    def post(self, path, body, status=201, **query):
        return self.send("POST", path, body, status=status, **query).json()

    def invite(self, role, **scope):
        issued = self.post("/v1/tokens", {"name": role, "role": role, **scope})
        return self.server.client(issued["token"])

    def start(self, text, mode="record", **more):
        """A live fight's path."""
        return "/v1/fights/" + self.post("/v1/fights", {"text": text, "live": mode, **more})["id"]

    def say(self, fight, text, status=201):
        body = {"expected_version": self.get(fight)["version"], "text": text}
        return self.post(f"{fight}/entries", body, status)

    def roll(self, fight, roller, status=201, **more):
        body = {"expected_version": self.get(fight)["version"], "roller": roller, **more}
        return self.post(f"{fight}/rolls", body, status)


def id_of(fight):
    return fight.rpartition("/")[2]
