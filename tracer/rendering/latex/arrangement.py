"""Which blocks stand side by side on a page, and which must not be parted by its end."""

import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tracer.document.nodes import Block, Bullets, Figure, Paragraph, Table, Working
from tracer.rendering.latex.inline import LatexInline
from tracer.rendering.latex.tables import is_small
from tracer.rendering.tex_math import tex_width

# Widths are in digits.
_HALF_LINE = 38
_WIDEST_PIECE_BESIDE_FIGURE = 24
_MOST_LINES_BESIDE_FIGURE = 11
_MOST_LEAVES_AT_HALF_WIDTH = 8
_SHORTEST_RUN_IN_COLUMNS = 4


class Row(NamedTuple):
    """One block; or several, which the command `pair` sets with the last on the right.

    A row that `leads_on` stays on the page of the next.
    """

    blocks: Sequence[Block]
    pair: str = ""
    leads_on: bool = False


def arranged(blocks: Sequence[Block], printer: LatexInline, layout: str) -> list[Row]:
    slides = layout == "slides"
    if slides and len(blocks) > 1 and isinstance(blocks[-1], Figure):
        lines = sum(_lines_beside_figure(block, printer) for block in blocks[:-1])
        if lines <= _MOST_LINES_BESIDE_FIGURE:
            return [Row(blocks, "trTextBeside")]
    # A fragment's line may be too narrow for two.
    rows = [Row([block]) for block in blocks] if layout == "fragment" else _paired(blocks, printer, slides)
    # A sentence and a table together may be taller than a slide.
    introduced = (Working, Bullets) if slides else (Working, Bullets, Table)
    for index, (row, following) in enumerate(pairwise(rows)):
        if isinstance(row.blocks[0], Paragraph) and isinstance(following.blocks[0], introduced):
            rows[index] = row._replace(leads_on=True)
    return rows


def _paired(blocks: Sequence[Block], printer: LatexInline, slides: bool) -> list[Row]:
    """Figures and runs of short formulas go two to a row, and a lone figure goes beside a small table."""
    rows: list[Row] = []
    for kind, group in groupby(blocks, type):
        run = list(group)
        before = rows[-1].blocks[0] if rows else None
        if kind is Figure and len(run) == 1 and isinstance(before, Table) and is_small(before, printer):
            rows[-1] = Row([before, *run], "trTableBeside")
        elif kind is Figure and (slides or all(map(_shrinks_well, run))):
            rows += _in_twos(run, "trTwoFigures")
        elif len(run) >= _SHORTEST_RUN_IN_COLUMNS and all(sum(_widths(block, printer)) <= _HALF_LINE for block in run):
            rows += _in_twos(run, "trTwoColumns")
        else:
            rows += (Row([block]) for block in run)
    return rows


def _in_twos(run: Sequence[Block], pair: str) -> list[Row]:
    return [Row(run[start : start + 2], pair if start + 1 < len(run) else "") for start in range(0, len(run), 2)]


def _shrinks_well(block: Block) -> bool:
    return isinstance(block, Figure) and len(block.drawing.y.ticks or ()) <= _MOST_LEAVES_AT_HALF_WIDTH


def _widths(block: Block, printer: LatexInline) -> list[float]:
    """The width of each piece of a formula. Any other block counts as endless."""
    if not isinstance(block, Working):
        return [math.inf]
    return [tex_width(piece.sign + piece.markup) for piece in printer.displayed.pieces(block.formula, working=True)]


def _lines_beside_figure(block: Block, printer: LatexInline) -> float:
    if isinstance(block, Paragraph):
        return math.ceil(tex_width(printer(block.content)) / _HALF_LINE)
    widths = _widths(block, printer)
    return 1.3 * math.ceil(sum(widths) / _HALF_LINE) if max(widths) <= _WIDEST_PIECE_BESIDE_FIGURE else math.inf
