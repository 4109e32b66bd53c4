"""Results as JSON. These keys are public: add to them, but never rename or remove one."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from rerule.api import phrases
from rerule.api.service.archive import Corrected
from rerule.api.service.exports import line_of
from rerule.api.service.records import FightRecord
from rerule.domain.disputes import Dispute
from rerule.domain.engine.rules import Rule
from rerule.domain.entries import Entry
from rerule.domain.log import Log
from rerule.domain.rulings import Ruling
from rerule.domain.state import State
from rerule.domain.values import Value, show, to_json
from rerule.domain.versions import Version
from rerule.projections.timeline import Delta, Moment
from rerule.replays.audit.findings import Audit, Finding
from rerule.replays.compare import Comparison, Difference, OptionEffect
from rerule.replays.explain import Explanation, Trace
from rerule.replays.odds.futures import Odds
from rerule.replays.odds.leftovers import Leftover
from rerule.replays.replay import Replay

Document: TypeAlias = dict[str, Any]


def dumps(document: Document) -> str:
    return json.dumps(document, indent=2, default=_fraction)


def _fraction(value: object) -> Any:
    if isinstance(value, Fraction):
        return to_json(value)
    raise TypeError(f"{value!r} has no JSON form")


def version(of: Version) -> Document:
    return {
        key: getattr(of, key) for key in ("game", "name", "spec", "digest", "options", "reasons")
    }


def rule(of: Rule) -> Document:
    return {"id": of.id, "basis": of.letters, "summary": of.summary}


def state(of: State) -> Document:
    sheets = {who: of.fields(who) for who, item in of.sheets if item is None}
    return {who: fields for who, fields in sheets.items() if fields}


def items(of: State) -> Document:
    owned: dict[str, dict[str, Mapping[str, Value]]] = {}
    for who, item in of.sheets:
        if item is not None:
            owned.setdefault(who, {})[item] = of.fields(who, item)
    return owned


def entry(of: Entry, log: Log) -> Document:
    return {"step": of.step, "line": of.line, "label": of.label, "text": line_of(of, log)}


def ruling(of: Ruling) -> Document:
    names = ("step", "kind", "rule", "basis", "text", "numbers", "options", "marks")
    document = {name: getattr(of, name) for name in names}
    if throw := of.throw:
        dice = [{"face": d.face, "read": d.meaning, "counted": d.counted} for d in throw.dice]
        about = {name: getattr(throw, name) for name in ("purpose", "roller", "sides", "asked")}
        document["roll"] = about | {"dice": dice}
    return document


def moment(of: Moment, log: Log) -> Document:
    return {
        "step": of.exchange.step,
        "line": of.exchange.line,
        "entries": [entry(each, log) for each in of.exchange.entries],
        "rulings": [ruling(each) for each in of.rulings],
        "changes": [vars(each) for each in of.deltas],
    }


def ending(of: Replay) -> Document:
    undecided = None
    if lack := of.undecided:
        about = {"asked": lack.asked, "lacking": lack.lacking, "sides": lack.reading.sides}
        undecided = {"line": lack.line, **lack.roll._asdict(), **about, "text": str(lack)}
    return {
        "rules": version(of.version),
        "as_played": of.as_played,
        "state": state(of.state),
        "items": items(of.state),
        "standing": of.standing,
        "undecided": undecided,
        "marks": of.marks,
    }


def replay(
    of: Replay, outlook: Odds[tuple[Delta, ...]] | None, leftovers: Sequence[Leftover]
) -> Document:
    document = ending(of)
    if outlook:
        results = [
            {"chance": chance, "changes": [vars(each) for each in deltas]}
            for deltas, chance in outlook.chances.items()
        ]
        document["undecided"] |= {"results": results, **_accuracy(outlook)}
    document["unused"] = [
        {**each.roll._asdict(), "dice": each.unused, "matters": each.matters} for each in leftovers
    ]
    return document | {"exchanges": [moment(each, of.log) for each in of.moments]}


def difference(of: Difference) -> Document:
    return {
        "step": of.step,
        "line": of.line,
        "options": of.options,
        "smallest": of.is_smallest,
        "table_error": of.is_table_error,
        "own": of.is_own,
    }


def comparison(of: Comparison) -> Document:
    first = of.first_difference
    return {
        "first_difference": first and difference(first),
        "base": ending(of.base),
        "runs": [
            ending(each.replay)
            | {"differences": list(map(difference, each.differences)), "survivors": each.survivors}
            for each in of.others
        ],
    }


def option_effect(of: OptionEffect) -> Document:
    return {
        "option": of.option,
        "value": of.value,
        "step": of.first and of.first.step,
        "line": of.first and of.first.line,
        "changes_standing": of.changes_standing,
        "undecided": ending(of.replay)["undecided"],
    }


def finding(of: Finding) -> Document:
    names = ("line", "rule", "step", "basis", "text", "instead", "favoured", "decisive")
    return {name: getattr(of, name) for name in names} | {
        "values": [
            {"who": g.who, "item": g.item, "field": g.field, "played": g.one, "ruled": g.other}
            for g in of.gaps
        ],
        "chance": of.chance,
        "exact": of.is_exact,
        "correct_under": of.correct_under,
        "order_matters": of.leftover and of.leftover.matters,
    }


def audit(of: Audit) -> Document:
    return {
        "findings": [finding(each) for each in of.findings],
        "interventions": [vars(each) for each in of.interventions],
        "trusted": [
            {"step": e.step, "line": e.line, "text": e.text, "impossible": e.is_impossible}
            for e in of.trusted
        ],
    }


def explanation(of: Explanation) -> Document:
    return {
        "step": of.step,
        "run": phrases.way(of.replay),
        "exchange": moment(of.moment, of.replay.log),
        "rules": [rule(each) for each in of.rules],
        "options": of.options,
        "undecided": ending(of.replay)["undecided"],
    }


def trace(of: Trace) -> Document:
    causes = [
        {"line": of.replay.log.entry(each.ruling.step).line, "before": each.before}
        | {"after": each.after, **ruling(each.ruling)}
        for each in of.causes
    ]
    undecided = ending(of.replay)["undecided"]
    return {"field": str(of.name), "value": of.value, "causes": causes, "undecided": undecided}


def odds(of: Odds[Value]) -> Document:
    """A chance is a number like any other here: a certainty is 1, and a half is "1/2"."""
    return _accuracy(of) | {"odds": {show(value): chance for value, chance in of.chances.items()}}


def _accuracy(of: Odds[Any]) -> Document:
    return {"exact": of.exact, "error": of.error, "samples": of.samples}


def correction(of: Corrected) -> Document:
    log = of.after.log
    return {
        "entries": [entry(each, log) for each in log.entries[len(of.before.log.entries) :]],
        "before": state(of.before.played().state),
        "state": state(of.after.played().state),
        "masks": [vars(each) for each in of.masks],
    }


def dispute(of: Dispute, fight: FightRecord) -> Document:
    claim, decision = of.claim, of.decision
    return {
        "fight": fight.id,
        "number": claim.number,
        "step": claim.step,
        "line": fight.log.entry(claim.step).line,
        "claim": claim.text,
        "by": claim.by,
        "time": of.raised_at,
        "decision": decision
        and {
            "verdict": decision.verdict,
            "reason": decision.reason,
            "version": version(decision.version),
            "rules": decision.rules,
            "corrections": decision.corrections,
            "by": decision.by,
            "time": of.decided_at,
        },
    }
