"""Measuring, padding and wrapping text in a terminal's columns, where a Chinese character takes two."""

import re
from collections.abc import Iterator

# Inside a formula: a space at which a line does not break, and a place where it may.
GLUE, MAY_BREAK = "\x04", "\x03"
_ONE_COLUMN_EACH = re.compile("[\x03\x04 -\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027\u2070-\u209f\u2190-\u22ff✓✗]*")
_HAN = "\u3040-\u30ff\u3400-\u9fff"
_WORD = f" *[（“]*(?:[{_HAN}]|[^ {_HAN}{MAY_BREAK}（，。、；：]+|[（，。、；：])[，。、；：？！）”]*"
_PHRASE = f" *[（“]*(?:[^ {MAY_BREAK}（，。、；：]+|[（，。、；：])[，。、；：？！）”]*"


def columns(text: str) -> int:
    if _ONE_COLUMN_EACH.fullmatch(text):
        return len(text) - text.count(MAY_BREAK)
    from wcwidth import wcswidth

    return int(wcswidth(finished(text)))


def finished(text: str) -> str:
    return text.replace(GLUE, " ").replace(MAY_BREAK, "")


def padded(text: str, width: int, left: bool) -> str:
    padding = " " * (width - columns(text))
    return text + padding if left else padding + text


def wrapped(text: str, width: int, in_cell: bool = False) -> list[str]:
    """Chinese prose breaks after any character. A cell holds names, which stay whole."""
    if columns(text) <= width:
        return [text]
    lines = [""]
    used = 0
    for word in _words(text, width, _PHRASE if in_cell else _WORD):
        if used and used + columns(word) > width:
            lines.append("")
            used, word = 0, word.lstrip(" ")
        lines[-1] += word
        used += columns(word)
    return lines


def _words(text: str, width: int, pattern: str) -> Iterator[str]:
    for word in re.findall(pattern, text):
        if columns(word.lstrip(" ")) <= width:
            yield word
        else:
            yield from word
