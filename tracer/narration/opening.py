"""What every walkthrough opens with: the data, how they were read, and the arithmetic."""

from collections.abc import Sequence

from tracer.core.dataset import Dataset
from tracer.core.messages import Message, msg, plural
from tracer.core.method import Method
from tracer.core.numbers import root, scalar
from tracer.document import formulas as f
from tracer.document.inline import Inline, and_list, sentences
from tracer.document.nodes import Block, Cell, Paragraph, Section, Table
from tracer.engine.space import Space
from tracer.narration.scope import MOST_ITEMS_IN_TABLES

_PREVIEW_ROWS = 10
_MOST_COLUMNS = 20
_DIVISORS = {
    "sample": msg("Each variable is divided by its standard deviation {s}, taken with n − 1.", s=f.symbol("s")),
    "population": msg("Each variable is divided by its standard deviation {s}, taken with n.", s=f.symbol("s")),
    "range": msg("Each variable is divided by its range {s}.", s=f.symbol("s")),
}


def item_key(item: int) -> str:
    return f"x{item}"


def data_section(
    data: Dataset, method: Method, space: Space | None, *more: Block, largest: int = MOST_ITEMS_IN_TABLES
) -> Section:
    source = msg("The source is {file}.", file=data.source) if data.source else None
    blocks: list[Block] = [Paragraph(sentences(describe_data(data), source, *data.notes)), data_table(data, largest)]
    if space is not None and method.standardize:
        blocks += standardizing(data, method.standardize, space)
    return Section(msg("Data"), (*blocks, *more), anchor="data")


def describe_data(data: Dataset) -> Message:
    n = len(data)
    match data.kind:
        case "distances":
            return plural(
                "The data are distances for {count} item.", "The data are the distances between {count} items.", n
            )
        case "squared-distances":
            return plural(
                "The data are squared distances for {count} item.",
                "The data are the squared distances between {count} items.",
                n,
            )
        case "similarities":
            return plural(
                "The data are similarities for {count} item.", "The data are the similarities between {count} items.", n
            )
    return msg(
        "The table has {items} and {variables}.",
        items=plural("{count} item", "{count} items", n),
        variables=plural("{count} variable", "{count} variables", len(data.variables)),
    )


def data_table(data: Dataset, largest: int = MOST_ITEMS_IN_TABLES) -> Table:
    points = data.kind == "points"
    rows = len(data) if len(data) <= largest else _PREVIEW_ROWS
    names: Sequence[str] = data.variables[:_MOST_COLUMNS] if points else data.labels[:rows]
    caption = msg("The values as read")
    if (rows, len(names)) != data.values.shape:
        caption = msg("The first of the values as read")
    body = [
        [
            Cell(f.Num(scalar(value), "data"), key=item_key(i) if points else None)
            for value in data.values[i, : len(names)]
        ]
        for i in range(rows)
    ]
    labels = [Cell(label) for label in data.labels[:rows]]
    if points and len(names) == 1:
        return Table(caption, (Cell(msg("Item")), *labels), ((Cell(names[0]), *(row[0] for row in body)),))
    header = (Cell(msg("Item")), *map(Cell, names))
    return Table(caption, header, tuple((label, *row) for label, row in zip(labels, body, strict=True)))


def standardizing(data: Dataset, kind: str, space: Space) -> list[Block]:
    assert space.squared_divisors is not None
    constant = [name for v, name in enumerate(data.variables) if v not in space.kept]
    left_out = plural(
        "The variable {names} is constant, so it is left out.",
        "The variables {names} are constant, so they are left out.",
        len(constant),
        names=and_list(constant),
    )
    kept = space.kept[:_MOST_COLUMNS]
    squares = [scalar(space.squared_divisors[v]) for v in kept]
    rows = (
        (Cell(f.symbol("s", sup=2)), *(Cell(f.Num(square)) for square in squares)),
        (Cell(f.symbol("s")), *(Cell(f.Num(root(square))) for square in squares)),
    )
    return [
        Paragraph(sentences(_DIVISORS[kind], left_out if constant else None)),
        Table(msg("The divisors"), (Cell(msg("Variable")), *(Cell(data.variables[v]) for v in kept)), rows),
    ]


def arithmetic_note(method: Method, exact: bool) -> Paragraph:
    text: Inline
    if method.carry is not None:
        text = plural(
            "Each computed value is rounded to {count} decimal, and the work goes on from the rounded value.",
            "Each computed value is rounded to {count} decimals, and the work goes on from the rounded value.",
            method.carry,
        )
    elif exact:
        text = msg(
            "The arithmetic is exact. Where a value is shown rounded, the work still goes on from the exact one."
        )
    else:
        text = msg(
            "The arithmetic is in floating point, to about 15 digits. Values are shown rounded, "
            "and those that agree to 11 digits count as tied."
        )
    return Paragraph(text, "note")


def omitted_steps_note(step_count: int) -> Paragraph:
    text = plural(
        "The run has {count} step. To see it worked, choose it with --steps.",
        "The run has {count} steps. To see some of them worked, choose them with --steps.",
        step_count,
    )
    return Paragraph(text, "note")
