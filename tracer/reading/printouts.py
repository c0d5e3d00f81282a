"""Text parted by spaces: typed by hand, pasted from a PDF, printed by R or written for PHYLIP."""

import re
from collections import Counter
from itertools import pairwise

from tracer.core.messages import msg
from tracer.reading.cells import is_number, is_value
from tracer.reading.grid import MARGIN, Row, fault
from tracer.reading.separators import SPACES, split_line
from tracer.reading.words import BLANKS, CAPTIONS


def printed_rows(name: str, lines: list[tuple[int, str]]) -> list[Row]:
    """Rows from numbered lines that are not empty."""
    typed = dict(lines)
    rows = [Row(number, cells) for number, line in lines if any(cells := split_line(line, SPACES))]
    if rows and all(re.fullmatch(r"\[[0-9]+\]", row.cells[0]) for row in rows):
        return [Row(rows[0].number, [cell for row in rows for cell in row.cells[1:]] or ["[1]"])]  # A vector in R.
    for row in rows[: len(rows) if any("[1,]" in row.cells for row in rows[:MARGIN]) else 0]:
        row.cells[:] = [re.sub(r"^\[,?([0-9]+),?\]$", r"\1", cell) for cell in row.cells]  # A matrix in R.
    rows = _from_phylip(name, rows)
    _join_labels(rows)
    rows = _unwrapped(rows, typed)
    _spell_header_like_labels(rows)
    _align_header(rows, typed)
    return rows


def _from_phylip(name: str, rows: list[Row]) -> list[Row]:
    """Drop the count of items from the first line, and join the lines of a row that runs on."""
    if len(rows) < 3 or not re.fullmatch("[0-9]{1,6}", rows[0].text):
        return rows
    count = int(rows[0].text)
    if is_value(rows[1].cells[0]) and is_value(rows[2].cells[0]):
        return rows[1:] if [len(row.cells) for row in rows[1:]] == [count + 1] * min(count, len(rows)) else rows
    joined: list[Row] = []
    for row in rows[1:]:
        if joined and is_number(row.cells[0]):
            joined[-1].cells.extend(row.cells)
        else:
            # A name has ten characters, and the first distance may follow with no space.
            full_name = re.fullmatch(r"(.{9}\D)([0-9]\.[0-9]+)", row.cells[0])
            cells = [*full_name.groups(), *row.cells[1:]] if full_name else list(row.cells)
            joined.append(Row(row.number, cells if any(map(is_value, cells[1:])) else [" ".join(cells)]))
    if len(joined) != count and not is_number(rows[1].cells[0]) and not is_number(rows[2].cells[0]):
        problem = msg(
            "The first line announces {count} items, but the number of rows is {rows}.", count=count, rows=len(joined)
        )
        raise fault(name, problem, rows[0].number)
    return joined if len(joined) == count else rows


def _words_before_values(cells: list[str]) -> int:
    return next((i for i, cell in enumerate(cells) if cell in BLANKS or (is_value(cell) if i else is_number(cell))), 0)


def _has_entries(row: Row) -> bool:
    return any(is_number(cell) or cell in BLANKS for cell in row.cells[1:])


def _join_labels(rows: list[Row]) -> None:
    """Make one cell of “New York” or “Sample 1”, unless a header has a name for each word."""
    data = [(row, count) for row in rows if (count := _words_before_values(row.cells)) and _has_entries(row)]
    if not data:
        return
    last = data[-1][0].cells
    has_name_for_each = any(len(row.cells) == len(last) and not any(map(is_value, row.cells)) for row in rows[:MARGIN])
    if has_name_for_each and len({len(row.cells) for row, _ in data if row.text not in CAPTIONS}) == 1:
        return
    repeats = Counter(tuple(row.cells[:count]) for row, count in data)
    all_repeat = sum(times == 1 for times in repeats.values()) * 3 <= len(data) - 1
    for row, count in data:
        is_numbered = all_repeat and repeats[tuple(row.cells[:count])] > 1 and row.cells[count].isdigit()
        row.cells[: count + is_numbered] = [" ".join(row.cells[: count + is_numbered])]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _unwrapped(rows: list[Row], typed: dict[int, str]) -> list[Row]:
    """R prints a wide table in blocks, each with an indented header and all the row names."""
    starts = [index for index, row in enumerate(rows) if _indent(typed[row.number])]
    if len(starts) < 2 or (size := starts[1] - starts[0]) < 3 or starts != list(range(starts[0], len(rows), size)):
        return rows
    first, *later = (rows[start : start + size] for start in starts)
    labels = [row.text for row in first[1:]]
    for block in later:
        names = [row.cells[0] if any(map(is_number, row.cells[1:])) else row.text for row in block[1:]]
        if len(names) != len(labels) or not all(map(str.startswith, labels, names)):
            return rows
    for block in later:
        first[0].cells.extend(block[0].cells)
        for row, rest in zip(first[1:], block[1:], strict=True):
            row.cells.extend(rest.cells[1:] if rest.text != row.cells[0] else [])
    return rows[: starts[1]]


def _spell_header_like_labels(rows: list[Row]) -> None:
    """A matrix's header repeats its labels, which show where “New York Rome” is parted."""
    for index, header in enumerate(rows[:3]):
        below = rows[index + 1 : index + 1 + min(len(header.cells), MARGIN)]
        labels = [row.cells[0] if _has_entries(row) else row.text for row in below]
        text = " " + " ".join(header.cells)
        if any(map(is_number, header.cells)):
            continue
        for count in range(len(labels), max(len(labels) // 3 - 1, 0), -1):
            if text.endswith(ending := " " + " ".join(labels[:count])):
                header.cells[:] = [text.removesuffix(ending).strip(), *labels[:count]]
                for row, label in zip(below[:count], labels, strict=False):
                    row.cells[:] = row.cells if _has_entries(row) else [label]
                return


def _align_header(rows: list[Row], typed: dict[int, str]) -> None:
    """Keep names such as “mass (kg)” whole, and give an indented header its empty first cell."""
    width = max((len(row.cells) for row in rows if is_number(row.cells[-1])), default=0)
    for row, below in pairwise(rows[:MARGIN]):
        if not row.cells[0]:
            return
        line, next_line = typed[row.number], typed[below.number]
        if len(row.cells) >= width and not any(map(is_number, row.cells)):
            for gap in (r"\s{2,}|\t", r"\s+(?![\s(\[])"):
                if len(names := re.split(gap, line.strip())) == width < len(row.cells):
                    row.cells[:] = names
        stands_past_labels = _indent(line) > _indent(next_line) + len(below.cells[0])
        if len(row.cells) < width and stands_past_labels and row.text not in CAPTIONS:
            if len(row.cells) == width - 1:
                row.cells.insert(0, "")
            return
