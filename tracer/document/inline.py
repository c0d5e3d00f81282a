"""What can stand in a line of text.

A `str` is a user's text and appears literally. A Message is translated, and its values are inline too.
An `int` is a count or a number of something.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from tracer.core.messages import Message
from tracer.document.formulas import Formula


@dataclass(frozen=True, slots=True)
class Joined:
    """Parts joined as the language does it: "A, B, C", "A, B and C", one sentence after another, or bare."""

    parts: "tuple[Inline, ...]"
    by: Literal["comma", "semicolon", "and", "sentence", "space", "nothing"] = "comma"


@dataclass(frozen=True, slots=True)
class Styled:
    content: "Inline"
    style: Literal["strong", "emphasis", "code"]


@dataclass(frozen=True, slots=True)
class Link:
    """A link to a file beside this one, or to "#anchor". Formats without links print the content."""

    content: "Inline"
    target: str


Inline: TypeAlias = str | int | Message | Formula | Joined | Styled | Link


def listed(parts: Iterable[Inline]) -> Joined:
    return Joined(tuple(parts))


def and_list(parts: Iterable[Inline]) -> Joined:
    return Joined(tuple(parts), "and")


def sentences(*parts: Inline | None) -> Joined:
    return Joined(tuple(part for part in parts if part is not None), "sentence")
