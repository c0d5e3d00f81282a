"""Reading a class list: a name a line, or a table as a course site exports it."""

import csv
import os
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tracer.core.errors import InputError, quote
from tracer.core.messages import msg
from tracer.reading.grid import fault
from tracer.reading.source import Source, load_source
from tracer.reading.words import Words

LONGEST_NAME = 120
_FULL_NAME = Words(r"(full |student |student's )?name|students?|imi[eę] i nazwisko|nazwisko i imi[eę]|(学生)?姓名|学生")
_GIVEN_NAME = Words(r"(first|given)[ _]?names?|forename|imi[eę]|imiona|名字?")
_FAMILY_NAME = Words(r"(last|family)[ _]?name|surname|nazwisko|姓氏?")
_IDENTIFIER = Words(r"(student )?(id|number|id number)|user ?name|e-?mail( address)?|(nr|numer) (albumu|indeksu)|学号")
_COUNTED = re.compile(r"(\d+)[.)、]?\s+(.+)|(\d+)[.)、](\D.*)")
_ROWS_ABOVE_HEADER = 5


def read_roster(roster: Any, most: int) -> tuple[list[str], tuple[Path, ...]]:
    """The names, from a path, a Source or a list of them, and the file that was read."""
    if isinstance(roster, str | os.PathLike):
        roster = load_source(roster)
    if isinstance(roster, Source):
        place, names, paths = roster.name, _names(_rows(roster, most), roster), (roster.path,) * bool(roster.path)
    elif isinstance(roster, Iterable) and not isinstance(roster, set | frozenset):
        place, names, paths = "roster", list(filter(None, map(_cleaned, roster))), ()
    else:
        raise InputError(msg("The roster must be a file or a list of names."), "roster")
    if not names:
        raise fault(place, msg("There are no names in it. Write one name a line."), option="roster")
    if len(names) > most:
        problem = msg("It has {count} names, and the limit is {limit}. Split the class.", count=len(names), limit=most)
        raise fault(place, problem, option="roster")
    for name in names:
        if len(name) > LONGEST_NAME:
            problem = msg("“{name}” is too long for a name. Write one name a line.", name=quote(name))
            raise fault(place, problem, option="roster")
    return names, tuple(path for path in paths if path)


def _rows(source: Source, most: int) -> list[list[str]]:
    if isinstance(source.content, bytes) and source.content.startswith(b"PK\x03\x04"):
        from tracer.reading.workbooks import read_workbook

        rows = [row.cells for row in read_workbook(source.name, source.content, "1", 10 * most).rows]
    else:
        rows = _split([line for line in source.text().split("\n") if line.strip()], source)
    return [cells for row in rows if any(cells := list(map(_cleaned, row)))]


def _split(lines: list[str], source: Source) -> list[list[str]]:
    """A comma parts columns only under a header or in a .csv file. Elsewhere “Smith, John” is one name."""
    try:
        tables = [list(csv.reader(lines, delimiter=mark, skipinitialspace=True)) for mark in "\t;,，"]
    except csv.Error:
        raise fault(source.name, msg("There are no names in it. Write one name a line."), option="roster") from None
    if any(len(table) < len(lines) for table in tables):
        return [[line] for line in lines]  # A stray quotation mark has swallowed the lines after it.
    for table in tables:
        if any(len(row) > 1 and _name_columns(row) for row in table[:_ROWS_ABOVE_HEADER]):
            return table
    unheaded = tables if source.name.lower().endswith(".csv") else tables[:1]
    return next((table for table in unheaded if any(len(row) > 1 for row in table)), tables[0])


def _names(rows: list[list[str]], source: Source) -> list[str]:
    for index, header in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        if (columns := _name_columns(header)) and (index == 0 or len(header) > 1):
            names = [" ".join(row[c] for c in columns if c < len(row) and row[c]) for row in rows[index + 1 :]]
            for name, row in zip(names, rows[index + 1 :], strict=True):
                if not name:
                    problem = msg("The row “{row}” has no name. Fill it in, or remove it.", row=quote(" ".join(row)))
                    raise fault(source.name, problem, option="roster")
            return names
    return _without_counting([" ".join(filter(None, row)) for row in rows])


def _name_columns(header: list[str]) -> list[int]:
    full, given, family, identifier = (
        [column for column, title in enumerate(header) if title.strip() in words][:1]
        for words in (_FULL_NAME, _GIVEN_NAME, _FAMILY_NAME, _IDENTIFIER)
    )
    return sorted((given or full) + family) if family else full or given or identifier


def _without_counting(names: list[str]) -> list[str]:
    """Numbers that count the lines are no part of the names: they change when a student is added."""
    matches = [_COUNTED.fullmatch(name) for name in names]
    if all(match and (match[1] or match[3]) == str(number) for number, match in enumerate(matches, 1)):
        return [match[2] or match[4] for match in matches if match]
    return names


def _cleaned(name: object) -> str:
    visible = "".join(c for c in str(name) if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", " ".join(visible.split()))
