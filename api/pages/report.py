"""A ruling report, as Markdown or as one self-contained page."""

from dataclasses import dataclass

from rerule.api import phrases
from rerule.api.pages.templating import render
from rerule.api.service.exports import line_of
from rerule.api.service.reports import Reading, Report
from rerule.domain.engine.rules import BASES
from rerule.domain.entries import Called, Entry, Resolve
from rerule.domain.log import Log
from rerule.domain.rulings import Kind
from rerule.domain.values import show
from rerule.replays.contrast import unmatched
from rerule.replays.release import release

_LEFT_OUT = phrases.ROUTINE | {Kind.CALLED}


@dataclass(frozen=True)
class _Column:
    """One run, in words."""

    name: str
    finding: str
    rulings: list[tuple[str, str, bool]]
    """Text, citation, and whether the table's ruling and this one part there."""
    changes: list[str]
    notes: list[str]


def to_markdown(report: Report) -> str:
    return render("report.md.jinja", **_values(report))


def to_html(report: Report) -> str:
    """It loads nothing, runs no script, and prints."""
    return render("report.html.jinja", **_values(report))


def _values(report: Report) -> dict[str, object]:
    fight, log = report.fight, report.played.replay.log
    decision = report.dispute.decision if report.dispute else None
    corrections = [fight.log.entry(step) for step in decision.corrections] if decision else []
    # A version that rules just as the table did needs one sentence, not a column of its own.
    alike = [each for each in report.versions if _is_word_for_word(report.played, each)]
    others = [each for each in report.versions if not _is_word_for_word(report.played, each)]
    letters = {letter for rule in report.rules for letter in rule.letters}
    return {
        "report": report,
        "where": phrases.place(report.step, log.entry(report.step).line),
        "decision": decision,
        "lines": _lines(_entries_at_issue(log, report.step), log),
        "corrections": _lines(corrections, fight.log),
        "corrected": report.corrected and phrases.ending(report.corrected),
        "columns": [
            _column(report.played, others[0] if others else None, _same_under(alike)),
            *(_column(each, report.played, _finding(each)) for each in others),
        ],
        "bases": {letter: meaning for letter, meaning in BASES.items() if letter in letters},
        "release": release(),
    }


def _is_word_for_word(played: Reading, other: Reading) -> bool:
    mine, theirs = played.explanation, other.explanation
    if not (mine and theirs and other.agrees):
        return False
    return not unmatched(mine.moment, theirs.moment) and _notes(played) == _notes(other)


def _entries_at_issue(log: Log, step: int) -> list[Entry]:
    """The exchange, with the calls that report on it; or the call, with its exchange."""
    first = last = log.place_of(step)
    while first and isinstance(log.exchanges[first].entries[0], Called):
        first -= 1
    while last + 1 < len(log.exchanges) and isinstance(log.exchanges[last + 1].entries[0], Called):
        last += 1
    return [entry for exchange in log.exchanges[first : last + 1] for entry in exchange.entries]


def _lines(entries: list[Entry], log: Log) -> list[str]:
    return [f"{e.step:>4}  {line_of(e, log)}" for e in entries if not isinstance(e, Resolve)]


def _same_under(alike: list[Reading]) -> str:
    names = phrases.listed([each.replay.version.name for each in alike])
    return f"By the book it is the same under {names}." if alike else ""


def _finding(reading: Reading) -> str:
    if reading.explanation is None:
        return "This run stops before it gets here."
    if reading.difference is None:
        return "It comes to the same result as the table."
    options = reading.replay.version.options
    values = phrases.listed([f"{n}:{show(options[n])}" for n in reading.difference.options])
    return f"It differs: {phrases.cause(reading.difference)}" + (f" ({values})." if values else ".")


def _column(reading: Reading, beside: Reading | None, finding: str) -> _Column:
    name = phrases.way(reading.replay)
    if reading.explanation is None:
        return _Column(name, finding, [], [], _notes(reading))
    moment = reading.explanation.moment
    other = beside.explanation if beside else None
    marked = unmatched(moment, other.moment) if other else set()
    rulings = [
        (each.text, phrases.citation(each), place in marked)
        for place, each in enumerate(moment.rulings)
        if each.kind not in _LEFT_OUT
    ]
    return _Column(name, finding, rulings, phrases.changes(moment.deltas), _notes(reading))


def _notes(reading: Reading) -> list[str]:
    replay = reading.replay
    return [
        f"In the end: {phrases.ending(replay)}.",
        *(phrases.survival(name, "this version") for name in reading.survivors),
        *(f"A ruling marked ({mark}) {phrases.MARKS[mark]}." for mark in replay.marks),
    ]
