"""Tables pasted into work: a distance matrix, or SciPy's linkage matrix as it is printed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from tracer.core.errors import InputError
from tracer.core.work import ClusterName, DistanceLine, Line, MergeLine, Written
from tracer.reading.words import BLANKS
from tracer.reading.work.names import Names, split_outside_brackets
from tracer.reading.work.values import is_blank, read_value

_RULE = re.compile(r"[-+=|:_─━│┼\s]{3,}")


class Row(NamedTuple):
    number: int
    text: str
    masked: str


def is_rule(text: str) -> bool:
    return _RULE.fullmatch(text) is not None


def read_linkage(rows: Sequence[Row], n: int) -> list[Line] | None:
    """None unless every row is two nodes, a height and a size."""
    lines: list[Line] = []
    for row in rows:
        cells = re.sub(r"^\w+ *=|(?:np\.)?array|[\[\](),;]", " ", row.masked).split()
        try:
            left, right, height, size = map(read_value, cells)
        except ValueError:
            return None
        nodes = left.value, right.value
        if nodes[0] == nodes[1] or any(node not in range(2 * n - 2) for node in nodes):
            return None
        if size.value not in range(2, n + 1):
            return None
        parts = tuple(ClusterName(str(node), numbers=(int(node),), scheme="indices") for node in nodes)
        lines.append(MergeLine(row.number, row.text, parts, height, int(size.value)))
    return lines


def read_matrix(rows: Sequence[Row], names: Names) -> list[Line] | None:
    """A square or a triangle, with or without its diagonal, header and row names. None if it is not one."""
    places = [str(place) for place in range(1, len(rows))]
    # Where names are long, a walkthrough heads the columns with the rows' numbers alone.
    if rows[0].masked.split() == places == [row.masked.partition(": ")[0] for row in rows[1:]]:
        rows = rows[1:]
    texts = [_bare(row.masked) for row in rows]
    # A walkthrough puts a cluster's members after its number.
    unglossed = [re.sub(r"^(\w+) \([^()]*\)(?=\s)", r"\1", text) for text in texts]
    readings = [texts, unglossed] if names.scheme and unglossed != texts else [texts]
    for read, separators, headed, labelled in product(readings, ("\t;|│ ", ", \t"), (True, False), (True, False)):
        table = [split_outside_brackets(text, separators) for text in read]
        with suppress(InputError):
            lines = list(_cells(rows[headed:], table[0] if headed else None, table[headed:], labelled, names))
            if lines:
                return lines
    return None


def stray_row(rows: Sequence[Row], names: Names) -> Row:
    """The first row with a cell that is neither a value nor a name, or else the first of all."""

    def is_readable(cell: str) -> bool:
        for read in (_value, names.cluster):
            with suppress(InputError):
                read(cell)
                return True
        return False

    strays = (row for row in rows if not all(map(is_readable, split_outside_brackets(_bare(row.masked), "\t;|│, "))))
    return next(strays, rows[0])


def _bare(text: str) -> str:
    """Without the brackets of a printed array, a row's number before its name, or spaces inside a name."""
    text = re.sub(r"^[0-9]+: (?=\S+\s)(?![-0-9.,\s]+$)", "", text)
    text = re.sub(r"^(?:array\()?\[+([^\[\]]*\s[^\[\]]*)\]+[,)]?$", r"\1", text)
    return re.sub(r"\s*\+\s*", "+", text)


def _value(cell: str) -> Written | None:
    return None if cell in BLANKS or is_blank(cell) else read_value(cell.strip("[]{}*"))


def _cells(
    rows: Sequence[Row], header: list[str] | None, body: list[list[str]], labelled: bool, names: Names
) -> Iterator[Line]:
    values = [[_value(cell) for cell in cells[labelled:]] for cells in body]
    shape = _shape(values)
    if shape is None:
        return
    size, first_row, first_columns = shape
    row_names = dict(enumerate((names.cluster(cells[0].rstrip(":")) for cells in body if labelled), first_row))
    columns = _column_names(header, size, row_names, first_columns[0], names) if header else {}
    known = columns | row_names
    if (header and not columns) or 0 < len(known) < size:
        return
    known = known or {i: ClusterName(str(i + 1), numbers=(i + 1,), scheme="rows") for i in range(size)}
    seen: dict[frozenset[int], Written] = {}
    for i, (row, cells, start) in enumerate(zip(rows, values, first_columns, strict=True), first_row):
        for j, value in enumerate(cells, start):
            if value is not None and i != j and seen.get(frozenset((i, j))) != value:
                seen[frozenset((i, j))] = value
                text = (
                    f"d({known[i].text}, {known[j].text}) = {body[i - first_row][labelled + j - start].strip('[]{}*')}"
                )
                yield DistanceLine(row.number, text, known[i], known[j], value, matrix_size=size)


def _shape(values: list[list[Written | None]]) -> tuple[int, int, list[int]] | None:
    """The matrix's size, the row that the table starts at, and the column that each row starts at."""
    count, lengths = len(values), [len(cells) for cells in values]

    def zeros(columns: Sequence[int]) -> bool:
        return not any(cell and cell.value for cell in (cells[j] for cells, j in zip(values, columns, strict=True)))

    left, rising = [0] * count, list(range(1, count + 1))
    if not count:
        return None
    if lengths in ([count] * count, rising) and count > 1 and zeros(range(count)):
        return count, 0, left
    if lengths == rising[::-1] and count > 1 and zeros(left):
        return count, 0, list(range(count))
    if lengths == list(range(count)):
        return count, 0, left
    if lengths == list(range(count))[::-1]:
        return count, 0, rising
    if lengths == rising:
        return count + 1, 1, left
    return (count + 1, 0, rising) if lengths == rising[::-1] else None


def _column_names(
    header: list[str], size: int, row_names: dict[int, ClusterName], start: int, names: Names
) -> dict[int, ClusterName]:
    """Empty if the header does not agree with the rows. It may have a corner, or lack an empty column."""
    for cells, first in ((header[-size:], 0), (header[1 - size :], start)):
        if 0 <= len(header) - len(cells) <= 1 and len(cells) >= size - 1:
            with suppress(InputError):
                columns = dict(enumerate(map(names.cluster, cells), first if len(cells) < size else 0))
                pairs = ((name, row_names.get(i, name)) for i, name in columns.items())
                if all((a.items, a.numbers) == (b.items, b.numbers) for a, b in pairs):
                    return columns
    return {}
