"""Finding items by the labels that a person typed."""

import re
from collections.abc import Sequence
from functools import cached_property

from tracer.core.errors import InputError, quote, suggestion
from tracer.core.messages import msg
from tracer.core.numbers import PLAIN_CHARACTERS

_SEPARATORS = (r"[,;、]", r"\+", r"\s+")
_LONGEST_RUN = 200


def _folded(text: str) -> str:
    return " ".join(text.translate(PLAIN_CHARACTERS).casefold().split())


class LabelIndex:
    """Turns "A,B", "A+B", "(AB)" or ["A", "B"] into item indices, counted from 0."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = labels
        self._exact = {label: index for index, label in enumerate(labels)}

    @cached_property
    def _loose(self) -> dict[str, int | None]:
        found: dict[str, int | None] = {}
        for index, label in enumerate(self.labels):
            key = _folded(label)
            found[key] = None if key in found else index
        return found

    def find(self, label: str) -> int | None:
        """The item with this label, forgiving case and spaces where only one fits."""
        return self._exact[label] if label in self._exact else self._loose.get(_folded(label))

    def items(self, group: str | Sequence[str], option: str | None = None) -> tuple[int, ...]:
        if not isinstance(group, str):
            return tuple(self._one(label, option) for label in group)
        text = group.strip()
        if (index := self.find(text)) is not None:
            return (index,)
        text = text.translate(PLAIN_CHARACTERS)
        inner = text.strip("(){}[] ")
        if inner != text and (index := self.find(inner)) is not None:
            return (index,)
        for separator in _SEPARATORS:
            parts = [part for part in re.split(separator, text) if part.strip()]
            if len(parts) > 1:
                return tuple(item for part in parts for item in self.items(part, option))
        return self._run_together(inner.strip(",;+"), option)

    def _one(self, label: str, option: str | None) -> int:
        index = self.find(label)
        if index is None:
            hint = suggestion(label, self.labels)
            raise InputError(msg("No item is labelled “{label}”. {hint}", label=quote(label), hint=hint), option)
        return index

    def _run_together(self, text: str, option: str | None) -> tuple[int, ...]:
        """Split "AB" into labels, if there is just one way."""
        ways: list[list[tuple[int, ...]]] = [[()]]
        for end in range(1, min(len(text), _LONGEST_RUN) + 1):
            pieces = ((start, self.find(text[start:end])) for start in range(end) if ways[start])
            found = [(*way, i) for start, i in pieces if i is not None for way in ways[start] if i not in way]
            ways.append(found[:8])
        if not 0 < len(text) <= _LONGEST_RUN or not ways[-1]:
            return (self._one(text, option),)
        if len({frozenset(way) for way in ways[-1]}) > 1:
            raise InputError(
                msg("“{text}” can be split into labels in several ways. Put + between them.", text=quote(text)),
                option,
            )
        return ways[-1][0]
