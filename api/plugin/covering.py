"""`--rerule-coverage`."""

from collections.abc import Generator
from textwrap import TextWrapper
from typing import Any

import pytest

from rerule.api.phrases.corpora import reach_in_words
from rerule.api.plugin.collecting import FightTest
from rerule.api.service import corpora

_WRAPPER = TextWrapper(80, "  ", "    ", break_on_hyphens=False)


class CoverageReport:
    def __init__(self) -> None:
        self._files: set[str] = set()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, Any]:
        # A report is all that comes back from an xdist worker.
        report = yield
        if isinstance(item, FightTest) and report.when == "call":
            report.rerule_file = str(item.path)
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if file := getattr(report, "rerule_file", None):
            self._files.add(file)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if hasattr(terminalreporter.config, "workerinput"):
            return
        terminalreporter.section("rerule coverage")
        reach = corpora.coverage(corpora.scripts(sorted(self._files)))
        for heading, *lacks in map(reach_in_words, reach):
            terminalreporter.line(heading, bold=True)
            for lack in lacks:
                terminalreporter.line(_WRAPPER.fill(lack))
        if not reach:
            terminalreporter.line("No fight was run.")
