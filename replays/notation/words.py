"""Splitting one line into words, `key=value` pairs and bracketed dice."""

import re
import unicodedata
from dataclasses import dataclass, field
from fractions import Fraction

from rerule.domain import limits
from rerule.domain.dice import MAIN
from rerule.domain.errors import BadInput, quoted
from rerule.domain.forms import fold

_BARE = r'[^\s"“”„\[\]=#]'
_PART = re.compile(rf'"((?:[^"]|"")*+)"|[“„]([^"“”]*)["“”]|({_BARE}+)')
_BLANKS = re.compile(r"[\s\u200b]*")
_OPERATOR = re.compile(r"\s*([+\-−–]?)=\s*")
_BRACKETS = re.compile(r"\[([^\[\]#]*)\]")
_NEEDS_NO_QUOTES = re.compile(rf"(?![\u200b]){_BARE}*[^\s\"“”„\[\]=#,;+\-−–]")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_TYPESET_FRACTION = re.compile(r"([0-9]{0,9})([¼-¾⅐-⅞])")
_TYPESET_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/"})


@dataclass(frozen=True, slots=True)
class Pair:
    key: str
    operator: str
    text: str


@dataclass(frozen=True, slots=True)
class Brackets:
    purpose: str
    roller: str | None
    inside: str


@dataclass(slots=True)
class Line:
    words: list[str] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    brackets: list[Brackets] = field(default_factory=list)
    opens_with_quote: bool = False

    def __bool__(self) -> bool:
        return bool(self.words or self.pairs or self.brackets)


def split(text: str) -> Line:
    if len(text) > limits.LINE_CHARACTERS:
        raise BadInput(
            f"the line is longer than the limit of {limits.LINE_CHARACTERS:,} characters"
        )
    require_printable(text)
    line, at = Line(), _past_blanks(text, 0)
    line.opens_with_quote = text[at : at + 1] in ('"', "“", "„")
    while at < len(text) and text[at] != "#":
        at = _past_blanks(text, _next_token(text, at, line))
    return line


def require_printable(text: str) -> None:
    if control := _CONTROL.search(text):
        raise BadInput(f"the control character U+{ord(control[0]):04X} is not allowed")


def spell(text: str, *, always_quote: bool = False) -> str:
    """Text as one word that `split` reads back unchanged."""
    if not always_quote and _NEEDS_NO_QUOTES.fullmatch(text) and _as_typed(text) == text:
        return text
    return '"' + text.replace('"', '""') + '"'


def _past_blanks(text: str, at: int) -> int:
    blanks = _BLANKS.match(text, at)
    return blanks.end() if blanks else at


def _next_token(text: str, at: int, line: Line) -> int:
    if text[at] == "[":
        return _brackets(text, at, MAIN, line)
    word, at = _word(text, at)
    operator = _OPERATOR.match(text, at)
    if operator is None:
        line.words.append(word)
        return at
    sign, at = operator[1], operator.end()
    if not sign and len(word) > 1 and word[-1] in "+-−–":
        word, sign = word[:-1], word[-1]
    if text[at : at + 1] == "[" and not sign:
        return _brackets(text, at, word, line)
    value, at = _value(text, at, word)
    line.pairs.append(Pair(fold(word), _as_typed(sign) + "=", value))
    return at


def _value(text: str, at: int, key: str) -> tuple[str, int]:
    if text[at : at + 1] in ("", "#"):
        raise BadInput(f"{key}= has no value")
    value, at = _word(text, at, is_value=True)
    while text[at - 1] in ",;" and _PART.match(text, _past_blanks(text, at)):
        more, at = _word(text, _past_blanks(text, at), is_value=True)
        value += more
    if text[at : at + 1] == "=":
        raise BadInput(f'{key}= has no value, or its value holds a "=" and needs quotes')
    return value, at


def _word(text: str, at: int, *, is_value: bool = False) -> tuple[str, int]:
    word, start = "", at
    while part := _PART.match(text, at):
        straight, curly, bare = part.groups()
        if bare is not None:
            word += _as_typed(bare) if is_value else bare
        else:
            word += curly if straight is None else straight.replace('""', '"')
        at = part.end()
    if text[at : at + 1] in ('"', "“", "”", "„"):
        raise BadInput("a quote is not closed")
    if at == start:
        raise BadInput(f"unexpected {quoted(text[at])} at column {at + 1}")
    return unicodedata.normalize("NFC", word), at


def _brackets(text: str, at: int, key: str, line: Line) -> int:
    brackets = _BRACKETS.match(text, at)
    if brackets is None:
        raise BadInput('a "[" is not closed')
    purpose, _, roller = key.partition(".")
    line.brackets.append(Brackets(fold(purpose), roller or None, brackets[1]))
    return brackets.end()


def _as_typed(value: str) -> str:
    """Undo what a word processor does to a number: `−1`, `½`, `2¼`."""
    if value.isascii():
        return value
    plain = _TYPESET_FRACTION.sub(_plain_fraction, value).translate(_TYPESET_SIGNS)
    return plain if re.fullmatch(r"[-+0-9/.,;]+|.*\+\w+:[-+0-9/.]+", plain) else value


def _plain_fraction(typeset: re.Match[str]) -> str:
    part = Fraction(unicodedata.normalize("NFKC", typeset[2]).replace("⁄", "/"))
    return str(int(typeset[1] or 0) + part)
