"""The audit of a fight as played."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rerule.domain.engine import core
from rerule.domain.entries import Amend, Decree, Entry, Void
from rerule.domain.rulings import Kind, Ruling
from rerule.domain.values import counted
from rerule.projections.timeline import merged
from rerule.replays.audit.fixes import Fixer
from rerule.replays.audit.readings import other_readings
from rerule.replays.audit.trust import Trusted, taken_on_trust
from rerule.replays.contrast import Gap
from rerule.replays.odds.leftovers import Leftover
from rerule.replays.replay import Replay


@dataclass(frozen=True)
class Finding:
    step: int
    line: int | None
    rule: str
    basis: str
    text: str
    instead: str
    """What the rules say instead."""
    gaps: tuple[Gap, ...]
    """After its exchange: `one` is the table's value, and `other` the rules'."""
    favoured: tuple[str, ...]
    """Sides."""
    chance: Fraction | None
    """That fixing this alone changes who is standing at the end. None if not worked out."""
    is_exact: bool
    correct_under: tuple[str, ...]
    """Each `option:value` that alone makes the table right here."""
    leftover: Leftover | None
    """Of a roll with too many dice: whether all this rests on the order they were written in."""

    @property
    def decisive(self) -> bool | None:
        """None if that rests on dice that nobody rolled, or was not worked out."""
        return bool(self.chance) if self.is_exact and self.chance in (0, 1) else None


@dataclass(frozen=True)
class Intervention:
    """The GM's own doing, which is no finding."""

    kind: str
    """`waiver`, `decree`, `void` or `amend`."""
    step: int
    line: int | None
    text: str


@dataclass(frozen=True)
class Audit:
    replay: Replay
    findings: tuple[Finding, ...]
    interventions: tuple[Intervention, ...]
    trusted: tuple[Trusted, ...]


def audit(played: Replay) -> Audit:
    findings = sorted(_findings(played), key=lambda each: each.step)
    interventions = sorted(_interventions(played), key=lambda each: each.step)
    return Audit(played, tuple(findings), tuple(interventions), tuple(taken_on_trust(played)))


def _findings(played: Replay) -> Iterator[Finding]:
    faulty = [moment for moment in played.moments if moment.broken]
    if not faulty:
        return
    fixer = Fixer(played, frozenset((r.step, r.rule) for each in faulty for r in each.broken))
    readings, covered = other_readings(played), 0
    for moment in faulty:
        if moment.exchange.step <= covered:
            continue
        with_calls = merged([moment, *fixer.told_results(moment)])
        covered = with_calls.exchange.last_step
        for step, rule in dict.fromkeys((each.step, each.rule) for each in moment.broken):
            rulings = [each for each in moment.broken if (each.step, each.rule) == (step, rule)]
            fix = fixer.fix(with_calls, rulings[0])
            yield Finding(
                step=step,
                line=played.log.entry(step).line,
                rule=rule,
                basis=rulings[0].basis,
                text="; ".join(dict.fromkeys(ruling.text for ruling in rulings)),
                instead=_instead(rulings[0]) + (f", and then {fix.lack}" if fix.lack else ""),
                gaps=fix.gaps,
                favoured=fix.favoured,
                chance=fix.chance,
                is_exact=fix.is_exact,
                correct_under=tuple(readings.get((step, rule), ())),
                leftover=fix.leftover,
            )


def _instead(ruling: Ruling) -> str:
    asked, rolled = ruling.numbers.get("asked"), ruling.numbers.get("rolled")
    if ruling.rule == core.DICE_COUNT.id and isinstance(asked, int) and isinstance(rolled, int):
        if rolled > asked:
            return f"only the first {counted(asked, 'die counts', 'dice count')}"
        return f"{counted(asked - rolled, 'more die is', 'more dice are')} rolled"
    return {
        core.MISCALL.id: "the ruled value holds",
        core.MISSING_ROLL.id: "the roll is made",
        core.TAKE_BACK.id: "nothing is taken back",
    }.get(ruling.rule, "it is struck, with no cost and no effect")


def _interventions(played: Replay) -> Iterator[Intervention]:
    for moment in played.moments:
        for ruling in moment.rulings:
            if ruling.kind in (Kind.WAIVED, Kind.DECREED):
                entry = played.log.entry(ruling.step)
                kind = "decree" if isinstance(entry, Decree) else "waiver"
                yield Intervention(kind, entry.step, entry.line, ruling.text)
    yield from filter(None, map(_correction, played.log.entries))


def _correction(entry: Entry) -> Intervention | None:
    if not isinstance(entry, Void | Amend):
        return None
    kind, done = ("void", "voided") if isinstance(entry, Void) else ("amend", "amended")
    return Intervention(
        kind, entry.step, entry.line, f"Step {entry.target} is {done}: {entry.reason}"
    )
