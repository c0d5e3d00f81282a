"""What the three kinds of worksheet share."""

from tracer.document import formulas as f
from tracer.document.nodes import Cell, Figure, Paragraph, Section

EMPTY = Cell()
BLANK = Cell(roles=("blank",))
ZERO = Cell(f.Num(0), ("muted",))
# For a coefficient or a cut, for an entry of a table, and for a result.
TINY, SHORT, LONG = f.Slot(2), f.Slot(3), f.Slot(4)


def as_example(step: Section) -> Section:
    """A worked step without its figures, whose axes fit the whole run, and its notes, which look ahead at a tie."""
    kept = (
        block
        for block in step.blocks
        if not isinstance(block, Figure) and not (isinstance(block, Paragraph) and block.role == "note")
    )
    return Section(step.heading, tuple(kept))
