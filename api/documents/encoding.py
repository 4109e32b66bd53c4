"""What a document is, and how it becomes JSON."""

import json
from fractions import Fraction
from typing import Any, TypeAlias

from rerule.domain.errors import Problem
from rerule.domain.values import to_json

Document: TypeAlias = dict[str, Any]


def dumps(document: Document) -> str:
    return json.dumps(document, indent=2, default=_fraction)


def problem(of: Problem) -> Document:
    return {"line": of.line, "cause": of.cause, "nearest": of.nearest}


def _fraction(value: object) -> Any:
    if isinstance(value, Fraction):
        return to_json(value)
    raise TypeError(f"{value!r} has no JSON form")
