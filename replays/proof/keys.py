"""The file that holds the signing key."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rerule.domain.history.store_errors import KeyUnusable
from rerule.domain.text.errors import Problem

_LARGEST_FILE = 16 * 1024


def signing_key(path: Path) -> Ed25519PrivateKey:
    """It is made if there is none, readable by its owner alone."""
    try:
        try:
            found = path.stat()
        except FileNotFoundError:
            _make(path)
            found = path.stat()
        return _read(path, found.st_ino, found.st_size, found.st_ctime_ns)
    except OSError as error:
        cause = f"the signing key cannot be read or made: {error.strerror}"
        raise KeyUnusable(Problem(cause, str(path))) from None


@lru_cache(maxsize=1)
def _read(path: Path, *stamp: int) -> Ed25519PrivateKey:
    """A server signs a receipt for every entry, so it reads the file only when that has changed."""
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE)
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        key = serialization.load_pem_private_key(data, password=None)
        if isinstance(key, Ed25519PrivateKey):
            return key
    raise KeyUnusable(Problem("is not an unencrypted Ed25519 private key in PEM", str(path)))


def _make(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    # Written whole and then linked, so that processes which race all end up with the first key.
    with TemporaryDirectory(dir=path.parent) as folder, suppress(FileExistsError):
        draft = Path(folder) / path.name
        draft.touch(0o600)
        with draft.open("wb") as file:
            file.write(pem)
            file.flush()
            os.fsync(file.fileno())
        os.link(draft, path)
