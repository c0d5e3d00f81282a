"""Finding the table among titles, notes and empty columns."""

import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile, zip_longest

from tracer.core.errors import quote
from tracer.core.messages import msg
from tracer.reading.cells import is_number, is_value
from tracer.reading.grid import MARGIN, Grid, Row, check_extent, fault
from tracer.reading.separators import SPACES
from tracer.reading.words import BLANKS, CAPTIONS, HEADINGS, PROSE, REMARKS, TOTALS, UNIT_HEADINGS, UNITS


def find_table(grid: Grid) -> Grid:
    """The grid with only the header, if any, and the rows of data. A row in doubt stays, to be refused later."""
    rows = grid.rows
    if not rows:
        raise fault(grid.name, msg("There are no data in it."))
    check_extent(grid.name, len(rows), max(len(row.cells) for row in rows))
    rows = _without_empty_columns(rows)
    finder = _Finder(grid, rows)
    start, end = finder.start(), finder.end()
    notes = [
        msg("Row {row} (“{text}”) is not part of the table, and was left out.", row=row.number, text=quote(row.text))
        for row in rows[:start] + rows[end:]
    ]
    rows = rows[start:end]
    if len(rows) > 2 and _is_lower_tier(rows[0], rows[1]):
        names = [lower or upper for upper, lower in zip_longest(rows[0].cells, rows[1].cells, fillvalue="")]
        rows[:2] = [Row(rows[0].number, names)]
    if len(rows) > 2 and is_wordy(rows[0]) and _is_units(rows[1]):
        notes.append(msg("Row {row} gives units, and was left out.", row=rows.pop(1).number))
    return replace(grid, rows=_without_empty_columns(rows), notes=grid.notes + notes)


def _is_lower_tier(upper: Row, lower: Row) -> bool:
    """Whether a row names the columns that a merged cell above it spans."""
    fills_gap = any(name and not above for above, name in zip_longest(upper.cells, lower.cells))
    return fills_gap and not lower.cells[0] and is_wordy(upper) and is_wordy(lower)


def _is_units(row: Row) -> bool:
    if len(row.cells) < 2 or not is_wordy(row):
        return False
    return row.cells[0] in UNIT_HEADINGS or (len(row.cells[0]) > 1 and all(cell in UNITS for cell in row.cells))


def is_wordy(row: Row) -> bool:
    """Whether a row holds nothing that stands for a number. Its first cell may be any label."""
    return not (is_number(row.cells[0]) or row.cells[0] in BLANKS - {""} or any(map(is_value, row.cells[1:])))


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    """Drop those on the left. Those further in may be a matrix's blank diagonal."""
    empty = 0
    while not any(row.cells[empty] for row in rows):
        empty += 1
    return [Row(row.number, row.cells[empty:]) for row in rows] if empty else rows


