"""Which column holds the labels, and which hold the variables."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from tracer.core.dataset import Dataset
from tracer.core.errors import InputError, quote
from tracer.core.messages import Message, msg
from tracer.core.numbers import Array, exact_array, is_exact
from tracer.reading.cells import checked_numbers, is_number, is_value, read_numbers
from tracer.reading.grid import MARGIN, cell_fault, fault
from tracer.reading.naming import checked_labels, chosen_columns, find_column, listed_labels, numbered, says_none
from tracer.reading.table import Column, Table
from tracer.reading.totals import refuse_named_totals, refuse_sums
from tracer.reading.words import IDENTIFIERS


def read_points(table: Table, algorithm: str, options: Mapping[str, Any]) -> Dataset:
    notes = list(table.notes)
    given = options.get("labels")
    count = len(table.row_numbers)
    chosen = chosen_columns(table.columns, options["columns"]) if "columns" in options else None
    label_column = find_column(table.columns, given) if isinstance(given, str) and not says_none(given) else None
    first = next((column for column in table.columns if _is_filled(column)), None)
    if first is None:
        raise fault(table.name, msg("There are no data in it."))
    is_settled = label_column or says_none(given) or table.bare or table.labels is not None or first in (chosen or ())
    if not is_settled and _is_label_column(first):
        label_column, is_settled = first, True
    for column in {first, label_column or first}:
        if not isinstance(column.cells, np.ndarray):
            refuse_named_totals(table, column.cells)

    others = [column for column in table.columns if column is not label_column]
    kept_first = first if says_none(given) else None
    variables = chosen or [column for column in others if _is_variable(column, table, kept_first, notes)]
    if not variables:
        raise fault(table.name, msg("No column of numbers is left to cluster. Name the variables with --columns."))
    if not is_settled and (chosen or len(variables) > 1) and _is_ordinal(table, first, algorithm, bool(chosen)):
        label_column = first
        variables = [column for column in variables if column is not first]
    if chosen and (unused := [c.name for c in others if c not in chosen and c is not label_column and _is_filled(c)]):
        notes.append(msg("These columns were not chosen, and were left out: {names}.", names=quote(", ".join(unused))))

    labels: Sequence[str] | None = table.labels
    if (
        given is not None
        and not says_none(given)
        and not (isinstance(given, str) and find_column(table.columns, given))
    ):
        labels = listed_labels(given, count, table.columns)
        if label_column:
            notes.append(msg("The given labels replace those in column “{name}”.", name=quote(label_column.name)))
    elif label_column:
        labels = _texts(label_column)
        notes.append(msg("The labels are in column “{name}”.", name=quote(label_column.name)))
    elif says_none(given):
        labels = None

    values = _values(table, variables, labels, notes)
    names = tuple(column.heading or f"x{i}" for i, column in enumerate(variables, 1))
    if not table.bare and "input" not in options:
        refuse_sums(table, values, names if not chosen else ())
    is_transposed = options.get("transpose")
    items = numbered(count) if labels is None else checked_labels(table.name, labels, table.row_numbers)
    if is_transposed:
        notes.append(msg("The table was transposed, so its columns are the items."))
        items, names, values = _distinct(table, names), items, np.ascontiguousarray(values.T)
    return Dataset("points", items, values, names, notes=tuple(notes))


def _distinct(table: Table, names: tuple[str, ...]) -> tuple[str, ...]:
    seen = set()
    for name in names:
        if name in seen:
            raise fault(table.name, msg("Two columns are named “{name}”. Rename one.", name=quote(name)))
        seen.add(name)
    return names


def _is_filled(column: Column) -> bool:
    return isinstance(column.cells, np.ndarray) or any(column.cells)


def _texts(column: Column) -> Sequence[str]:
    if isinstance(column.cells, np.ndarray):
        return [str(value).removesuffix(".0") for value in column.cells.tolist()]
    return column.cells


def _is_label_column(first: Column) -> bool:
    if first.heading is not None and (not first.heading or first.heading in IDENTIFIERS):
        return True
    if isinstance(first.cells, np.ndarray):
        return False
    sample = [cell for cell in first.cells[:MARGIN] if cell]
    amounts = [cell for cell in sample if is_number(cell) or (is_value(cell) and re.search(r"[%$€£¥]|\d[.,]\d", cell))]
    return 2 * len(amounts) < len(sample)


def _is_variable(column: Column, table: Table, kept: Column | None, notes: list[Message]) -> bool:
    """A column with any value in it is a variable, so that its other cells are refused and not passed over."""
    name = quote(column.name)
    if not _is_filled(column):
        if column.heading:
            notes.append(msg("Column “{name}” is empty, and was left out.", name=name))
        return False
    if column is not kept and column.heading and column.heading in IDENTIFIERS and _are_serial(_texts(column)):
        notes.append(msg("Column “{name}” numbers the items, and was left out.", name=name))
        return False
    if isinstance(column.cells, np.ndarray) or table.bare or is_number(column.cells[0]):
        return True
    filled = set(column.cells) - {""}
    if any(map(is_number, filled)) or all(map(is_value, filled)):
        return True
    notes.append(msg("Column “{name}” holds text, and was left out.", name=name))
    return False


def _are_serial(cells: Sequence[str]) -> bool:
    """Whether cells are rising whole numbers."""
    return all(cell.isdecimal() and len(cell) < 20 for cell in cells) and sorted(set(cells), key=int) == list(cells)


def _is_ordinal(table: Table, first: Column, algorithm: str, is_unused: bool) -> bool:
    """Whether a first column of numbers is years, ages or the like. Refuses one that may as well be a variable."""
    if len(table.row_numbers) < 3:
        return False
    try:
        values = _values(table, [first], None, [])[:, 0]
    except InputError:
        return False
    steps = np.diff(values)
    rises = bool((steps > 0).all())
    if algorithm == "fisher" and (rises or (steps < 0).all()):
        is_even = len(set(np.diff(exact_array(values)))) == 1
        if (is_even and rises) or is_unused:
            return True
        is_doubtful = rises or is_even
    else:
        is_doubtful = values[0] in (0, 1) and bool((steps == 1).all())
    if is_doubtful and not is_unused:
        problem = msg(
            "Column “{name}” could be the labels or a variable. For labels, give --labels {number}. "
            "For a variable, give --labels none, or name the variables with --columns.",
            name=quote(first.name),
            number=quote(first.name) if re.fullmatch(r"\w+", first.name) else first.number,
        )
        raise fault(table.name, problem, option="labels")
    return is_doubtful


def _values(table: Table, columns: list[Column], labels: Sequence[str] | None, notes: list[Message]) -> Array:
    count = len(table.row_numbers)

    def fault_in(among: list[Column]) -> Any:
        def at(index: int, problem: Message) -> InputError:
            column, row = divmod(index, count)
            label = labels[row] if labels else ""
            return cell_fault(table.name, problem, table.row_numbers[row], label, among[column].name)

        return at

    # All text is read at once, since one number can settle what the commas in another mean.
    typed = [column for column in columns if not isinstance(column.cells, np.ndarray)]
    numbers, marks = read_numbers([cell for column in typed for cell in column.cells], table.separator, fault_in(typed))
    notes += marks
    read = iter(numbers.reshape(len(typed), count))
    arrays = [
        checked_numbers(c.cells, fault_in([c])) if isinstance(c.cells, np.ndarray) else next(read) for c in columns
    ]
    if any(map(is_exact, arrays)):
        arrays = [exact_array(array) for array in arrays]
    return np.column_stack(arrays)
