import gc
import io
import json
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.internal.conjecture import providers

from rerule.api.cli.main import OBJECTS_BETWEEN_COLLECTIONS, main
from tests.support.databases import BACKENDS, new_database

# Seeded and quick by default. `--hypothesis-profile=thorough` searches afresh, and for longer.
_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
# Shrinking a whole fight can take many minutes, so only the thorough profile does.
_UNSHRUNK = (Phase.explicit, Phase.generate)
settings.register_profile("quick", derandomize=True, max_examples=32, phases=_UNSHRUNK, **_COMMON)
settings.register_profile("thorough", max_examples=1000, **_COMMON)
settings.load_profile("quick")
# Hypothesis also draws the constants of whichever local modules are imported, so a seeded property
# would have other examples after other tests. It has no public way to turn that off, so
# test_seeding.py fails if this private name stops working.
providers.is_local_module_file = lambda path: False


@pytest.fixture(autouse=True)
def db(tmp_path, tmp_path_factory, monkeypatch):
    """No test reaches the user's own database or key, or takes after the user's terminal."""
    path = tmp_path / "fights.db"
    monkeypatch.setenv("RERULE_DB", f"sqlite:///{path}")
    monkeypatch.setenv("RERULE_KEY", str(tmp_path_factory.getbasetemp() / "signing-key.pem"))
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return path


@pytest.fixture(params=BACKENDS)
def database(request, db, monkeypatch):
    """An empty database of each kind, which the command line then uses."""
    with new_database(request.param, db) as made:
        monkeypatch.setenv("RERULE_DB", made.url)
        yield made


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process. An exception other than an exit fails the test."""

    def run(*arguments, status=0, keys=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(keys.encode())))
        with pytest.raises(SystemExit) as stopped:
            main([str(each) for each in arguments])
        ran = Ran(stopped.value.code, *capsys.readouterr())
        assert status is None or ran.status == status, ran.out + ran.err
        return ran

    return run


@pytest.fixture
def write(tmp_path):
    def write(text, name="test.fight"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def pytest_collection_finish():
    """As the command line does. Else the collector goes through every test, over and over."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_collection_modifyitems(items):
    """The browser's tests are the longest. Left to the end, they would keep other workers idle."""
    items.sort(key=lambda each: not each.nodeid.startswith("tests/api/pages/"))
