"""Reading and writing a house-rule file. It is TOML, and only ever data."""

import json
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rerule.domain.errors import BadInput, Problem, unknown
from rerule.domain.values import show
from rerule.domain.versions import Version
from rerule.replays.notation.words import require_printable
from rerule.replays.text_files import read_text

LARGEST_FILE = 64 * 1024
DEEPEST_EXTENSION = 16
LONGEST_TEXT = 500

_KEYS = ("name", "extends", "options")
_EXAMPLE = 'value = "…" and reason = "…"'


@dataclass(frozen=True)
class OptionChange:
    option: str
    value: str
    """As the notation would spell it."""
    reason: str
    line: int | None


@dataclass(frozen=True)
class HouseRules:
    name: str
    extends: str
    extends_line: int | None
    changes: tuple[OptionChange, ...]


def read_house_rules(path: Path) -> HouseRules:
    """The file's contents, checked for shape. Its options are checked against a game later."""
    text = read_text(path, LARGEST_FILE)
    try:
        # Floats stay text, so that 0.1 is exactly a tenth.
        document = tomllib.loads(text, parse_float=str)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        hint = " (TOML needs straight quotes)" if re.search("[“”‘’]", text) else ""
        cause = f"is not valid TOML: {error}{hint}"
        raise BadInput(Problem(cause, str(path), int(line[1]) if line else None)) from None
    return _Shape(text, str(path)).of(document)


class _Shape:
    def __init__(self, text: str, file: str) -> None:
        self._lines, self._file = text.split("\n"), file
        self._problems: list[Problem] = []

    def of(self, document: dict[str, Any]) -> HouseRules:
        document = self._table(document, _KEYS, "key")
        name, extends = self._text(document, "name"), self._text(document, "extends")
        options = document.get("options", {})
        if not isinstance(options, dict):
            self._fault(BadInput("options is a table: write [options.NAME] for each"), "options")
            options = {}
        changes = tuple(self._change(option, body) for option, body in options.items())
        if self._problems:
            raise BadInput(*self._problems)
        return HouseRules(name, extends, self._line_of("extends"), changes)

    def _change(self, option: str, body: object) -> OptionChange:
        if not isinstance(body, dict):
            self._fault(BadInput(f"write [options.{option}] with {_EXAMPLE}"), option)
            return OptionChange(option, "", "", None)
        body = self._table(body, ("value", "reason"), f"key of {option}")
        value = body.get("value")
        if isinstance(value, bool):
            value = "yes" if value else "no"
        if not isinstance(value, str | int):
            self._fault(
                BadInput(f"{option} needs a value: a word, a number, true or false"), option
            )
        reason = self._text(body, "reason", option)
        return OptionChange(option, str(value), reason, self._line_of(option))

    def _table(self, table: dict[str, Any], keys: tuple[str, ...], what: str) -> dict[str, Any]:
        for key in table:
            if key.casefold() not in keys:
                self._fault(unknown(what, key, keys), key)
        return {key.casefold(): value for key, value in table.items()}

    def _text(self, table: dict[str, Any], key: str, option: str | None = None) -> str:
        written = table.get(key)
        text = " ".join(written.split()) if isinstance(written, str) else ""
        try:
            if not text:
                raise BadInput(f'{option or "the file"} needs {key} = "…"')
            if len(text) > LONGEST_TEXT:
                raise BadInput(f"{key} is longer than the limit of {LONGEST_TEXT} characters")
            require_printable(text)
        except BadInput as error:
            self._fault(error, option or key)
        return text

    def _fault(self, error: BadInput, key: str) -> None:
        self._problems += error.at(self._file, self._line_of(key)).problems

    def _line_of(self, key: str) -> int | None:
        """Where a key is first written. The TOML parser keeps no positions."""
        written = re.compile(rf"""^[^#=]*(?<![\w-]){re.escape(key)}["']?\s*[=.\]]""", re.I)
        return next((n for n, line in enumerate(self._lines, 1) if written.match(line)), None)


def write_house_rules(version: Version, base: Version) -> str:
    """A file that extends a shipped version, and gives this one."""

    def quoted(text: str) -> str:
        return json.dumps(text[:LONGEST_TEXT], ensure_ascii=False)

    name = "House rules" if version.name == version.spec else version.name
    lines = [f"name = {quoted(name)}", f"extends = {quoted(base.spec)}"]
    for option in version.differences(base):
        reason = version.reasons.get(option, "Chosen in a comparison.")
        value = quoted(show(version.options[option]))
        lines += ["", f"[options.{option}]", f"value = {value}", f"reason = {quoted(reason)}"]
    return "\n".join(lines) + "\n"
