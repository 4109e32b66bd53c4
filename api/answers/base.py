"""What an answer is, and how it becomes JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Self,
    TypeAlias,
    TypeVar,
    dataclass_transform,
)

import msgspec

from rerule.domain.text import values

T = TypeVar("T")

Json: TypeAlias = dict[str, Any]

if TYPE_CHECKING:
    Value: TypeAlias = values.Value
else:
    # As JSON has it, for the schema. A fraction is a string, such as "9/4".
    Value = bool | int | str | list[int | str | list[int]] | None


@dataclass_transform(kw_only_default=True)
class Answer:
    """A subclass is a plain dataclass. FastAPI can describe one, and the command line need not
    import pydantic, which is slow."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    # Only the API's description needs their schemas, which take over a second to build.
    __pydantic_config__: ClassVar = {"use_attribute_docstrings": True, "defer_build": True}
    _needed: ClassVar[list[str]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(cls, kw_only=True, eq=False, repr=False)
        cls._needed = [each.name for each in fields(cls) if not each.metadata]

    @classmethod
    def like(cls, source: object, /, **given: object) -> Self:
        """Each field that is neither given nor optional is the source's attribute of that name."""
        return cls(**{e: getattr(source, e) for e in cls._needed if e not in given}, **given)


def optional() -> Any:
    """A field whose key is left out of the JSON, unless it is given."""
    return field(default_factory=lambda: msgspec.UNSET, metadata={"optional": True})


class Page(Answer, Generic[T]):
    items: Sequence[T]
    next: int | None


def plain(answer: object) -> Any:
    """As dictionaries, lists, numbers and text."""
    return msgspec.to_builtins(answer, enc_hook=_plain)


def dumps(answer: object) -> str:
    """In ASCII, so that no character of a user's text can act on a terminal."""
    document = plain(answer)
    try:
        # Asked to indent, the standard library would leave its fast encoder aside.
        return msgspec.json.format(json.dumps(document), indent=2)
    except msgspec.DecodeError:  # A lone surrogate, from a file name that is no UTF-8.
        return json.dumps(document, indent=2)


def _plain(value: object) -> Any:
    if isinstance(value, Fraction):
        return values.to_json(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{value!r} has no JSON form")
