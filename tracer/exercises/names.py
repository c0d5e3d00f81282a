"""From students' names to file names, and from the files that come back to their problems."""

import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

# Room for a suffix within the 255 bytes that a name may have, at four bytes a character.
_LONGEST_STEM = 48
_RESERVED = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
# The first line of a student's problem file, from which marking takes the name as it was typed.
STUDENT_LINE = "# Student: "
_LETTERS_WITH_A_STROKE = str.maketrans("łđø", "ldo")


@dataclass(frozen=True)
class Student:
    """`name` has a number after it if an earlier student has the very same one. `stem` names the files."""

    name: str
    stem: str


def students(names: Iterable[str]) -> list[Student]:
    """Stems are safe on every system, and differ by more than case, accents and punctuation."""
    seen: Counter[str] = Counter()
    taken: set[tuple[str, ...]] = set()
    found = []
    for typed in names:
        name = typed
        while seen[name]:
            seen[typed] += 1
            name = f"{typed} ({seen[typed]})"
        seen[name] += 1
        stem = "-".join(_words(typed))[:_LONGEST_STEM].strip("-")
        while not _key(stem) or _key(stem) in taken or _RESERVED.fullmatch(" ".join(_key(stem))):
            stem = f"{stem or 'student'}-x{zlib.crc32(name.encode()) & 0xFFFF:04x}"
        taken.add(_key(stem))
        found.append(Student(name, stem))
    return found


class Pairing:
    """Finds the problem that a file's name stands for, as students and course sites really change such names."""

    def __init__(self, stems: Sequence[str]) -> None:
        self._stems = set(stems)
        self._by_key: dict[tuple[str, ...], list[str]] = {}
        for stem in stems:
            self._by_key.setdefault(_key(stem), []).append(stem)
        self._in_any_order: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
        for key in self._by_key:
            self._in_any_order.setdefault(tuple(sorted(key)), []).append(key)

    def is_plain(self, name: str, stem: str) -> bool:
        """Whether the name says no more than the stem does."""
        return sorted(_key(name)) == sorted(_key(stem))

    def candidates(self, name: str) -> list[str]:
        """The stems that the name spells, in any order, or else those that stand in it but not in a longer one."""
        if name in self._stems:
            return [name]
        words = _key(name)
        keys = [words] if words in self._by_key else self._in_any_order.get(tuple(sorted(words)))
        if not keys:
            spans = [(a, b) for a, b in combinations(range(len(words) + 1), 2) if words[a:b] in self._by_key]
            keys = [words[a:b] for a, b in spans if sum(c <= a and b <= d for c, d in spans) == 1]
        return sorted({stem for key in keys for stem in self._by_key[key]})


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()


def _key(text: str) -> tuple[str, ...]:
    """Words and numbers, so that “Variant3” is “variant-03”."""
    decomposed = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS_WITH_A_STROKE)
    bare = re.sub("[\u0300-\u036f]", "", decomposed)
    parts = (part for word in _words(bare) for part in re.findall(r"\d+|\D+", word))
    return tuple(part.lstrip("0") or "0" for part in parts)
