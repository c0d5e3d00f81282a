"""Telling what parts the cells of a text, above all whether its commas are decimal."""

import csv
import re
from collections.abc import Sequence

from tracer.core.errors import quote
from tracer.core.messages import Message, msg
from tracer.reading.cells import is_number, is_value, plain
from tracer.reading.grid import fault
from tracer.reading.words import CAPTIONS

SPACES = " "
COMMA_AND_SPACE = ", "

_TOKEN = re.compile(r'"([^"]*)"(?!\S)|(\S+)')
_RUN_TOGETHER = re.compile(r"[-+0-9.eE/ \t]*[,; \t][-+0-9.,;eE/ \t]*")
_PAIR = re.compile(r"[+-]?[0-9]+(,[0-9]+)?")
_SAMPLED_CHARACTERS = 400


def split_line(line: str, separator: str) -> list[str]:
    if separator == SPACES:
        return [quoted or bare for quoted, bare in _TOKEN.findall(line)] if '"' in line else line.split()
    if separator == "|":
        inner = line.strip().removeprefix("|")
        return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", inner)]
    if separator == COMMA_AND_SPACE or '"' not in line:
        return [cell.strip() for cell in line.split(separator)]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


def choose_separator(name: str, sample: Sequence[str], one_variable_is_usual: bool) -> str:
    """The separator that makes the most lines into clean rows of numbers."""
    lines = [plain(line[:_SAMPLED_CHARACTERS]) for line in sample]
    if len(lines) > 2 and lines[0].strip().isdigit() and re.match(r"[^\W\d][^,;]*$", lines[1]):
        return SPACES  # PHYLIP, whose first line counts the items.
    with_digits = [line for line in lines if re.search("[0-9]", line)]
    data = [line for line in with_digits if line not in CAPTIONS] or with_digits
    with_commas = [line for line in data if "," in line]
    by_commas = _clean_rows(with_commas, ",")
    for separator in "\t;|":
        clean = _clean_rows([line for line in data if separator in line], separator)
        if clean and (2 * clean >= len(data) or clean > max(by_commas, _clean_rows(data, SPACES))):
            return separator
    by_spaces = _clean_rows(with_commas, SPACES)
    if not by_commas and not by_spaces:
        if 2 * _clean_rows(data, SPACES) > len(data):
            return SPACES
        return next((mark for mark in "\t;," if 2 * sum(mark in line for line in lines) > len(lines)), SPACES)
    first = next(line for line in with_commas if _clean_rows([line], ",") or _clean_rows([line], SPACES))
    above = lines[lines.index(first) - 1] if lines.index(first) else ""
    header = split_line(above, ",") if not _clean_rows([above], ",") else []
    if len(header) > 1 and len(header) == len(split_line(first, ",")) and above not in CAPTIONS and by_commas:
        fits_by_spaced = all(line.count(COMMA_AND_SPACE) == len(header) - 1 for line in with_commas)
        return COMMA_AND_SPACE if fits_by_spaced and '"' not in "".join(lines) else ","
    if by_commas == by_spaces:
        return _comma_or_spaces(name, data, "" if is_number(above) else above, one_variable_is_usual)
    if by_commas < by_spaces or 2 * len(with_commas) < _clean_rows(data, SPACES) - 1:
        return SPACES
    _refuse_values_in_labels(name, with_commas)
    return _comma_or_comma_and_space(name, with_commas, len(header))


def _refuse_values_in_labels(name: str, lines: list[str]) -> None:
    """“A 5, 3” over “B 1, 2” is not like “Plot 1, 3” over “Plot 2, 2”."""
    starts = [line.partition(",")[0].strip().rpartition(" ") for line in lines]
    words = {word for word, _, number in starts if word and is_number(number)}
    if len(words) == len(lines):
        problem = msg(
            "“{text}” could be a label, or a label and a value. Put a comma after each label, or add a header.",
            text=quote("".join(starts[0])),
        )
        raise fault(name, problem)


def _clean_rows(lines: Sequence[str], separator: str) -> int:
    def is_clean(line: str) -> bool:
        cells = split_line(line, separator)[: -1 if len(line) > _SAMPLED_CHARACTERS - 5 else None]
        others = [cell for cell in cells if not is_number(cell)]
        is_split_amiss = any(_RUN_TOGETHER.fullmatch(cell) or cell.endswith((",", ";")) for cell in others)
        return len(others) < len(cells) and not is_split_amiss

    return sum(map(is_clean, lines))


def _comma_or_spaces(name: str, data: list[str], above: str, one_variable_is_usual: bool) -> str:
    """Lines such as “A 1,5” or “1,5”, which read cleanly both ways."""
    with_commas = [line for line in data if "," in line]
    if any('"' in line for line in with_commas):
        return ","
    if any(SPACES in line for line in with_commas):
        first_words = [line.split()[0] for line in with_commas]
        numbered_labels = len(set(first_words)) < len(first_words) and not is_value(first_words[0])
        return "," if numbered_labels else SPACES
    pairs = [line for line in data if _PAIR.fullmatch(line)]
    if len(with_commas) < len(pairs):
        # “2” over “4,6” is also a triangle, but that needs a row of three to be told from decimals.
        return SPACES if len(pairs) > 2 else ","
    if len(pairs) < 2 or not all(map(_PAIR.fullmatch, with_commas)):
        return ","
    heads_one_column = above and above not in CAPTIONS and not re.search(r"[:,]|\.$| [0-9]", above)
    if heads_one_column or any(re.search(",0[0-9]", line) for line in pairs):
        return SPACES
    if one_variable_is_usual:
        problem = msg(
            "“{line}” could be one number or two. Add a header: “x” for one column, or “x,y” for two.",
            line=quote(pairs[0]),
        )
        raise fault(name, problem)
    return ","


def _comma_or_comma_and_space(name: str, lines: list[str], header_width: int) -> str:
    """In “1,5, 2,5” only the commas before a space part the cells."""
    mixed = [line for line in lines if COMMA_AND_SPACE in line and re.search("[0-9],[0-9]", line) and '"' not in line]
    if not mixed or _clean_rows(lines, COMMA_AND_SPACE) < _clean_rows(lines, ","):
        return ","
    if len(lines) > 1 and 2 * len(mixed) < len(lines) and len({line.count(",") for line in lines}) == 1:
        return ","
    cells = split_line(mixed[0], COMMA_AND_SPACE)
    if len(cells) == header_width or sum("," in cell for cell in cells) > 1:
        return COMMA_AND_SPACE
    raise fault(name, mixed_commas(mixed[0]))


def mixed_commas(line: str) -> Message:
    return msg("In “{line}”, some commas may be decimal marks. Part the values with semicolons.", line=quote(line))
