"""Only a part of rebuilding, replaying and recording. No tuning of the rest could do better."""

from collections.abc import Sequence
from hashlib import sha256
from uuid import UUID

import msgspec

import rerule
from rerule.domain.history.events import Draft


class _Payload(msgspec.Struct, gc=False):
    changes: tuple[tuple[object, ...], ...] = ()


class _Line(msgspec.Struct, gc=False):
    payload: _Payload


_read = msgspec.json.Decoder(_Line).decode
_BYTES_OF_A_HEADER = 250


def of_rebuilding(archive: rerule.Archive, ids: Sequence[str]) -> None:
    """Fetch each event, hash it in two parts, and read its changes. Nothing is checked or kept."""
    for id in ids:
        for _, _, line in archive.store().recorder.through_head(UUID(id))[1]:
            sha256(line[:_BYTES_OF_A_HEADER]).hexdigest()
            sha256(line[_BYTES_OF_A_HEADER:]).hexdigest()
            _read(line)


def of_replaying(archive: rerule.Archive, ids: Sequence[str]) -> None:
    """Open each fight, and lay out rulings and states as a replay does. They are the stored ones,
    so no rule runs."""
    for id in ids:
        rerule.as_played(archive.open(id))


def of_recording(archive: rerule.Archive, fights: Sequence[tuple[str, Sequence[Draft]]]) -> None:
    """Parse each text, and chain and store its events. They were ruled beforehand."""
    for text, drafts in fights:
        rerule.parse(text)
        archive.store().open(drafts)
