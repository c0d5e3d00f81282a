"""Which blocks stand side by side on a page, and which must not be parted by its end."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tracer.document.nodes import Block, Bullets, Figure, Paragraph, Table, Working
from tracer.rendering.latex_inline import LatexInline
from tracer.rendering.latex_tables import is_small
from tracer.rendering.tex_math import tex_width

_HALF_LINE = 38
_SHORTEST_RUN_IN_COLUMNS = 4


class Row(NamedTuple):
    """One block, or two side by side. A row that `leads_on` stays on the page of the next."""

    blocks: Sequence[Block]
    leads_on: bool = False


def arranged(blocks: Sequence[Block], printer: LatexInline, layout: str) -> list[Row]:
    rows = [Row([block]) for block in blocks] if layout == "fragment" else _paired(blocks, printer)
    # A sentence and a table together may be taller than a slide.
    introduced = (Working, Bullets) if layout == "slides" else (Working, Bullets, Table)
    for index, (row, following) in enumerate(pairwise(rows)):
        if isinstance(row.blocks[0], Paragraph) and isinstance(following.blocks[0], introduced):
            rows[index] = Row(row.blocks, leads_on=True)
    return rows


def _paired(blocks: Sequence[Block], printer: LatexInline) -> list[Row]:
    """Figures and runs of short formulas go two to a row, and a lone figure goes beside a small table."""
    rows: list[Row] = []
    for kind, group in groupby(blocks, type):
        run = list(group)
        before = rows[-1].blocks[0] if rows else None
        if kind is Figure and len(run) == 1 and isinstance(before, Table) and is_small(before, printer):
            rows[-1] = Row([before, *run])
        elif kind is Figure or (len(run) >= _SHORTEST_RUN_IN_COLUMNS and all(_is_short(b, printer) for b in run)):
            rows += (Row(run[start : start + 2]) for start in range(0, len(run), 2))
        else:
            rows += (Row([block]) for block in run)
    return rows


def _is_short(block: Block, printer: LatexInline) -> bool:
    if not isinstance(block, Working):
        return False
    pieces = printer.displayed.pieces(block.formula, working=True)
    return tex_width("".join(piece.sign + piece.markup for piece in pieces)) <= _HALF_LINE
