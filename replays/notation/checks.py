"""`expect` lines: what a file says should hold. They are checked, and never stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rerule.domain.entries import Assignment
from rerule.domain.errors import BadInput, unknown
from rerule.domain.forms import fold
from rerule.domain.versions import Version
from rerule.replays.notation.clauses import Clauses
from rerule.replays.notation.sheet_lines import read_assignments, read_subject

Claim = Literal["state", "violation", "legal", "undecided"]

_CLAIMS: dict[str, Claim] = {"violation": "violation", "legal": "legal", "undecided": "undecided"}


@dataclass(frozen=True)
class Expectation:
    line: int | None
    after_step: int
    exchange: int | None
    """The step that opened the exchange closed last."""
    version: Version
    claim: Claim
    rule: str | None = None
    name: str = ""
    values: tuple[Assignment, ...] = ()


def read_expect(line: Clauses, resolve: Callable[[str], Version]) -> Expectation:
    ledger, game = line.ledger, line.ledger.game
    version = ledger.version or game.version()
    if under := line.text("under"):
        with line.gathering("under"):
            version = resolve(under)
            if version.game != game.name:
                raise BadInput(f"{version.name} is not a version of this fight's {game.name}")
    place = line.stamp["line"], ledger.next_step - 1, ledger.contest.last_opened, version
    word = line.words[0] if line.words else ""
    claim = _CLAIMS.get(fold(word))
    if claim is None or (word in ledger.roster and line.has_pairs):
        if word and not line.has_pairs and word not in ledger.roster:
            raise unknown("check", word, _CLAIMS)
        name = read_subject(line)
        return Expectation(
            *place, "state", name=name, values=read_assignments(line, name, "expect")
        )
    line.word(claim)
    rule = None
    if claim == "violation" and line.words:
        written = line.word("the rule")
        rule = next((each for each in game.rules if fold(each) == fold(written)), None)
        if rule is None:
            raise unknown("rule", written, game.rules)
    return Expectation(*place, claim, rule)