class _Finder:
    def __init__(self, grid: Grid, rows: list[Row]) -> None:
        self.grid = grid
        self.rows = rows
        near_ends = sorted({*range(len(rows))[:MARGIN], *range(len(rows))[-MARGIN:]})
        numeric = [index for index in near_ends if not is_wordy(rows[index])]
        if not numeric:
            raise fault(
                grid.name, msg("No numbers were found. Part the cells with commas, semicolons, tabs or spaces.")
            )
        # Under the first row of data, only a remark is a caption.
        unremarked = [i for i in numeric if not (rows[i].text in REMARKS and self._is_caption(rows[i]))] or numeric
        uncaptioned = list(dropwhile(lambda index: self._is_caption(rows[index]), unremarked))
        # Where most rows read like captions (“Task 1”, “Task 2”), those are the labels.
        self.data: list[int] = uncaptioned if 2 * len(uncaptioned) >= len(unremarked) else unremarked
        shapes = Counter(self._shape(rows[index]) for index in reversed(self.data))
        self.shape = shapes.most_common(1)[0][0]
        self.width = max(len(rows[index].cells) for index in self.data)
        self.labels = [rows[index].cells[0] for index in self.data]

    def _is_caption(self, row: Row) -> bool:
        """In delimited text, “Task 1,5,3” is data however it starts."""
        first = row.filled[0]
        if self.grid.separator == SPACES or len(row.filled) == 1:
            return row.text in CAPTIONS and (":" in row.text or sum(map(is_number, row.cells)) <= 1)
        return first in CAPTIONS and (":" in first or not all(map(is_number, row.filled[1:])))

    @staticmethod
    def _shape(row: Row) -> tuple[bool, ...]:
        return tuple(map(is_number, row.cells[:MARGIN]))

    def _gap_above(self, index: int) -> bool:
        return self.rows[index].number > self.rows[index - 1].number + 1

    def start(self) -> int:
        rows, first = self.rows, self.data[0]
        for index, row in enumerate(rows[:MARGIN]):
            if row.number == self.grid.header_line or (index > first and self._is_header_after_numbers(index)):
                return index
        if not rows[first].cells[0] and len(rows[first].cells) > 2 and all(self.labels[1:]) and self._gap_above(first):
            return first  # A header of numbers, set off from what is above.
        headers = [index for index in range(first) if self._may_be_header(rows[index])]
        if not headers:
            if self._is_prose_title(first):
                return self.data[1]
            return first - (first > 0 and not self._gap_above(first) and self._is_in_doubt(rows[first - 1]))
        start = headers.pop()
        if start and not self._gap_above(start) and rows[start - 1].cells[0] in HEADINGS:
            start -= len(rows[start - 1].filled) > 1 and _is_lower_tier(rows[start - 1], rows[start])
            headers = [index for index in headers if index < start]
        while headers and self._is_under_header(start, headers[-1]):
            start = headers.pop()
        return start

    def _is_in_doubt(self, row: Row) -> bool:
        """Whether words just above the numbers may be a header that is too short, or an item with no values."""
        if len(row.filled) > 1:
            return self._may_be_label(row) or (self.grid.separator == "," and row.text not in CAPTIONS)
        if not self.labels[0] or self.labels[0] in HEADINGS:  # The numbers under it are a header.
            return False
        return self._may_be_label(row) and (is_value(row.text) or not all(map(is_number, self.labels)))

    def _is_prose_title(self, index: int) -> bool:
        """Whether a row is a line such as “Heights of 3 trees”, in text parted by spaces."""
        cells = self.rows[index].cells
        if self.grid.separator != SPACES or len(self.data) < 2:
            return False
        if len(cells) == 2 != len(self.rows[self.data[1]].cells) and all(map(is_number, self.labels[1:])):
            return (
                cells[0][:2].isalpha() and len(cells[0]) > 2 and not is_value(cells[0])
            )  # “Group 2”, over bare numbers.
        if len(self.data) < 3 or is_value(cells[-1]) or not self.shape[-1]:
            return False
        return len(cells[0].split()) > max(len(label.split()) for label in self.labels[1:])

    def _may_be_header(self, row: Row) -> bool:
        if self.width == 1:
            return len(row.cells) == 1 or (self.grid.separator == SPACES and is_wordy(row))
        if len(row.filled) == 1 or row.cells[-1] in ("=", ":"):
            return not row.cells[0] and len(row.cells) == self.width == 2
        if self._is_caption(row) and row.cells[0] not in HEADINGS and len(row.cells) != self.width:
            return False
        if self.grid.separator == SPACES:
            is_title = row.text in PROSE and row.cells[0] not in HEADINGS
            return abs(len(row.cells) - self.width) <= 1 and is_wordy(row) and not is_title
        return len(row.cells) >= self.width - 1

    def _is_under_header(self, index: int, above: int) -> bool:
        """Whether a row of words is units or bad data under the real header, not a header under a title."""
        row, upper = self.rows[index], self.rows[above]
        if self._gap_above(above + 1) or self._is_caption(upper) or len(upper.filled) < self.width - 1:
            return False
        if upper.cells[0] in HEADINGS:
            return True
        return row.cells[0] not in HEADINGS and self.width > 1 and len(upper.cells) >= len(row.cells)

    def _is_header_after_numbers(self, index: int) -> bool:
        """Whether a row is the header, though lines such as “Year 2024” stand above it."""
        row = self.rows[index]
        above = [self.rows[i] for i in self.data if i < index]
        below = len(self.data) - len(above)
        if below < 2 or len(above) >= below or not is_wordy(row) or len(row.cells) < max(2, len(self.shape)):
            return False
        if any(is_wordy(other) and other.cells[0] == row.cells[0] for other in self.rows[:index]):
            return False
        alike = [other for other in above if self._shape(other) == self.shape]
        is_marked = row.cells[0] in HEADINGS or not row.cells[0]
        if not alike:
            return is_marked or len(row.cells) > max(len(other.cells) for other in above)
        is_detail = self._gap_above(index) or alike[0].cells[0] in HEADINGS or alike[0].cells[0] in REMARKS
        heads_matrix = not row.cells[0] and row.cells[1] in self.labels[len(above) :]
        return heads_matrix or (is_marked and len(alike) == 1 and is_detail)

    def _may_be_label(self, row: Row) -> bool:
        """Whether a lone piece of text is like the labels, and so may be a row that lacks its values."""
        if row.text in CAPTIONS or row.text in REMARKS or not row.cells[0]:
            return False
        longest = max(map(len, self.labels))
        most_words = max(len(label.split()) for label in self.labels)
        return len(row.text.split()) <= most_words + 1 and len(row.text) <= (longest + 2) * (
            2 if row.text.isascii() else 1
        )

    def end(self) -> int:
        rows, end = self.rows, self.data[-1] + 1
        # Prose with a number in it, under the table, passes for data in text parted by spaces.
        while end - 1 > self.data[0] and self._is_prose(end - 1):
            end -= 1
        while end < len(rows) and not self._is_note(end):
            end += 1
        return end

    def _is_prose(self, index: int) -> bool:
        row = self.rows[index]
        words = [word for cell in row.cells[:MARGIN] if not is_value(cell) for word in cell.split()]
        most_words = max(len(label.split()) for label in self.labels[:-1] or [""])
        is_set_off = self._gap_above(index) or ":" in row.text
        return is_set_off and self._shape(row) != self.shape and len(words) > most_words + 1 + self.shape.count(False)

    def _is_note(self, index: int) -> bool:
        row = self.rows[index]
        if row.filled[0] in TOTALS or (len(row.filled) == 1 and is_value(row.text)):
            return False
        if len(row.filled) > 1 and row.filled == self.labels:  # A triangle's names, repeated under it.
            return True
        if (
            self._is_caption(row)
            or self._is_prose(index)
            or (row.filled[0] in REMARKS and not row.filled[0][0].isdigit())
        ):
            return True
        if self.grid.separator != SPACES and len(row.filled) > 1:
            return self._gap_above(index) and not self._may_be_label(Row(0, row.cells[:1]))
        is_broken_data = (
            any(map(str.isdigit, row.text)) and row.text[-1] not in ".。" and len(row.text.split()) <= self.width + 1
        )
        most_words = self.width if self.grid.separator == SPACES and len(row.cells) == self.width else 2
        is_sentence = len(row.text.split()) > (3 if row.text in PROSE else most_words)
        is_sentence |= re.search("[\u4e00-\u9fff]{6}", row.text) is not None
        return (
            not is_broken_data
            and not self._may_be_label(row)
            and (self._gap_above(index) or is_sentence or not row.cells[0])
        )
