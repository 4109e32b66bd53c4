"""Splitting one line into words, `key=value` pairs and bracketed dice."""

import re
import unicodedata
from fractions import Fraction

from msgspec import Struct

from rerule.domain import limits
from rerule.domain.dice import MAIN
from rerule.domain.errors import BadInput, quoted
from rerule.domain.forms import fold

_BARE = r'[^\s"“”„\[\]=#]'
_QUOTED = r'"(?:[^"]|"")*+"|[“„][^"“”]*+["“”]'
_BLANKS = r"[\s\u200b]*+"
_WORD = rf"(?:{_BARE}++|{_QUOTED})++"
_DICE = r"\[[^\[\]#]*+\]"
_TOKEN = re.compile(
    rf"""{_BLANKS}(?:
        (?P<word>{_WORD})
        (?: \s*+(?P<sign>[+\-−–]?)=\s*+
            (?: (?P<its_dice>{_DICE}) | (?P<value>{_WORD}(?:(?<=[,;]){_BLANKS}{_WORD})*+) )?
        )?
        | (?P<dice>{_DICE}) | \#.* | (?P<stray>.) | $
    )""",
    re.VERBOSE,
)
_PART = re.compile(rf"{_BARE}+|{_QUOTED}")
_IS_BARE = re.compile(rf"{_BARE}+").fullmatch
_NEEDS_NO_QUOTES = re.compile(rf"(?![\u200b]){_BARE}*[^\s\"“”„\[\]=#,;+\-−–]")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_TYPESET_FRACTION = re.compile(r"([0-9]{0,9})([¼-¾⅐-⅞])")
_TYPESET_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/"})


class Pair(Struct, frozen=True):
    key: str
    operator: str
    text: str


class Brackets(Struct, frozen=True):
    purpose: str
    roller: str | None
    inside: str


class Line(Struct):
    words: list[str] = []
    pairs: list[Pair] = []
    brackets: list[Brackets] = []
    opens_with_quote: bool = False

    def __bool__(self) -> bool:
        return bool(self.words or self.pairs or self.brackets)


def split(text: str) -> Line:
    if len(text) > limits.LINE_CHARACTERS:
        raise BadInput(
            f"the line is longer than the limit of {limits.LINE_CHARACTERS:,} characters"
        )
    require_printable(text)
    line = Line(opens_with_quote=text.lstrip().startswith(('"', "“", "„")))
    for token in _TOKEN.finditer(text):
        word, sign, its_dice, value, dice, stray = token.groups()
        if sign is not None:
            _add_pair(line, _unquoted(word), sign, value, its_dice, text[token.end() :])
        elif word:
            line.words.append(_unquoted(word))
        elif dice:
            line.brackets.append(Brackets(MAIN, None, dice[1:-1]))
        elif stray:
            raise _unexpected(stray, token.end())
    return line


def require_printable(text: str) -> None:
    if control := _CONTROL.search(text):
        raise BadInput(f"the control character U+{ord(control[0]):04X} is not allowed")


def spell(text: str, *, always_quote: bool = False) -> str:
    """Text as one word that `split` reads back unchanged."""
    if not always_quote and _NEEDS_NO_QUOTES.fullmatch(text) and _as_typed(text) == text:
        return text
    return '"' + text.replace('"', '""') + '"'


def _add_pair(
    line: Line, key: str, sign: str, value: str | None, dice: str | None, rest: str
) -> None:
    if not sign and len(key) > 1 and key[-1] in "+-−–":
        key, sign = key[:-1], key[-1]
    if dice and not sign:
        purpose, _, roller = key.partition(".")
        line.brackets.append(Brackets(fold(purpose), roller or None, dice[1:-1]))
    elif value and not rest.startswith("="):
        line.pairs.append(Pair(fold(key), _as_typed(sign) + "=", _as_typed(_unquoted(value))))
    elif dice:
        raise BadInput(f"{key}{sign}= takes a number, and not dice")
    elif rest.startswith("="):
        raise BadInput(f'{key}= has no value, or its value holds a "=" and needs quotes')
    elif rest[:1] in ("", "#"):
        raise BadInput(f"{key}= has no value")


def _unexpected(stray: str, column: int) -> BadInput:
    if stray in '"“”„':
        return BadInput("a quote is not closed")
    if stray == "[":
        return BadInput('a "[" is not closed')
    return BadInput(f"unexpected {quoted(stray)} at column {column}")


def _unquoted(word: str) -> str:
    if not _IS_BARE(word):
        parts = _PART.findall(word)
        word = "".join(each if _IS_BARE(each) else each[1:-1].replace('""', '"') for each in parts)
    return word if word.isascii() else unicodedata.normalize("NFC", word)


def _as_typed(value: str) -> str:
    """Undo what a word processor does to a number: `−1`, `½`, `2¼`."""
    if value.isascii():
        return value
    plain = _TYPESET_FRACTION.sub(_plain_fraction, value).translate(_TYPESET_SIGNS)
    return plain if re.fullmatch(r"[-+0-9/.,;]+|.*\+\w+:[-+0-9/.]+", plain) else value


def _plain_fraction(typeset: re.Match[str]) -> str:
    part = Fraction(unicodedata.normalize("NFKC", typeset[2]).replace("⁄", "/"))
    return str(int(typeset[1] or 0) + part)
