"""The blocks of a Document. They carry roles, never markup."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tracer.document.drawings import Drawing
from tracer.document.formulas import Formula
from tracer.document.inline import Inline
from tracer.document.numerals import NumberStyle

# minimum: the entry chosen. tied: as small, but not chosen. source: in a row or column that merges.
# new: just computed. moved: changed cluster. muted: a diagonal. blank: to fill in by hand.
Role = Literal[
    "minimum",
    "tied",
    "source",
    "new",
    "moved",
    "muted",
    "blank",
    "right",
    "coarse",
    "follow-through",
    "wrong",
]


@dataclass(frozen=True, slots=True)
class Paragraph:
    content: Inline
    role: Literal["plain", "note", "warning", "result"] = "plain"


@dataclass(frozen=True, slots=True)
class Bullets:
    items: tuple[Inline, ...]


@dataclass(frozen=True, slots=True)
class Working:
    """A displayed formula. The last side of an Equation, if it is a number or a point, is its result.

    `sources` are the keys of the cells that it uses.
    """

    formula: Formula
    sources: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Cell:
    """`key` names a cell within its Document, and `sources` the cells that it was computed from.

    Several cells may share a key, where they show one value. A `computed` cell can be covered.
    """

    content: Inline = ""
    roles: tuple[Role, ...] = ()
    key: str | None = None
    sources: tuple[str, ...] = ()
    computed: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    """The first `row_headers` cells of each row name it, and repeat if a wide table is split.

    `text_columns` are set flush left and may wrap; the others hold numbers.
    """

    caption: Inline
    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    row_headers: int = 1
    text_columns: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Figure:
    """A drawing as it stands after `step`; None is the finished one. `caption` is its text alternative too.

    Several Figures may share a Drawing. A format may leave out those with a step, to save space and time.
    """

    drawing: Drawing
    caption: Inline
    step: int | None = None


@dataclass(frozen=True, slots=True)
class Space:
    """Ruled lines to write on."""

    lines: int


@dataclass(frozen=True, slots=True)
class Section:
    """A "step" has its number in `step`. A "sheet" starts a new page, as one student's variant does.

    An "aside" is set off from the text around it. Sections nest, three deep at most.
    """

    heading: Inline
    blocks: "tuple[Block, ...]"
    role: Literal["plain", "step", "result", "aside", "sheet"] = "plain"
    step: int | None = None
    anchor: str | None = None


Block: TypeAlias = Paragraph | Bullets | Working | Table | Figure | Space | Section


@dataclass(frozen=True, slots=True)
class Document:
    """Only a "walkthrough" is stepped through; a "handout" is made for paper and holds no script."""

    title: Inline
    blocks: tuple[Block, ...]
    subtitle: Inline = ""
    numbers: NumberStyle = field(default_factory=NumberStyle)
    kind: Literal["walkthrough", "report", "handout"] = "walkthrough"


def walk(blocks: tuple[Block, ...]) -> Iterator[Block]:
    """Every block, at any depth, in reading order."""
    for block in blocks:
        yield block
        if isinstance(block, Section):
            yield from walk(block.blocks)
