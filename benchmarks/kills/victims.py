"""A `rerule` process to be killed, and how far its writes had got when it was."""

import gc
import mmap
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from rerule.api.cli.main import main
from rerule.projections.store.database import Database

_BEGUN, _COMMITTING, _ENDED = range(3)
_LONGEST_LIFE_IN_SECONDS = 300


class Victim:
    """It is forked from a process that has imported everything, so no kill is spent on start-up.

    It runs the command line as it is, but for a note of each transaction's start and end.
    """

    def __init__(self, commands: Iterable[list[str]], log: Path) -> None:
        self._log, self._counts = log, memoryview(mmap.mmap(-1, 24)).cast("Q")
        (notes, noted), (output, printed) = os.pipe(), os.pipe()
        sys.stdout.flush()
        gc.freeze()  # Else the child's first collection copies every page.
        self._pid = os.fork()
        if self._pid == 0:
            self._run(commands, printed, noted)
        os.close(noted)
        os.close(printed)
        self.output, self._notes = os.fdopen(output), os.fdopen(notes)

    def _run(self, commands: Iterable[list[str]], printed: int, noted: int) -> NoReturn:
        try:
            os.dup2(printed, 1)
            os.dup2(os.open(self._log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
            signal.alarm(_LONGEST_LIFE_IN_SECONDS)
            self._watch(noted)
            for words in commands:
                try:
                    main(words)
                except SystemExit as stopped:
                    if stopped.code:
                        break
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _watch(self, noted: int) -> None:
        transaction, counts = Database._transaction, self._counts

        @contextmanager
        def watched(database: Database) -> Iterator[Any]:
            with transaction(database) as connection:
                counts[_BEGUN] += 1
                os.write(noted, f"began {time.monotonic()}\n".encode())
                try:
                    yield connection
                finally:
                    counts[_COMMITTING] += 1
            counts[_ENDED] += 1
            os.write(noted, f"ended {time.monotonic()}\n".encode())

        Database._transaction = watched

    def wait_until_one(self, wanted: str) -> float:
        """When the next transaction `began` or `ended`."""
        for line in self._notes:
            what, when = line.split()
            if what == wanted:
                return float(when)
        raise SystemExit(f"it stopped by itself:\n{self._log.read_text()}")

    def kill(self, when: float = 0) -> str:
        """Say what it was doing: `writing`, `committing`, or `other` work."""
        time.sleep(max(0, when - time.monotonic()))
        os.kill(self._pid, signal.SIGKILL)
        _, status = os.waitpid(self._pid, 0)
        self._pid = 0
        if os.waitstatus_to_exitcode(status) != -signal.SIGKILL:
            raise SystemExit(f"it stopped by itself:\n{self._log.read_text()}")
        begun, committing, ended = self._counts
        return "committing" if committing > ended else "writing" if begun > ended else "other"

    def close(self) -> None:
        if self._pid:
            with suppress(SystemExit):
                self.kill()
        self.output.close()
        self._notes.close()
