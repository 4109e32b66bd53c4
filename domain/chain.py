"""An event's stored bytes, and the hash chain through them.

    hash = SHA-256(previous + "\\n" + header + "\\n" + SHA-256(salt + payload))

Hashes and the salt are lower-case hex; header and payload are the JSON bytes as stored. So a
payload can be withheld and the chain still checked, and hidden dice cannot be guessed from it.
"""

from fractions import Fraction
from functools import cache
from hashlib import sha256
from typing import Any
from uuid import UUID

import msgspec
from msgspec import Raw, Struct

from rerule.domain.errors import BadInput
from rerule.domain.events import FORMAT, TYPES, Body, Draft, Event, Header, type_name
from rerule.domain.values import from_json, to_json

GENESIS = "0" * 64


class BrokenHistory(BadInput):
    """Stored events are not as they were written."""


class _Envelope(Struct):
    header: Raw
    salt: str
    payload: Raw
    previous: str
    hash: str


def _encode_other(value: object) -> Any:
    if isinstance(value, Fraction):
        return to_json(value)
    raise NotImplementedError(f"{value!r} cannot be stored")


encode = msgspec.json.Encoder(enc_hook=_encode_other).encode


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=lambda _, data: from_json(data))


def link(previous: str, header: bytes, salt: str, payload: bytes) -> str:
    sealed = sha256(salt.encode() + payload).hexdigest()
    return sha256(b"\n".join((previous.encode(), header, sealed.encode()))).hexdigest()


def seal(draft: Draft, fight: UUID, position: int, previous: str, salt: str, time: str) -> Event:
    header = Header(
        fight=fight,
        position=position,
        type=type_name(draft.body),
        format=FORMAT,
        step=draft.step,
        actor=draft.actor,
        time=time,
        origin=draft.origin,
        visibility=draft.visibility,
        line=draft.line,
    )
    head, payload = encode(header), encode(draft.body)
    digest = link(previous, head, salt, payload)
    stored = encode(_Envelope(Raw(head), salt, Raw(payload), previous, digest))
    return Event(header, draft.body, previous, digest, stored)


def unseal(stored: bytes) -> Event:
    """Read an event, and check it against its own hash. `Fight` checks its place in the chain."""
    try:
        envelope: _Envelope = _decoder(_Envelope).decode(stored)
        head, payload = bytes(envelope.header), bytes(envelope.payload)
        if link(envelope.previous, head, envelope.salt, payload) != envelope.hash:
            raise BrokenHistory("it does not match its hash")
        _require_known(msgspec.json.decode(head))
        header: Header = _decoder(Header).decode(head)
        body: Body = _decoder(TYPES[header.type]).decode(payload)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BrokenHistory(f"it cannot be read ({error})") from None
    return Event(header, body, envelope.previous, envelope.hash, stored)


def _require_known(header: Any) -> None:
    if not isinstance(header, dict):
        raise BrokenHistory("it has no header")
    if header.get("format") != FORMAT or str(header.get("type")) not in TYPES:
        kind = f"{header.get('type')} in format {header.get('format')}"
        raise BadInput(f"it is {kind}, which needs a later release of Rerule")
