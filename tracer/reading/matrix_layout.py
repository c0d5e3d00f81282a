"""Telling whether rows of cells are a square or a triangle, and which items they are about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tracer.core.dataset import Kind
from tracer.reading.cells import is_number, is_value, rough_value
from tracer.reading.grid import MARGIN, Grid, Row
from tracer.reading.layout import is_wordy
from tracer.reading.matrices import Shape
from tracer.reading.words import BLANKS, HEADINGS, folded

_BLANKS = BLANKS | {"x", "X"}
_NOT_FILLED = ("NA", "NaN", "nan")
# Each with the direction in which its rows grow, and the end of a row at which its diagonal is.
_TRIANGLES: tuple[tuple[Shape, int, int], ...] = (("lower", 1, -1), ("upper", -1, 0))


@dataclass(frozen=True)
class MatrixLayout:
    """`runs` hold each row's entries, and `lengths` say how many it should have.

    `is_headed` says that the header names the same items as the rows do.
    """

    shape: Shape
    count: int
    has_diagonal: bool
    rows: list[Row]
    runs: list[list[str]]
    lengths: Sequence[int]
    header: list[str] | None
    row_labels: list[str] | None
    labels: list[str] | None
    is_headed: bool

    @property
    def misfits(self) -> list[int]:
        return [i for i, run in enumerate(self.runs) if len(run) != self.lengths[i]]

    @property
    def first_item(self) -> int:
        """The item of the first row. A lower triangle may leave out its empty first row."""
        return self.count - len(self.rows) if self.shape == "lower" else 0


def matrix_layouts(grid: Grid, kind: Kind | None, has_labels: bool | None) -> Iterator[MatrixLayout]:
    """Every way to see the rows as a matrix, fitting or not. An argument is None where the person did not say."""
    first = grid.rows[0]
    # An x is a name, unless the last row has one too, on its diagonal.
    has_names = _trimmed(first.cells[1:]) or set(first.cells[1:]) - BLANKS - set(grid.rows[-1].cells)
    is_surely_header = first.number == grid.header_line or (is_wordy(first) and bool(has_names))
    for has_header in (True,) if is_surely_header else (False, True):
        rows = grid.rows[has_header:]
        if not rows or len(rows) > max(len(row.cells) for row in rows) + 2:
            continue
        starts = [row.cells[0] for row in rows]
        has_text = 2 * sum(cell not in BLANKS and not is_number(cell) for cell in starts) > len(starts)
        for labelled in (True,) if has_text else (False, True) if has_labels is None else (has_labels,):
            header = first.cells if has_header else None
            for layout in _shapes(rows, header, starts if labelled else None, kind):
                # Numbers are taken for a header, or for labels, only on evidence.
                is_marked_header = is_surely_header or not first.cells[0] or first.cells[0] in HEADINGS
                numbers_columns = _count_up(layout.header) and (layout.is_headed or layout.header == layout.labels)
                if has_header and not is_marked_header and not numbers_columns:
                    continue
                if not labelled or has_text or has_labels or layout.is_headed or (len(rows) > 2 and _count_up(starts)):
                    yield layout


def _count_up(cells: list[str] | None) -> bool:
    return bool(cells) and any(cells == [str(start + i) for i in range(len(cells or ()))] for start in (0, 1))


def _trimmed(cells: list[str]) -> list[str]:
    start, end = 0, len(cells)
    while start < end and cells[start] in _BLANKS:
        start += 1
    while start < end and cells[end - 1] in _BLANKS:
        end -= 1
    return cells[start:end]


def _shapes(
    rows: list[Row], header: list[str] | None, labels: list[str] | None, kind: Kind | None
) -> Iterator[MatrixLayout]:
    size = len(rows)
    cells = [row.cells[1:] for row in rows] if labels else [row.cells for row in rows]
    if labels and not all(labels):
        return
    trimmed = [_trimmed(run) for run in cells]
    if not any(is_value(cell) for run in trimmed[:MARGIN] for cell in run[:MARGIN]):
        return

    def layout(shape: Shape, count: int, diagonal: bool, runs: list[list[str]], lengths: Sequence[int]) -> MatrixLayout:
        names, items, is_headed = _items(shape, count, header, labels)
        return MatrixLayout(shape, count, diagonal, rows, runs, lengths, names, labels, items, is_headed)

    if size > 2 and (kind or layout("square", size, True, cells, ()).is_headed) and (half := _one_half(cells)):
        cells, trimmed = half, [_trimmed(run) for run in half]
    if all(run[i] in _BLANKS for i, run in enumerate(cells) if i < len(run)):
        yield layout("square", size, False, [run[:i] + run[i + 1 :] for i, run in enumerate(cells)], [size - 1] * size)
    else:
        yield layout("square", size, True, cells, [size] * size)
    # Spaces cannot show a blank diagonal, so only the header or the symmetry tells of it.
    if size > 2:
        squeezed = layout("square", size, False, cells, [size - 1] * size)
        is_mirrored = size > 3 and not squeezed.misfits and cells[0] == [run[0] for run in cells[1:]]
        if squeezed.is_headed or (is_mirrored and (header is None or squeezed.labels == squeezed.header)):
            yield squeezed
    for shape, order, edge in _TRIANGLES:
        yield layout(shape, size, False, trimmed, range(size)[::order])
        without = layout(shape, size + 1, False, trimmed, range(1, size + 1)[::order])
        within = layout(shape, size, True, trimmed, range(1, size + 1)[::order])
        is_diagonal = _ends_in_diagonal(trimmed, edge, kind)
        if within.is_headed != without.is_headed:
            is_diagonal = within.is_headed
        elif header and not labels:
            is_diagonal = len(within.header or ()) == size and (is_diagonal or without.labels is None)
        yield within if is_diagonal or (labels and not without.is_headed) else without


def _one_half(cells: list[list[str]]) -> list[list[str]] | None:
    """The triangle in a square whose other half a program has filled with zeros or NA."""
    if any(len(run) != len(cells) for run in cells):
        return None

    def is_filler(cell: str) -> bool:
        return cell in _NOT_FILLED or rough_value(cell) == 0

    own = ["" if run[i] in _NOT_FILLED else run[i] for i, run in enumerate(cells)]
    if all(is_filler(cell) for i, run in enumerate(cells) for cell in run[i + 1 :]):
        return [[*run[:i], own[i]] for i, run in enumerate(cells)]
    if all(is_filler(cell) for i, run in enumerate(cells) for cell in run[:i]):
        return [[*[""] * i, own[i], *run[i + 1 :]] for i, run in enumerate(cells)]
    return None


def _ends_in_diagonal(runs: list[list[str]], edge: int, kind: Kind | None) -> bool:
    """Mostly zeros are a diagonal, perhaps with a slip in it. Ones are, if the rest could be similarities."""
    ends = [rough_value(run[edge]) for run in runs if run]
    if kind is None and ends.count(1) == len(runs) > 1:
        return all((rough_value(cell) or 0) <= 1 for run in runs[:MARGIN] for cell in run[:MARGIN])
    return 2 * ends.count(int(kind == "similarities")) > len(runs)


def _items(
    shape: Shape, count: int, header: list[str] | None, labels: list[str] | None
) -> tuple[list[str] | None, list[str] | None, bool]:
    """The header's names; the labels of all items, if they are known; and whether header and rows agree on them."""
    if header is None:
        return None, labels, False
    if labels is None:
        names = [name for name in header if name]
        return names, names if len(names) == count else None, False
    # The corner may be filled or missing. Without a diagonal, the first or the last column may be missing too.
    for names in (header,) if is_number(header[0]) else (header[1:], header):
        if not names or len(names) < count - (shape != "square"):
            continue
        items = labels if len(labels) == count else [names[0], *labels] if shape == "lower" else [*labels, names[-1]]
        named = items if len(names) == count else items[:-1] if shape == "lower" else items[1:]
        is_compared = len(names) > 1 or len(labels) == count or (header[0] == "" and count == 2)
        if is_compared and len(names) == len(named) and all(map(_same_label, names, named)):
            return names, items, True
    return header[1:] if len(header) > count or not header[0] else header, labels, False


def _same_label(name: str, label: str) -> bool:
    """R makes a column's name of a label by putting X before a digit and points for spaces."""
    return name == label or folded(name) in (folded(label), "x" + label, folded(label).replace(" ", "."))
