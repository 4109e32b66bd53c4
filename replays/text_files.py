"""Reading a text file as people save it, within a limit of size."""

import codecs
import unicodedata
from pathlib import Path

from rerule.domain import limits
from rerule.domain.errors import BadInput, Problem

_PIECE = 1024 * 1024
_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_text(path: Path, most: int = limits.FILE_BYTES) -> str:
    """The file's text, with `\\n` for every line ending. No more than `most` bytes are read."""
    return tidy(read_as_saved(path, most))


def read_as_saved(path: Path, most: int) -> str:
    """The file's text, decoded and otherwise untouched."""
    try:
        with path.open("rb") as file:
            # In pieces, since asking for `most` bytes at once would reserve that much memory.
            data = bytearray()
            while len(data) <= most and (piece := file.read(min(_PIECE, most + 1 - len(data)))):
                data += piece
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        raise BadInput(Problem(f"cannot be read: {cause}", str(path))) from None
    if len(data) > most:
        raise BadInput(Problem(f"is larger than the limit of {most:,} bytes", str(path)))
    try:
        return decode(data)
    except BadInput as error:
        raise error.at(str(path)) from None


def tidy(text: str) -> str:
    """One kind of line ending, one Unicode form, and no byte-order marks."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    return unicodedata.normalize("NFC", text)


def storable(text: str) -> str:
    """Bytes of an argument or a file name that are no UTF-8 become `\\udcNN` escapes."""
    return text.encode(errors="backslashreplace").decode()


def decode(data: bytes | bytearray) -> str:
    encodings = [name for mark, name in _MARKED if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise BadInput("is not text in UTF-8, UTF-16 or Windows-1252")
