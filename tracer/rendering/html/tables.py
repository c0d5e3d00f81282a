"""Table cells as markup. A walkthrough has thousands, too many to pass through a template one by one."""

import re
from html import escape, unescape
from typing import NamedTuple

from markupsafe import Markup

from tracer.core.messages import Message, msg
from tracer.document.formulas import Num
from tracer.document.nodes import Cell, Document, Role, Table, Working, walk
from tracer.rendering.characters import typeset_width
from tracer.rendering.html.mathml import HtmlInline
from tracer.rendering.html.prose import width_of_slots
from tracer.rendering.marks import MEANINGS, Legend
from tracer.rendering.plain import PlainInline
from tracer.rendering.table_layout import Column, grid, split

_WORDS: dict[Role, Message] = {"muted": msg("not used"), "blank": msg("to fill in"), **MEANINGS}
# These have a key under the first table that uses them. The others explain themselves.
_KEYED_ROLES = ("minimum", "tied", "source", "new", "moved")
_QUIET_ROLES = ("source", "new", "muted", "blank")

# How many digits fit across a sheet of paper in each size of type, as tables.css sets them.
_PRINT_SIZES = {"narrow": 58, "wide": 98, "small": 120, "tiny": 146}
_PADDING, _WIDEST_HEADER, _WIDEST_ROW_HEADER, _WIDEST_TEXT, _BLANK_WIDTH = 2.2, 12, 20, 16, 9
_TAG = re.compile(r"<[^>]*>")
_LINKS = re.compile(r' data-(?:key|from)="[0-9a-f ]*"')


class Grid(NamedTuple):
    """The cells of a header row, and whole rows."""

    header: Markup
    rows: Markup


class SetTable(NamedTuple):
    """`on_paper` stands in for a table that is too wide to print. `key` explains marks not met before."""

    grid: Grid
    size: str
    on_paper: list[Grid]
    key: dict[Role, Message]


class Tables:
    def __init__(self, document: Document, printer: HtmlInline, linked: bool, bare: bool) -> None:
        self._printer, self._linked, self._bare = printer, linked, bare
        self._plain = PlainInline(printer.language, printer.style)
        self._keys = _keys_in_use(document) if linked else {}
        self._numbers: dict[tuple[int, str], tuple[str, float]] = {}
        self._words = {role: printer(words) for role, words in _WORDS.items()}
        self.legend = Legend(() if bare else _KEYED_ROLES)

    def sources(self, keys: tuple[str, ...]) -> str:
        """The attribute that points at these cells, by their short names."""
        return f' data-from="{" ".join(self._keys[key] for key in keys)}"' if keys and self._linked else ""

    def set(self, table: Table, for_paper: bool) -> SetTable:
        cells = grid(table)
        # With nothing chosen to merge, shading only draws the eye.
        merging = any("minimum" in cell.roles for row in cells for cell in row)
        self._words["source"] = self._printer(MEANINGS["source"] if merging else msg("marked"))
        widths = [0.0] * len(cells[0])
        rows = [self._row(table, row, widths, heading=not index) for index, row in enumerate(cells)]
        if not table.header:
            rows[0] = []
        size = next((name for name, room in _PRINT_SIZES.items() if sum(widths) <= room), None)
        on_paper = _split(table, rows, widths) if size is None and for_paper else []
        return SetTable(_grid(rows), "small" if size is None else size, on_paper, self.legend.news(table))

    def _row(self, table: Table, cells: tuple[Cell, ...], widths: list[float], heading: bool) -> list[str]:
        row = []
        for column, cell in enumerate(cells):
            markup, width = self._content(cell)
            is_text, names_row = column in table.text_columns, column < table.row_headers
            tag, attributes = "td", ""
            classes: list[str] = [*cell.roles, "text"] if is_text else [*cell.roles]
            if (heading or names_row) and markup.strip():
                tag, attributes = "th", ' scope="col"' if heading else ' scope="row"'
                if "<math" in markup:
                    # A screen reader repeats a header for each cell, and needs it as text for that.
                    markup = f'<span role="math" aria-label="{escape(self._plain(cell.content))}">{markup}</span>'
                elif width > (widest := _WIDEST_HEADER if heading else _WIDEST_ROW_HEADER):
                    width = widest
                    classes.append("long")
            elif is_text:
                width = min(width, _WIDEST_TEXT)
            if cell.roles:
                markup = self._marked(markup, cell.roles)
                width = max(width * 1.1, _BLANK_WIDTH * ("blank" in cell.roles))
            if cell.computed and self._linked:
                classes.append("computed")
            if classes:
                attributes += f' class="{" ".join(classes)}"'
            if cell.key in self._keys:
                attributes += f' data-key="{self._keys[cell.key]}"'
            if cell.sources:
                attributes += self.sources(cell.sources)
            widths[column] = max(widths[column], width + _PADDING)
            row.append(f"<{tag}{attributes}>{markup}</{tag}>")
        return row

    def _content(self, cell: Cell) -> tuple[str, float]:
        content = cell.content
        if not isinstance(content, Num):
            return _measured(self._printer(content)) if content != "" else ("", 0)
        # Successive matrices share their numbers, and a Fraction is slow to hash.
        key = (id(content.value), content.kind)
        if key not in self._numbers:
            self._numbers[key] = _measured(self._printer(content))
        return self._numbers[key]

    def _marked(self, markup: str, roles: tuple[Role, ...]) -> str:
        if self._bare:
            words = "".join(f" <small>({self._words[role]})</small>" for role in roles if role not in _QUIET_ROLES)
            return f"<strong>{markup}</strong>{words}" if words or "new" in roles else markup
        if not markup and "blank" not in roles:
            return markup
        if "minimum" in roles or "tied" in roles:
            markup = f'<span class="ring">{markup}</span>'
        return markup + "".join(f'<span class="spoken"> ({self._words[role]})</span>' for role in roles)


def _measured(markup: str) -> tuple[str, float]:
    if "<" not in markup and "&" not in markup:
        return markup, typeset_width(markup)
    return markup, typeset_width(unescape(_TAG.sub("", markup))) + width_of_slots(markup)


def _keys_in_use(document: Document) -> dict[str | None, str]:
    """Short names for the keys of cells that are computed, or that something is computed from."""
    keys: dict[str | None, None] = {}
    for block in walk(document.blocks):
        if isinstance(block, Working):
            keys.update(dict.fromkeys(block.sources))
        elif isinstance(block, Table):
            for cell in (cell for row in (block.header, *block.rows) for cell in row if cell.sources or cell.computed):
                keys.update(dict.fromkeys((*cell.sources, cell.key) if cell.computed else cell.sources))
    keys.pop(None, None)
    return {key: f"{number:x}" for number, key in enumerate(keys)}


def _grid(rows: list[list[str]]) -> Grid:
    return Grid(Markup("".join(rows[0])), Markup("".join(f"<tr>{''.join(row)}</tr>\n" for row in rows[1:])))


def _split(table: Table, rows: list[list[str]], widths: list[float]) -> list[Grid]:
    parts = split(table, [Column(width, width) for width in widths], _PRINT_SIZES["small"], gap=0)
    grids = (_grid([[rows[i][j] for j in part.columns if rows[i]] for i in (0, *part.rows)]) for part in parts)
    return [Grid(*(Markup(_LINKS.sub("", markup)) for markup in each)) for each in grids] if len(parts) > 1 else []
