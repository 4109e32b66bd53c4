"""Changes of a whole word or line. Changes of a byte alone seldom get past a reader."""

import re
from collections import defaultdict
from random import Random
from types import ModuleType

_PIECES = re.compile(rb"([ \n,:=\[\]{}+]+)")


class Mutator:
    def __init__(self, target: ModuleType) -> None:
        self._lines = sorted({line for seed in target.seeds() for line in seed.split(b"\n")})
        self._words = [word.encode() for word in target.WORDS]
        self._reshaped = getattr(target, "reshaped", None)
        self._successors: dict[bytes, list[bytes]] = defaultdict(list)
        for line in self._lines:
            pieces = _PIECES.split(line)[::2]
            for before, piece in zip([b"", *pieces], pieces, strict=False):
                self._successors[before].append(piece)

    def __call__(self, data: bytes, random: Random) -> bytes:
        if self._reshaped and (changed := self._reshaped(data, random)):
            return changed
        lines = data.split(b"\n")
        at = random.randrange(len(lines))
        match random.randrange(12):
            case 0:
                del lines[at]
            case 1:
                lines.insert(at, random.choice(lines))
            case 2:
                lines.insert(at, random.choice(self._lines))
            case 3:
                lines[at] += random.choice(self._words)
            case _:
                lines[at] = self._reworded(lines[at], random)
        return b"\n".join(lines)

    def _reworded(self, line: bytes, random: Random) -> bytes:
        pieces = _PIECES.split(line)
        at = random.randrange(0, len(pieces), 2)
        fitting = self._successors.get(pieces[at - 2] if at else b"") or self._words
        word, cut = random.choice(self._words), random.randint(0, len(pieces[at]))
        spliced = pieces[at][:cut] + word + pieces[at][cut:]
        pieces[at] = random.choice([random.choice(fitting), word, spliced])
        return b"".join(pieces)
