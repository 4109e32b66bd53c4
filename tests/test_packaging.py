"""What works only once something is really installed. No test here needs a network."""

import os
import subprocess
import sys

from tests import manual
from tests.corpus import ROOT

PAGE = ROOT / "docs/new-game.md"


def install(source, target):
    """Build a wheel, and unpack it where only these tests look."""
    wheels = target.with_name("wheels")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(wheels)]
    subprocess.run(build, cwd=source, check=True, capture_output=True)
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", target]
    subprocess.run([*pip, *wheels.iterdir()], check=True, capture_output=True)
    return {"PYTHONPATH": str(target)}


def names(folder):
    return {each.name for each in folder.iterdir()}


def run(*arguments, folder, **environment):
    command = [sys.executable, "-m", "rerule", *arguments]
    return subprocess.check_output(command, cwd=folder, env=os.environ | environment, text=True)


def test_the_plugin_in_the_manual_installs_and_its_fights_outlive_it(tmp_path):
    manual.write_files(PAGE, tmp_path)
    with_plugin = install(tmp_path / "duel", tmp_path / "site")
    manual.run_commands(PAGE, tmp_path, **with_plugin)
    assert "duel/bloody" in run("rules", folder=tmp_path, **with_plugin)
    fight = run("record", "first.fight", folder=tmp_path, **with_plugin).strip()
    assert "duel" not in run("rules", folder=tmp_path)
    assert "Blue takes 1" in run("replay", fight, "--as-played", folder=tmp_path)


def test_the_demo_and_the_report_work_from_the_wheel(tmp_path):
    installed = install(ROOT, tmp_path / "site")
    said = run("demo", folder=tmp_path, **installed)
    examples = (tmp_path / "site/rerule/examples").resolve()
    assert "because of ranged_tie" in said
    assert str(examples) in said
    for part in ("api/web/static", "api/web/templates"):
        assert names(examples.parent / part) == names(ROOT / part)
    report = ["report", "zelda-bridge-at-dusk.fight", "--step", "tie", "--format", "html"]
    assert "<h2>Verdict</h2>" in run(*report, folder=examples, **installed)
