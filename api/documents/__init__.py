"""Results as JSON. Their keys are public: add to them, but never rename or remove one."""

from rerule.api.documents.answers import (
    audit,
    comparison,
    correction,
    dispute,
    explanation,
    odds,
    option_effects,
    trace,
)
from rerule.api.documents.encoding import Document, dumps
from rerule.api.documents.rulebooks import games, rulebook, version, version_differences, vocabulary
from rerule.api.documents.runs import ending, entry, items, logged, moment, replay, ruling, state

__all__ = [
    "Document",
    "audit",
    "comparison",
    "correction",
    "dispute",
    "dumps",
    "ending",
    "entry",
    "explanation",
    "games",
    "items",
    "logged",
    "moment",
    "odds",
    "option_effects",
    "replay",
    "rulebook",
    "ruling",
    "state",
    "trace",
    "version",
    "version_differences",
    "vocabulary",
]
