"""Data from Python: lists, dicts, arrays, and pandas frames and series."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np

from tracer.core.dataset import Dataset, Kind
from tracer.core.errors import InputError
from tracer.core.messages import Message, msg
from tracer.core.numbers import Array
from tracer.reading.cells import checked_numbers, is_number, read_numbers
from tracer.reading.grid import MARGIN, Grid, Row, add_row, cell_fault, check_extent, check_items, fault
from tracer.reading.matrices import checked_matrix, entry_mask, full_matrix, is_symmetric
from tracer.reading.naming import checked_labels, listed_labels, numbered, says_none
from tracer.reading.table import Column, Table

NAME = "data"


@dataclass(frozen=True)
class Block:
    """Python data taken apart: a numeric array or rows of text, and the names that came with them."""

    body: Array | list[list[str]]
    labels: Sequence[str] | None = None
    headings: Sequence[str] | None = None


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    if isinstance(value, int) and value.bit_length() > 1000:
        return f"1e{int(value.bit_length() * math.log10(2))}"  # Too long to print, and past the limit anyway.
    return str(value).strip().removesuffix(" 00:00:00")


def is_frame(data: Any) -> bool:
    return hasattr(data, "iloc") and hasattr(data, "columns")


def frame_table(frame: Any) -> Table:
    """A frame's columns keep their own types. Numbers as its column names are no header."""
    block = Block([], _index_labels(frame.index), _index_labels(frame.columns))
    columns = []
    for i in range(frame.shape[1]):
        array = frame.iloc[:, i].to_numpy()
        cells = array if _is_numeric(array) else [cell_text(value) for value in frame.iloc[:, i]]
        columns.append(Column(i + 1, block.headings[i] if block.headings else None, cells))
    is_bare = block.headings is None and all(isinstance(column.cells, np.ndarray) for column in columns)
    labels = block.labels
    if frame.index.dtype.kind in "iu" and frame.index.name is None and columns and _is_text(columns[0]):
        labels = None  # What is left of the row numbers after filtering.
    return Table(NAME, columns, range(1, len(frame) + 1), labels=labels, bare=is_bare)


def _is_text(column: Column) -> bool:
    return not isinstance(column.cells, np.ndarray) and not any(map(is_number, column.cells[:MARGIN]))


def _index_labels(index: Any) -> list[str] | None:
    if index.dtype.kind in "iu" and index.name is None and np.array_equal(index, np.arange(len(index))):
        return None
    return [" ".join(map(cell_text, key)) if isinstance(key, tuple) else cell_text(key) for key in index]


def _is_numeric(array: Array) -> bool:
    return array.dtype.kind in "biuf"


