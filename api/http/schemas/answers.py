"""Comparisons, audits, explanations, odds and disputes."""

from rerule.api.http.schemas.base import Chance, Model, Value
from rerule.api.http.schemas.live import Mask
from rerule.api.http.schemas.runs import Ending, Exchange, Rule, Ruling, Undecided, Version
from rerule.domain.disputes import Verdict


class Difference(Model):
    step: int
    line: int | None
    options: list[str]
    smallest: bool
    table_error: bool
    own: bool


class Divergence(Ending):
    differences: list[Difference]
    survivors: list[str]


class Comparison(Model):
    first_difference: Difference | None
    base: Ending
    runs: list[Divergence]


class OptionEffect(Model):
    option: str
    value: Value
    step: int | None
    line: int | None
    changes_standing: bool | None
    undecided: Undecided | None


class OptionEffects(Model):
    base: Ending
    changes: list[OptionEffect]


class Gap(Model):
    who: str
    item: str | None
    field: str
    played: Value
    ruled: Value


class Remark(Model):
    step: int
    line: int | None
    text: str


class Finding(Remark):
    rule: str
    basis: str
    instead: str
    favoured: list[str]
    decisive: bool | None
    values: list[Gap]
    chance: Chance | None
    exact: bool
    correct_under: list[str]
    order_matters: bool | None


class Intervention(Remark):
    kind: str


class Trusted(Remark):
    impossible: bool


class Audit(Model):
    findings: list[Finding]
    interventions: list[Intervention]
    trusted: list[Trusted]
    withheld: list[int]


class Explanation(Model):
    step: int
    run: str
    exchange: Exchange
    rules: list[Rule]
    options: dict[str, Value]
    undecided: Undecided | None


class TracedRuling(Ruling):
    line: int | None
    before: Value
    after: Value


class Trace(Model):
    field: str
    value: Value
    causes: list[TracedRuling]
    undecided: Undecided | None


class Odds(Model):
    exact: bool
    error: float
    samples: int | None
    odds: dict[str, Chance]
    withheld: list[int]


class Decision(Model):
    verdict: Verdict
    reason: str
    version: Version
    rules: list[str]
    corrections: list[int]
    by: str | None
    time: str


class Dispute(Model):
    fight: str
    number: int
    step: int
    line: int | None
    claim: str
    by: str | None
    time: str
    decision: Decision | None


class Decided(Dispute):
    masks: list[Mask]
    """Later lines that give a corrected field outright, and so hide the correction."""
