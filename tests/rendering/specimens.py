"""Documents built by hand, with every kind of block and with the awkward cases."""

from fractions import Fraction

import numpy as np

from tracer.core.messages import msg
from tracer.document import formulas as f
from tracer.document.drawings import Axis, Drawing, Lines
from tracer.document.inline import Styled, listed
from tracer.document.nodes import Bullets, Cell, Document, Figure, Paragraph, Section, Space, Table, Working

AWKWARD = [
    "<b>", "50% & $x_1$", r"\input{x}", "{{ 7*7 }}", "[red]", "=1+1", "a|b", "--", "<< 7*7 >>", "#1 ^~", "*a* `b`",
    "''x\"", "- a", "1. a", "&amp;", "!`?`", "a,,b", "}{", "Łódź",
]  # fmt: skip

RECURRENCE = f.equation(
    f.call("D", f.Name("AB"), f.Name("C")),
    f.add(f.times(f.symbol("α", "p"), f.symbol("D", "pr")), f.times(f.symbol("β"), f.symbol("D", "pq"))),
    f.add(f.times(f.coefficient(Fraction(2, 3)), 24), f.times(f.coefficient(Fraction(-1, 3)), 16)),
    Fraction(32, 3),
)


def document_of(*blocks, title="Title"):
    return Document(title, blocks)


def matrix(labels, caption="Distances"):
    """A lower triangle whose entries are all different: row i and column j hold 1000 + 100i + j + 1/8."""
    roles = {(1, 0): ("minimum", "source"), (2, 0): ("source",), (2, 1): ("tied",), (3, 2): ("new",)}
    rows = tuple(
        (Cell(label), *(Cell(f.Num(entry(i, j)) if j < i else "", roles.get((i, j), ())) for j in range(len(labels))))
        for i, label in enumerate(labels)
    )
    return Table(caption, (Cell(), *map(Cell, labels)), rows)


def entry(i, j):
    return 1000 + 100 * i + j + Fraction(1, 8)


def tree(labels=("A", "B", "C")):
    """The first two join at 2, and the third joins them at 6."""
    paths = np.array([[(0, 0), (2, 0), (2, 1), (0, 1)], [(2, 0.5), (6, 0.5), (6, 2), (0, 2)]], dtype=float)
    cut = Lines(np.array([[(4.0, -0.5), (4.0, 2.5)]]), "cut")
    leaves = Axis(ticks=tuple((float(y), label) for y, label in enumerate(labels)), downwards=True)
    return Drawing("tree", Axis("Height"), leaves, (Lines(paths), cut), "tree")


def with_label(label):
    """The label in each of the seven places where a user's text can stand."""
    return Section(
        label,
        (
            Paragraph(label),
            Bullets((label,)),
            Working(f.equation(f.call("D", f.Name(label)), 2)),
            Paragraph(msg("So {formula} holds.", formula=f.call("D", f.Name(label)))),
            Table("", (Cell(label),), ((Cell(label),),)),
        ),
    )


def every_block():
    roles = ("moved", "muted", "right", "coarse", "follow-through", "wrong")
    marked = Table("Marks", (), (tuple(Cell(f.Num(-2.5), (role,)) for role in roles),), row_headers=0)
    blanks = Table("To fill in", (Cell("Item"), Cell("Value")), ((Cell("A"), Cell(roles=("blank",))),) * 2)
    x = f.symbol("x", "i")
    deviations = f.Over(
        "sum",
        f.Compare("∈", (f.symbol("i"), f.symbol("G"))),
        f.square(f.Bars(f.subtract(x, f.Symbol("x", bar=True)), True)),
    )
    step = (
        Paragraph(msg("Ward's rule picks {it}, at {point}.", it=Styled("AB", "strong"), point=f.point(1.5, -2))),
        matrix("ABCD"),
        Working(RECURRENCE),
        Working(f.equation(deviations, f.Root(f.divide(f.Binomial(f.Num(4), f.Num(2)), 5)), 1.2**0.5)),
        Figure(tree(), "So far", step=1),
        Section("Why", (Paragraph("A note.", "note"), Bullets(("One", "Two"))), "aside"),
    )
    result = (Paragraph("A warning.", "warning"), Paragraph("A result.", "result"), marked, Figure(tree(), "The tree"))
    return (
        Section("Step 1", step, "step", 1),
        Section("Result", result, "result"),
        Section("Variant 1", (blanks, Working(f.equation(x, f.Slot())), Space(2)), "sheet"),
    )


def oversized():
    """What would run off a page, if nothing broke."""
    labels = [f"Województwo Mazowieckie {i}" for i in range(15)]
    cluster = f.Name("+".join(labels))
    terms = [f.square(f.subtract(entry(i, 0), -entry(0, i))) for i in range(15)]
    members = listed(f"item{i}" for i in range(1500))
    return (
        Section(msg("Merge {name}", name=cluster), (matrix(labels), matrix("ABCDEFGHIJKLMNO"), Paragraph("W" * 150))),
        Working(f.equation(f.call("D", cluster, f.Name("W" * 90)), f.Root(f.divide(f.add(*terms), 15)), 2.5)),
        Working(
            f.equation(f.symbol("d", cluster), f.extreme("min", *terms), f.point(*(entry(i, i) for i in range(30))))
        ),
        Working(f.Num(Fraction(7**150, 3**150), "data")),
        Table("Long", (Cell("n"), Cell("Value")), tuple((Cell(i), Cell(f.Num(i * i))) for i in range(130))),
        Table("Tall", (Cell("n"), Cell("Members")), ((Cell(1), Cell(members)), (Cell(2), Cell(cluster))), 1, (1,)),
    )