def _is_row(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def take_apart(data: Any, most_rows: int) -> Block:
    if is_frame(data):
        return Block(_body(data.to_numpy(), most_rows), _index_labels(data.index), _index_labels(data.columns))
    if isinstance(data, np.ndarray) and data.dtype.names and data.ndim == 1:
        return Block(_body(data.tolist(), most_rows), None, data.dtype.names)
    if hasattr(data, "iloc"):
        headings = None if data.name is None else [cell_text(data.name)]
        return Block(_body(data.to_numpy(), most_rows), _index_labels(data.index), headings)
    if not _is_row(data) or isinstance(data, set | frozenset):
        raise InputError(
            msg("Data must be a path, a list, a dict, an array or a data frame, not {type}.", type=type(data).__name__)
        )
    labels = [cell_text(key) for key in data] if isinstance(data, Mapping) else None
    if not hasattr(data, "__array__"):
        data = list(islice(data.values() if isinstance(data, Mapping) else data, most_rows + MARGIN + 1))
        if data and all(isinstance(row, Mapping) for row in data):
            keys = list(dict.fromkeys(key for row in data for key in row))
            body = _body([[row.get(key) for key in keys] for row in data], most_rows)
            return Block(body, labels, [cell_text(key) for key in keys])
    return Block(_body(data, most_rows), labels)


def _body(data: Any, most_rows: int) -> Array | list[list[str]]:
    if isinstance(data, np.ndarray) and hasattr(data, "mask"):
        data = np.where(data.mask, np.nan, np.asarray(data))
    try:
        array = np.asarray(data)
    except ValueError:
        array = np.empty(0, object)  # The rows differ in length.
    if array.ndim > 2:
        raise fault(NAME, msg("An array of data has one or two dimensions, not {count}.", count=array.ndim))
    if array.ndim == 2:
        check_extent(NAME, *array.shape)
    if _is_numeric(array) and (not isinstance(data, list) or _is_faithful(array, data)):
        return array
    check_items(NAME, len(data) - MARGIN, most_rows)
    return [[cell_text(value) for value in row] if _is_row(row) else [cell_text(row)] for row in data]


def _is_faithful(array: Array, data: list[Any]) -> bool:
    """Beside a float, NumPy rounds a long whole number and lengthens a short float."""
    if array.dtype != np.float64 or not array.size:
        return True
    types = set(map(type, chain.from_iterable(data) if array.ndim == 2 else data))
    return not types & {np.float16, np.float32} and not abs(array).max() >= 2**53


def block_grid(block: Block) -> Grid:
    """Rows of text as a file would hold them."""
    rows: list[Row] = []
    if block.headings:
        add_row(rows, 0, [""] * (block.labels is not None) + list(block.headings))
    for index, cells in enumerate(block.body):
        add_row(rows, index + 1, [block.labels[index], *cells] if block.labels else list(cells))
    return Grid(NAME, rows, header_line=0 if block.headings else None, has_labels=block.labels is not None)


def block_table(block: Block) -> Table:
    body = block.body
    if isinstance(body, np.ndarray):
        cells: list[Any] = list(body.T) if body.ndim == 2 else [body]
    else:
        for index, row in enumerate(body):
            if len(row) != len(body[0]):
                problem = msg(
                    "The number of values is {found} here and {needed} in the first row. "
                    "Complete the rows or, if they are a triangle of distances, pass them as distances=.",
                    found=len(row),
                    needed=len(body[0]),
                )
                raise fault(NAME, problem, index + 1)
        cells = list(zip(*body, strict=True))
    columns = [Column(i + 1, block.headings[i] if block.headings else None, column) for i, column in enumerate(cells)]
    return Table(NAME, columns, range(1, len(body) + 1), labels=block.labels, bare=block.headings is None)


def refuse_matrix_as_points(points: Dataset, table: Table, fewest: int) -> None:
    values = points.values
    count, width = values.shape
    is_headed = points.labels == points.variables and bool(table.columns[-1].heading)
    if count == width >= fewest and (
        is_headed or (not values.diagonal().any() and values.any() and is_symmetric(values))
    ):
        problem = msg(
            "These data look like a matrix of distances. If they are, pass them as distances=. "
            'If the rows are points, add input="points".'
        )
        raise InputError(problem, "input")


def read_numeric_matrix(block: Block, kind: Kind, given: Any, most_items: int) -> Dataset:
    """A square array, or SciPy's condensed vector."""
    body = block.body
    is_condensed = not isinstance(body, np.ndarray) or body.ndim == 1
    if is_condensed and block.labels:  # Values under names, such as pairs of items, come in no known order.
        raise fault(NAME, msg("--input says that this is a matrix, but it is neither a square nor a triangle."))
    count = (1 + math.isqrt(1 + 8 * len(body))) // 2 if is_condensed else len(body)
    if (
        np.shape(body)[: 2 - is_condensed] != ((count * (count - 1) // 2,) if is_condensed else (count, count))
        or count < 2
    ):
        problem = msg(
            "A matrix must be a square, a triangle or a condensed vector of n(n−1)/2 entries, for two items or more. "
            "These data have the shape {shape}.",
            shape=" × ".join(map(str, np.shape(body)[: 2 - is_condensed])),
        )
        raise fault(NAME, problem)
    check_items(NAME, count, most_items)
    own = None if is_condensed or says_none(given) else block.labels or block.headings
    if own and block.headings and list(own) != list(block.headings) and set(own) == set(block.headings):
        raise fault(NAME, msg("The columns are not in the same order as the rows. Put them in one order."))
    names = own if given is None or says_none(given) else listed_labels(given, count)
    labels = checked_labels(NAME, names, range(1, count + 1)) if names else numbered(count)
    mask = entry_mask(count, "upper" if is_condensed else "square", not is_condensed)

    def at_entry(row: int, column: int, problem: Message) -> InputError:
        return cell_fault(NAME, problem, int(row) + 1, labels[row] if names else "", labels[column])

    def at(index: int, problem: Message) -> InputError:
        return at_entry(*divmod(int(np.flatnonzero(mask)[index]), count), problem)

    entries = (
        checked_numbers(body, at) if isinstance(body, np.ndarray) else read_numbers([row[0] for row in body], "", at)[0]
    )
    matrix = full_matrix(entries, mask, kind) if is_condensed else np.ascontiguousarray(entries)
    return Dataset(kind, labels, checked_matrix(matrix, kind, labels, at_entry))
