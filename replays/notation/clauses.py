"""One line on its way to an entry: taking its words and keys, and gathering its problems."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any, TypedDict

from rerule.domain.engine.slots import Slot
from rerule.domain.errors import BadInput, Problem, quoted, unknown
from rerule.domain.forms import FLAG, SIGNED_AMOUNT, WORD, Scope, is_number
from rerule.domain.values import Value
from rerule.replays.notation.ledger import Ledger
from rerule.replays.notation.words import Line, Pair

COUNTER = "x."


class Stamp(TypedDict):
    """What every entry has."""

    step: int
    line: int | None
    label: str | None
    time: str | None
    note: str | None
    private: bool


class Clauses:
    """Whatever is not taken from the line by the end is an error."""

    def __init__(self, line: Line, ledger: Ledger, number: int | None) -> None:
        self.ledger, self.problems = ledger, list[Problem]()
        self.words, self.brackets = list(line.words), list(line.brackets)
        self._pairs: dict[str, Pair] = {}
        self._offered: list[str] = []
        for pair in line.pairs:
            if self._pairs.setdefault(pair.key, pair) is not pair:
                self.problems.append(Problem(f"{pair.key} is given twice"))
        self.stamp = Stamp(
            step=ledger.next_step,
            line=number,
            label=None,
            time=None,
            note=self.text("note"),
            private=False,
        )
        with self.gathering():
            self.stamp["label"] = self._label()
        with self.gathering("time"):
            self.stamp["time"] = _checked_time(self.text("time"))
        with self.gathering("private"):
            self.stamp["private"] = FLAG.parse(self.text("private") or "no")

    @contextmanager
    def gathering(self, subject: str | None = None) -> Iterator[None]:
        """Note a problem and go on, so that all of a line's problems are reported."""
        try:
            yield
        except BadInput as error:
            self.problems += (error.about(subject) if subject else error).problems

    @property
    def has_pairs(self) -> bool:
        return bool(self._pairs)

    def has(self, key: str) -> bool:
        return key in self._pairs

    def word(self, what: str) -> str:
        if not self.words:
            raise BadInput(f"{what} is missing")
        return self.words.pop(0)

    def rest(self) -> list[str]:
        rest, self.words = self.words, []
        return rest

    def text(self, key: str) -> str | None:
        self._offered.append(key)
        pair = self._pairs.pop(key, None)
        if pair is not None and pair.operator != "=":
            self.problems.append(Problem(f"{key}{pair.operator} is not allowed: write {key}="))
        return (pair.text or None) if pair else None

    def reason(self, keyword: str) -> str:
        """The reason that a correction must give."""
        reason = self.text("reason") or ""
        if not reason.strip():
            self.problems.append(Problem(f'{keyword} needs reason="…"'))
        return reason

    def pairs(self, prefix: str = "") -> list[Pair]:
        """Take every pair that is left, or those whose key starts with `prefix`."""
        return [self._pairs.pop(key) for key in list(self._pairs) if key.startswith(prefix)]

    def keys(
        self, slots: Mapping[str, Slot[Any]], scope: Scope, what: str, *, counters: bool = False
    ) -> dict[str, Value]:
        """Take every pair that is left, as values of these slots."""
        values: dict[str, Value] = {}
        for pair in self.pairs():
            with self.gathering():
                slot = self.slot(pair.key, slots, what, counters=counters)
                with self.gathering(pair.key):
                    if pair.operator != "=":
                        raise BadInput(f"{pair.operator} is for `set` alone")
                    if slot is None:
                        values[pair.key] = self.counter(pair)
                    else:
                        values[slot.name] = slot.form.parse(pair.text, scope)
        return values

    def require(self, slots: Mapping[str, Slot[Any]], what: str) -> None:
        """Call before `keys`: report each required slot that the line does not give."""
        for name, slot in slots.items():
            if slot.required and name not in self._pairs:
                self.problems.append(Problem(f"{what} needs {name}= ({slot.form.hint})"))

    def slot(
        self, key: str, slots: Mapping[str, Slot[Any]], what: str, *, counters: bool
    ) -> Slot[Any] | None:
        """The slot that a key names, or None for one of the GM's own counters."""
        if counters and key.startswith(COUNTER) and key != COUNTER:
            return None
        if key not in slots:
            raise unknown(what, key, (*slots, *self._offered))
        return slots[key]

    def counter(self, pair: Pair) -> Value:
        """A counter holds numbers or words, and keeps to the kind that it started with."""
        value = SIGNED_AMOUNT.parse(pair.text) if is_number(pair.text) else WORD.parse(pair.text)
        was = self.ledger.counters.get(pair.key, value)
        if isinstance(was, str) != isinstance(value, str):
            kind = "words" if isinstance(was, str) else "numbers"
            raise BadInput(f"it holds {kind}, and {quoted(pair.text)} is not one")
        return value

    def finish(self, keyword: str) -> None:
        for pair in self.pairs():
            self.problems += unknown(f"key of {keyword}", pair.key, self._offered).problems
        if self.words:
            cause = f"unexpected {quoted(self.words[0])}: a key needs =, and blanks need quotes"
            self.problems.append(Problem(cause))
        if self.brackets:
            self.problems.append(Problem(f"{keyword} takes no dice"))

    def _label(self) -> str | None:
        label = self.text("id")
        if label is not None and label.isdigit():
            raise BadInput(f"the label {quoted(label)} would be taken for a step: add a letter")
        if label is not None and label.casefold() in self.ledger.labels:
            step = self.ledger.labels[label.casefold()]
            raise BadInput(f"the label {quoted(label)} is already that of step {step}")
        return label


def _checked_time(text: str | None) -> str | None:
    if text is None:
        return None
    for parse in (datetime.fromisoformat, time.fromisoformat):
        try:
            parse(text.upper())
        except ValueError:
            continue
        return text
    raise BadInput(f"{quoted(text)} is not ISO 8601, such as 2026-03-14T19:30")
