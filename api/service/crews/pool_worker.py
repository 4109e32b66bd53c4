"""A pool's worker. It answers each pickled piece of work, and ends when its pipes close."""

import os
import pickle
import sys
import traceback
from contextlib import suppress


def _answer(work: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(work)(), None))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def _serve() -> None:
    with suppress(EOFError, BrokenPipeError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # A rule that prints must not write among the answers.
        while True:
            pickle.dump(_answer(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
