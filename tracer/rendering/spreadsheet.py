"""Tables as a workbook or as CSV, in which text stays text and numbers are numbers."""

import csv
import io
from collections.abc import Sequence

from tracer.document import formulas as f
from tracer.document.inline import Link
from tracer.document.nodes import Cell, Table
from tracer.document.numerals import NumberStyle, numeral
from tracer.rendering.characters import typeset_width
from tracer.rendering.language import Language
from tracer.rendering.plain import PlainInline

_OPENS_A_FORMULA = tuple("=+-@＝＋－＠")
_WIDEST_COLUMN = 70


def workbook(tables: Sequence[Table], language: Language, style: NumberStyle) -> bytes:
    """A sheet for each table, named by its caption."""
    import xlsxwriter

    words, buffer = PlainInline(language, style), io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bottom": 1, "valign": "top"})
        body = book.add_format({"text_wrap": True, "valign": "top"})
        link = book.add_format({"underline": 1, "font_color": "blue", "valign": "top"})
        for table in tables:
            sheet = book.add_worksheet(words(table.caption)[:31])
            widths = [0.0] * len(table.header)
            for r, row in enumerate((table.header, *table.rows)):
                for c, cell in enumerate(row):
                    text = words(cell.content)
                    widths[c] = max(widths[c], typeset_width(text[: 2 * _WIDEST_COLUMN]))
                    if (number := _number(cell, style)) is not None:
                        sheet.write_number(r, c, number, body)
                    elif isinstance(cell.content, Link):
                        sheet.write_url(r, c, f"external:{cell.content.target}", link, text)
                    elif text:
                        sheet.write_string(r, c, text, body if r else heading)
            for c, width in enumerate(widths):
                sheet.set_column(c, c, min(width, _WIDEST_COLUMN) + 4)
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(table.rows), len(widths) - 1)
    return buffer.getvalue()


def csv_file(table: Table, language: Language, style: NumberStyle) -> bytes:
    """As Excel opens it in this language: with a byte-order mark, and with semicolons where commas are decimal.

    CSV cannot mark a cell as text, so one that could be run as a formula gets an apostrophe before it.
    """
    words, text = PlainInline(language, style), io.StringIO()

    def written(cell: Cell) -> str:
        shown = cell.content.target if isinstance(cell.content, Link) else words(cell.content)
        return f"'{shown}" if shown.lstrip().startswith(_OPENS_A_FORMULA) else shown

    writer = csv.writer(text, delimiter=";" if language.decimal_mark == "," else ",")
    writer.writerows([written(cell) for cell in row] for row in (table.header, *table.rows))
    return text.getvalue().encode("utf-8-sig")


def _number(cell: Cell, style: NumberStyle) -> float | None:
    if isinstance(cell.content, f.Num):
        return float(numeral(cell.content, style).value)
    return cell.content if isinstance(cell.content, int) else None
