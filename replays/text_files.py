"""Reading a text file as people save it, within a limit of size."""

import codecs
import re
from pathlib import Path

from rerule.domain import limits
from rerule.domain.characters import cleaned, escaped
from rerule.domain.errors import BadInput, Problem

_PIECE = 1024 * 1024
_MARKED = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_OPENING_FENCE = re.compile(r"```\w* *(?=\n)")
_SAVE_AS_TEXT = "save it as plain text"
_NOT_TEXT = {
    b"{\\rtf": f"is rich text (.rtf): {_SAVE_AS_TEXT}",
    b"PK\x03\x04": f"is a zipped document, such as a .docx or .odt: {_SAVE_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"is an Office document, such as a .doc: {_SAVE_AS_TEXT}",
    b"%PDF-": "is a PDF, and not plain text",
    b"\x1f\x8b": "is compressed with gzip: unpack it first",
    b"SQLite format 3\0": "is an SQLite database, and not plain text",
}
# The commonest accents and punctuation of UTF-8, less what `Ã` before a quote is in Windows-1252.
_SURELY_UTF8 = re.compile(rb"\xc3[\x80-\x90\x95-\x9f\xa1-\xba\xbc-\xbf]|\xe2[\x80\x88][\x80-\xbf]")


def read_text(path: Path, most: int = limits.FILE_BYTES) -> str:
    """The file's text, made `tidy`. No more than `most` bytes are read."""
    try:
        return tidy(read_as_saved(path, most))
    except BadInput as error:
        raise error.at(str(path)) from None


def read_as_saved(path: Path, most: int) -> str:
    """The file's text, decoded and otherwise untouched."""
    data = bytearray()
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            # In pieces, since asking for `most` bytes at once would reserve that much memory.
            while size <= most and (piece := file.read(_PIECE)):
                data += piece
                size = len(data)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        raise BadInput(Problem(f"cannot be read: {cause}", str(path))) from None
    if size > most:
        raise BadInput(Problem(f"is larger than the limit of {most:,} bytes", str(path)))
    try:
        return decode(data)
    except BadInput as error:
        raise error.at(str(path)) from None


def tidy(text: str) -> str:
    """One kind of line ending, no Ctrl-Z or code fence around it, and otherwise `cleaned`."""
    text = cleaned(text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a"))
    if fence := _OPENING_FENCE.match(text):
        return text[fence.end() :].rstrip().removesuffix("\n```")
    return text


def storable(text: str) -> str:
    """Control characters, and bytes of an argument or a file name that are no UTF-8, become
    escapes. So an export, which must keep the stored bytes, is safe to show."""
    return escaped(text, keep="\t\n\r")


def decode(data: bytes | bytearray) -> str:
    for mark, cause in _NOT_TEXT.items():
        if data.startswith(mark):
            raise BadInput(cause)
    marked = next((name for mark, name in _MARKED if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(data[:256]) or "UTF-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        if encoding != "UTF-8":
            raise BadInput(Problem(f"the {encoding} is cut short or damaged", line=line)) from None
        if b"\0" not in data and (marked or _SURELY_UTF8.search(data)):
            cause = "this line is not in UTF-8, as others are: retype its accents and quotes"
            raise BadInput(Problem(cause, line=line)) from None
        text = _as_windows_1252(data)
    if "\0" in text:
        cause = "holds a zero byte: it is not text, or only part of it is in UTF-16"
        raise BadInput(Problem(cause, line=text.count("\n", 0, text.index("\0")) + 1))
    return text.removeprefix("\ufeff")


def _unmarked_utf16(start: bytes | bytearray) -> str | None:
    """Every other byte of its ASCII is zero. In a file that only goes on in UTF-16, none is yet."""
    if b"\0" not in start[:16]:
        return None
    return "UTF-16-LE" if start[1::2].count(0) > start[::2].count(0) else "UTF-16-BE"


def _as_windows_1252(data: bytes | bytearray) -> str:
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        raise BadInput("is not text in UTF-8, UTF-16 or Windows-1252") from None
