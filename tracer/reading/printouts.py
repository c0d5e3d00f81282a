"""Text parted by spaces: typed by hand, pasted from a PDF, printed by R or written for PHYLIP."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from tracer.core.messages import msg
from tracer.reading.cells import is_number, is_value, rough_value
from tracer.reading.grid import MARGIN, Row, fault
from tracer.reading.separators import SPACES, split_line
from tracer.reading.words import BLANKS, CAPTIONS, IDENTIFIERS, OMISSIONS

_THOUSANDS_SPACE = re.compile("(?<=[0-9])[\u00a0\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_WIDE_GAP = re.compile(r"\s{2,}")
_LONGEST_LABEL = 80


def printed_rows(name: str, lines: list[tuple[int, str]]) -> list[Row]:
    """Rows from numbered lines that are not empty."""
    typed = dict(lines)
    for number, line in lines[-MARGIN:]:
        if line in OMISSIONS:
            raise fault(name, msg("R has left out part of this table. Save all of it with write.csv."), number)
    split = _aligned_split([line for _, line in lines[:MARGIN]])
    rows = [Row(number, cells) for number, line in lines if any(cells := split(line))]
    vector = [row for row in rows if not row.text.startswith(">")] if rows and rows[0].cells[0] in (">", "[1]") else []
    if vector and all(re.fullmatch(r"\[[0-9]+\]", row.cells[0]) for row in vector):
        return [Row(vector[0].number, [cell for row in vector for cell in row.cells[1:]] or ["[1]"])]  # A vector in R.
    rows = _from_tibble(rows)
    _join_sentences(rows)
    for row in rows[:3]:
        _join_numbered_names(row)
    for row in rows[: len(rows) if any("[1,]" in row.cells for row in rows[:MARGIN]) else 0]:
        row.cells[:] = [re.sub(r"^\[,?([0-9]+),?\]$", r"\1", cell) for cell in row.cells]  # A matrix in R.
    rows = _from_phylip(name, rows)
    _join_labels(rows)
    rows = _unwrapped(rows, typed)
    _spell_header_like_labels(rows)
    _align_header(rows, typed)
    return rows


def _words(line: str) -> list[str]:
    """Among ordinary spaces, one that does not break parts thousands."""
    is_mixed = not line.isascii() and " " in line.strip()
    return split_line(_THOUSANDS_SPACE.sub("", line) if is_mixed else line, SPACES)


def _aligned_split(sample: list[str]) -> Callable[[str], list[str]]:
    """How to split a line. Where columns line up, a cell may hold a space: “Datsun 710”, “1 300”."""
    numbered = [line for line in sample if is_number(line.rsplit(maxsplit=1)[-1]) and line not in CAPTIONS]
    data = [line for line in numbered if not line[0].isspace()]
    if len(data) < 2 or any('"' in line or "\t" in line for line in data):
        return _words
    header = sample[sample.index(data[0]) - 1]
    table = [_WIDE_GAP.split(line.strip()) for line in (header, *data)]
    is_ragged = len({len(line.split(maxsplit=MARGIN)) for line in data}) > 1
    has_names = header not in numbered and not header[0].isspace() and len(table[0]) > 2
    if is_ragged and has_names and all(len(row) == len(table[0]) and all(map(is_number, row[1:])) for row in table[1:]):
        return lambda line: _WIDE_GAP.split(line.strip())
    # R pads its lines to one length, and its labels to one width, which the header leaves blank.
    length = len(data[0])
    if any(len(line) != length or is_value(line.split(maxsplit=1)[0]) for line in data):
        return _words
    for end in range(1, min(length, _indent(header), _LONGEST_LABEL)):
        if all(line[end] == " " and all(map(is_value, line[end:].split()[:MARGIN])) for line in data):
            return partial(_after_label, end=end, length=length)
    return _words


def _after_label(line: str, end: int, length: int) -> list[str]:
    is_row = len(line) == length and line[end] == " " != line[0] and is_number(line.split()[-1])
    return [line[:end].strip(), *_words(line[end:])] if is_row else _words(line)


def _join_sentences(rows: list[Row]) -> None:
    """Make one cell of a title or a note with a number in it, such as “Table 2. Distances between 4 towns”."""
    ends = {*range(len(rows))[:3], *range(len(rows))[-3:]}
    mixed = [i for i in ends if any(is_number(a) and not _is_entry(b) for a, b in pairwise(rows[i].cells[:MARGIN]))]
    plain_rows = [i for i in ends if i not in mixed and is_number(rows[i].cells[-1])]
    starts = Counter(rows[i].cells[0] for i in ends)
    for index in mixed if plain_rows else ():
        row = rows[index]
        inner = min(plain_rows) if index < min(plain_rows) else max(plain_rows)
        is_set_off = abs(row.number - rows[inner].number) > abs(index - inner)
        is_long = sum(not _is_entry(cell) for cell in row.cells[:MARGIN]) > 3
        is_outside = not min(plain_rows) < index < max(plain_rows) or row.text in CAPTIONS
        if is_outside and starts[row.cells[0]] == 1 and (row.text in CAPTIONS or (is_set_off and is_long)):
            row.cells[:] = [" ".join(row.cells)]


def _is_entry(cell: str) -> bool:
    return is_value(cell) or cell in BLANKS


def _from_tibble(rows: list[Row]) -> list[Row]:
    """Drop a tibble's row of types and its row numbers."""
    for index, row in enumerate(rows[:5]):
        if index and all(re.fullmatch("<[a-z]+>", cell) for cell in row.cells):
            body = [line for line in rows[index + 1 :] if line.cells[0] != ">"]
            if all(line.cells[0] == str(i) and line.cells[1:] for i, line in enumerate(body, 1)):
                return rows[:index] + [Row(line.number, line.cells[1:]) for line in body]
    return rows


def _join_numbered_names(row: Row) -> None:
    """Make one cell of each name in “Item Variable 1 Variable 2”, and of “Sample No.”."""
    if len(row.cells) < MARGIN and re.fullmatch(r"(\D+ )?(\D+) 1 \2 2( \2 \d+)*", row.text):
        row.cells[:] = re.findall(r"\S+(?: \d+\b)?", row.text)
    elif len(row.cells) > 2 and row.cells[1].lower() in ("no.", "no", "nr") and row.cells[0] in IDENTIFIERS:
        row.cells[:2] = [" ".join(row.cells[:2])]


def _from_phylip(name: str, rows: list[Row]) -> list[Row]:
    """Drop the count of items from the first line, and join the lines of a row that runs on."""
    if len(rows) < 3 or not re.fullmatch("[0-9]{1,6}", rows[0].text):
        return rows
    count = int(rows[0].text)
    if is_value(rows[1].cells[0]) and is_value(rows[2].cells[0]):
        widths = [len(row.cells) for row in rows[1:]]
        is_unlabelled = count > 2 and rough_value(rows[1].cells[0]) == 0 and max(widths) == count
        return rows[1:] if len(widths) == count and (is_unlabelled or set(widths) == {count + 1}) else rows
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
        if any(map(is_number, header.cells)) and not any(re.search(r"\D [0-9]", label) for label in labels):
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
