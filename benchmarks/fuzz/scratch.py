"""A file for the readers that take a path."""

import atexit
import shutil
from functools import cache
from pathlib import Path
from tempfile import mkdtemp


@cache
def _folder() -> Path:
    folder = mkdtemp(prefix="fuzz-input-")
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


def saved(data: bytes, name: str) -> Path:
    path = _folder() / name
    path.write_bytes(data)
    return path
