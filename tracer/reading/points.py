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
from tracer.reading.words import IDENTIFIERS, MISSING, SEQUENCES, SERIALS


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
    if not is_settled:
        label_column = first if _is_label_column(first) else _later_names(table.columns)
        is_settled = label_column is first
    for cells in (first.cells, (label_column or first).cells, table.labels or ()):
        if not isinstance(cells, np.ndarray):
            refuse_named_totals(table, cells)

    others = [column for column in table.columns if column is not label_column]
    kept_first = first if says_none(given) else None
    variables = chosen or [column for column in others if _is_variable(column, table, kept_first, notes)]
    has_more = chosen or len(variables) > 1 or any(column.heading and not _is_filled(column) for column in others)
    if not is_settled and has_more and _is_ordinal(table, first, algorithm, bool(chosen)):
        label_column = label_column or first
        variables = [column for column in variables if column is not first]
    if not variables:
        raise fault(table.name, msg("No column of numbers is left to cluster. Name the variables with --columns."))
    if algorithm == "fisher" and not chosen and given is None and len(variables) > 1:
        _refuse_sequences(table, variables)
    if chosen and (unused := [c.name for c in others if c not in chosen and c is not label_column and _is_filled(c)]):
        notes.append(msg("These columns were not chosen, and were left out: {names}.", names=quote(", ".join(unused))))

    labels: Sequence[str] | None = table.labels
    names = tuple(column.heading or f"x{i}" for i, column in enumerate(variables, 1))
    is_transposed = options.get("transpose")
    if (
        given is not None
        and not says_none(given)
        and not (isinstance(given, str) and find_column(table.columns, given))
    ):
        labels = listed_labels(given, len(variables) if is_transposed else count, table.columns)
        if is_transposed:
            names, labels = tuple(labels), _texts(label_column) if label_column else table.labels
        elif label_column:
            notes.append(msg("The given labels replace those in column “{name}”.", name=quote(label_column.name)))
    elif label_column:
        labels = _texts(label_column)
        notes.append(msg("The labels are in column “{name}”.", name=quote(label_column.name)))
    elif says_none(given):
        labels = None

    values = _values(table, variables, labels, notes)
    if not table.bare and "input" not in options:
        refuse_sums(table, values, names if not chosen else ())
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


def _later_names(columns: list[Column]) -> Column | None:
    """A column of names further right, in a table that starts with a variable."""
    for column in columns:
        is_named = column.heading and column.heading in IDENTIFIERS and not isinstance(column.cells, np.ndarray)
        if (
            is_named
            and not any(map(is_value, column.cells[:MARGIN]))
            and len(set(column.cells) - {""}) == len(column.cells)
        ):
            return column
    return None


def _is_variable(column: Column, table: Table, kept: Column | None, notes: list[Message]) -> bool:
    """A column with any value in it is a variable, so that its other cells are refused and not passed over."""
    name = quote(column.name)
    if not _is_filled(column):
        if column.heading:
            notes.append(msg("Column “{name}” is empty, and was left out.", name=name))
        return False
    if column is not kept and _is_serial(column):
        notes.append(msg("Column “{name}” numbers the items, and was left out.", name=name))
        return False
    if isinstance(column.cells, np.ndarray) or table.bare or is_number(column.cells[0]):
        return True
    filled = set(column.cells) - {""}
    values = [cell for cell in filled if is_value(cell)]
    amounts = sum(cell not in MISSING for cell in values)
    if any(map(is_number, values)) or len(values) == len(filled) or 2 * amounts >= len(filled):
        return True
    notes.append(msg("Column “{name}” holds text, and was left out.", name=name))
    return False


def _is_serial(column: Column) -> bool:
    if not column.heading or column.heading not in IDENTIFIERS:
        return False
    cells = tuple(_texts(column))
    are_distinct = all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)
    return are_distinct and (column.heading in SERIALS or cells == numbered(len(cells)))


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
        raise _labels_or_variable(table, first)
    return is_doubtful


def _refuse_sequences(table: Table, variables: list[Column]) -> None:
    """Years or depths are doubtful as a variable in any column, not only the first."""
    for column in variables:
        if column.heading and column.heading in SEQUENCES and _is_ordinal(table, column, "fisher", True):
            raise _labels_or_variable(table, column)


def _labels_or_variable(table: Table, column: Column) -> InputError:
    problem = msg(
        "Column “{name}” could be the labels or a variable. For labels, give --labels {number}. "
        "For a variable, give --labels none, or name the variables with --columns.",
        name=quote(column.name),
        number=quote(column.name) if re.fullmatch(r"\w+", column.name) else column.number,
    )
    return fault(table.name, problem, option="labels")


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
