"""Fuzz a chat-log reader with atheris, from the project's root:

    python benchmarks/fuzz/chat_logs.py READER -max_total_time=600

Each input must be refused as bad input, or give a log whose draft reads and is backed by it.
"""

import json
import random
import struct
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

sys.path[0] = str(Path(__file__).parents[2])

with atheris.instrument_imports(include=["rerule.replays.chat_logs", "rerule.replays.evidence"]):
    import rerule.replays.chat_logs.reading  # noqa: F401
    from tests import chat_samples as samples
    from tests.chat_invariants import check

ODD = [
    None,
    True,
    0,
    -1,
    7,
    2.5,
    1e400,
    10**30,
    "",
    "7",
    "f",
    "\ud800",
    '"\n#[',
    [],
    {},
    [[]],
    [{}],
]


def leveldb_files(scratch: Path) -> dict[str, bytes]:
    folder = samples.leveldb(scratch / "messages", *samples.FOUNDRY[:4])
    own = (each for each in sorted(folder.iterdir()) if not each.name.startswith("LO"))
    return {f"messages/{each.name}": each.read_bytes() for each in own}


def check_damaged(files: dict[str, bytes], edits: bytes) -> None:
    """LevelDB runs in another process, where the fuzzer sees no coverage, and would shrink any
    file to nothing. So an input is a list of edits to a sound folder, or to the zip of it."""
    parts = [bytearray(each) for each in files.values()]
    of_zip = []
    for which, at, byte in struct.iter_unpack(">BHB", edits[: len(edits) // 4 * 4]):
        if which % (len(parts) + 1) == len(parts):
            of_zip.append((at, byte))
        elif part := parts[which % (len(parts) + 1)]:
            part[-1 - at % len(part)] ^= byte
    packed = bytearray(samples.zipped(dict(zip(files, map(bytes, parts), strict=True))))
    for at, byte in of_zip:
        packed[-1 - at % len(packed)] ^= byte
    check(bytes(packed))


def reshaped(value: object, whole: object, rng: random.Random) -> object:
    """With one part replaced, lost or doubled. Changed bytes alone seldom stay JSON."""
    if isinstance(value, str) and value.startswith("{") and rng.random() < 0.9:
        return json.dumps(reshaped(json.loads(value), whole, rng))
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice([*ODD, rng.randrange(25), [value, value], rng.choice(whole)])
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.1:
        del copy[key]
    elif isinstance(copy, list) and rng.random() < 0.2:
        copy.append(copy[key])
    else:
        copy[key] = reshaped(copy[key], whole, rng)
    return copy


def mutate_json(data: bytes, most: int, seed: int) -> bytes:
    rng, is_lines = random.Random(seed), data.startswith(b"{")
    try:
        records = list(map(json.loads, data.splitlines())) if is_lines else json.loads(data)
        if rng.random() < 0.8:
            records = reshaped(records, records, rng)
            text = "\n".join(map(json.dumps, records)) if is_lines else json.dumps(records)
            return text.encode()[:most]
    except (ValueError, TypeError, LookupError, RecursionError):
        pass
    return atheris.Mutate(data, most)


def main(reader: str, flags: list[str], scratch: Path) -> None:
    seeds = {
        "foundry-lines": [samples.lines(*samples.FOUNDRY[at : at + 3]) for at in range(8)],
        "foundry-array": [json.dumps(samples.FOUNDRY[at : at + 3]).encode() for at in range(8)],
        "roll20-archive": [
            *map(samples.archive, samples.ROLL20_DRAWN),
            samples.archive(*samples.ROLL20_DRAWN, samples.msgdata(samples.ROLL20_DATA[0])),
        ],
        "roll20-msgdata": [json.dumps(samples.ROLL20_DATA[at:]).encode() for at in range(3)],
        "foundry-leveldb": [],
    }[reader]
    target, options = check, {"custom_mutator": mutate_json}
    if reader == "roll20-archive":
        options = {}
    if reader == "foundry-leveldb":
        target, options = partial(check_damaged, leveldb_files(scratch)), {}
        seeds = [bytes([at, 0, 9, 1]) for at in range(5)]

    corpus = scratch / "corpus"
    corpus.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup(
        [sys.argv[0], str(corpus), "-max_len=8192", "-timeout=30", *flags], target, **options
    )
    atheris.Fuzz()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(sys.argv[1], sys.argv[2:], Path(folder))
