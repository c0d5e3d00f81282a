"""The names of items and clusters in a person's work.

A label that could be mistaken for punctuation or a keyword is first swapped for one private character.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from tracer.core.errors import InputError, quote, suggestion
from tracer.core.labels import LabelIndex
from tracer.core.messages import msg
from tracer.core.numbers import PLAIN_CHARACTERS
from tracer.core.work import ClusterName, Scheme

_FIRST_STAND_IN = 0xF0000
_STAND_IN = re.compile("[\U000f0000-\U000f0fff]")
_QUOTED = r'"((?:[^"]|"")*)"|[“„]([^“”]*)[”“]'
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉₍₎【】、", "0123456789()[],")
_CLUSTER_NUMBER = re.compile(
    r"(?:cluster|cent(?:er|re|roid)|skupieni[eau]|[sś]rodek|[gckmμ]|第|类|中心)?[ _]*([0-9]{1,9}) *类?", re.IGNORECASE
)
_LONGEST_NAME = 2_000


def split_outside_brackets(text: str, separators: str) -> list[str]:
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if depth <= 0 and character in separators:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


class Names:
    """`scheme` is how the problem's convention numbers clusters, if it does."""

    def __init__(self, labels: Sequence[str], names: str = "members") -> None:
        self.labels = labels
        self.scheme = cast(Scheme, names) if names in ("numbers", "g", "indices") else None
        self.joins_numbered_labels = False
        self._index = LabelIndex(labels)
        self._plain_index = LabelIndex([label.translate(_SUBSCRIPTS) for label in labels])
        awkward = [label for label in labels if re.search(r"\W", label) and re.search(r"[^\W\d]|^#.", label)]
        spelled = (r"\s+".join(map(re.escape, label.split())) for label in sorted(awkward, key=len, reverse=True))
        self._hidden = re.compile(_QUOTED + "".join(rf"|(?<!\w){label}(?!\w)" for label in spelled), re.IGNORECASE)

    def masked(self, line: str) -> str:
        """The line in plain characters, less its comment, with awkward labels swapped."""

        def stand_in(match: re.Match[str]) -> str:
            label = match[1].replace('""', '"') if match[1] is not None else match[2] or match[0]
            item = self._index.find(label)
            item = self._index.find(match[0]) if item is None else item
            return label if item is None else chr(_FIRST_STAND_IN + item)

        line = self._hidden.sub(stand_in, _STAND_IN.sub("?", line))
        # In d₂₍₁₃₎ the 2 is a name, and no square.
        line = re.sub(r"(?<!\w)([dD]²?)(?=[₀-₉₍₎]{2,}\s*[=≈])", r"\1_", line)
        return line.translate(PLAIN_CHARACTERS).translate(_SUBSCRIPTS).partition("#")[0].strip()

    def unmasked(self, text: str) -> str:
        return _STAND_IN.sub(lambda match: self.labels[ord(match[0]) - _FIRST_STAND_IN], text)

    def find(self, text: str) -> int | None:
        text = text.strip()
        if _STAND_IN.fullmatch(text):
            return ord(text) - _FIRST_STAND_IN
        return self._plain_index.find(text)

    def item(self, text: str) -> int:
        item = self.find(text)
        item = self.find(text.strip(" \t(){}")) if item is None else item
        if item is None:
            label = self.unmasked(text.strip())
            hint = suggestion(label, self.labels)
            raise InputError(msg("No item is labelled “{label}”. {hint}", label=quote(label), hint=hint))
        return item

    def cluster(self, text: str) -> ClusterName:
        """A cluster of a tree: by its members, or by the convention's numbers."""
        items: list[int] = []
        numbers: list[int] = []
        atoms = self._atoms(text)
        for atom in atoms:
            if (found := self._numbers(atom)) is not None:
                numbers += found
            else:
                items += self._items(atom)
        if self.scheme == "numbers" and len(items) + len(numbers) > 1:
            self.joins_numbered_labels |= all(self.find(str(number)) is not None for number in numbers)
        return ClusterName(self.unmasked(text.strip()), frozenset(items), tuple(numbers), self.scheme or "numbers")

    def members(self, text: str) -> ClusterName:
        """A cluster by its labels, where 2-7 is a range."""
        items = [item for atom in self._atoms(re.sub(r"\s*(-|\.{2,}|…|~)\s*", "-", text)) for item in self._range(atom)]
        return ClusterName(self.unmasked(text.strip()), frozenset(items))

    def group(self, text: str) -> ClusterName:
        """One of the final groups. Labels come first, since the numbers of one step mean nothing here."""
        if self.scheme in ("g", "indices"):
            with suppress(InputError):
                return self.cluster(text)
        try:
            return self.members(text)
        except InputError:
            if self.scheme is None:
                raise
            return self.cluster(text)

    def numbered(self, text: str, k: int) -> ClusterName:
        """One of the k clusters of k-means: by its number, or by its members."""
        text = text.strip()
        match = _CLUSTER_NUMBER.fullmatch(text) or _CLUSTER_NUMBER.fullmatch(text.strip("() "))
        is_label = self.find(text.strip("() ")) is not None and not text.isdecimal()
        if match and not is_label and 1 <= int(match[1]) <= k:
            return ClusterName(text, numbers=(int(match[1]),))
        if text.isdecimal() and (len(text) == 1 or self.find(text) is not None or self.find(text[0]) is None):
            raise InputError(msg("There is no cluster {name}. They are numbered from 1 to {k}.", name=quote(text), k=k))
        return self.members(text)

    def _atoms(self, text: str) -> list[str]:
        if self.find(text) is not None:
            return [text.strip()]
        atoms = [atom for atom in re.split(r"[\s,;+∪(){}\[\]]+", text) if atom]
        if not atoms or len(text) > _LONGEST_NAME:
            raise InputError(msg("“{name}” does not name a cluster.", name=quote(self.unmasked(text))))
        return atoms

    def _numbers(self, atom: str) -> list[int] | None:
        n = len(self.labels)
        if self.scheme == "g" and re.fullmatch("(g_?[0-9]{1,9})+", atom, re.IGNORECASE):
            numbers = [int(digits) for digits in re.findall("[0-9]+", atom)]
            return numbers if all(1 <= number < 2 * n for number in numbers) else None
        if self.scheme in ("numbers", "indices") and re.fullmatch("[0-9]{1,9}", atom):
            known = range(1, n + 1) if self.scheme == "numbers" else range(2 * n - 1)
            return [int(atom)] if int(atom) in known else None
        return None

    def _range(self, atom: str) -> Sequence[int]:
        first, dash, last = atom.partition("-")
        if self.find(atom) is None and dash and first and last:
            ends = sorted((self.item(first), self.item(last)))
            return range(ends[0], ends[1] + 1)
        return self._items(atom)

    def _items(self, atom: str) -> Sequence[int]:
        if (item := self.find(atom)) is not None:
            return (item,)
        return self._plain_index.items(self.unmasked(atom))
