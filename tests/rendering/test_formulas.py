import ast
import math
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.rendering.specimens import RECURRENCE, entry
from tracer.document import formulas as f
from tracer.document.evaluation import evaluate
from tracer.document.inline import and_list, listed
from tracer.document.numerals import NumberStyle
from tracer.rendering.html.mathml import HtmlInline, MathMLFormulas
from tracer.rendering.language import language
from tracer.rendering.line_breaks import lines_of
from tracer.rendering.plain import PlainFormulas, plain
from tracer.rendering.tex_math import TexFormulas

ENGLISH, POLISH, STYLE = language("en"), language("pl"), NumberStyle()
THIRD = Fraction(1, 3)

numbers = st.builds(f.Num, st.fractions(-20, 20, max_denominator=9), st.sampled_from(["value", "coefficient"]))


def compounds(parts):
    several = st.lists(parts, min_size=2, max_size=3).map(tuple)
    return st.one_of(
        st.builds(f.Sum, several),
        st.builds(f.subtract, parts, parts),
        st.builds(f.Product, several),
        st.builds(f.Quotient, parts, parts),
        st.builds(f.Minus, parts),
        st.builds(f.square, parts),
        st.builds(lambda part: f.Root(f.square(part)), parts),
        st.builds(lambda part: f.Bars(f.extreme("min", *part)), several),
    )


trees = st.recursive(numbers, compounds, max_leaves=10)


def read_by_python(text):
    """Python's own grammar stands in for a reader."""
    text = re.sub(r"√([\d.]+)", r"√(\1)", text).replace("|min{", "abs(min(").replace("}|", "))")
    text = text.translate(str.maketrans({"−": "-", "·": "*", "²": "**2", "√": "root"}))
    tree = ast.parse(re.sub(r"[\d.]+", r"F('\g<0>')", text), mode="eval")

    def root(value):
        return Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))

    return eval(compile(tree, "formula", "eval"), {"F": Fraction, "root": root})


@settings(max_examples=300)
@given(trees, st.sampled_from(["mixed", "fractions"]))
def test_printed_text_has_the_value_of_its_tree(tree, form):
    value = evaluate(tree)
    assume(value is not None)
    text = plain(tree, ENGLISH, NumberStyle(form))
    assert read_by_python(text) == value[0]
    assert not re.search(r"[+−·/] ?−|/[\d.]+[²·/]|(^|[(|{])−[\d.]+²", text)


@given(trees, st.booleans())
def test_each_piece_of_markup_is_balanced(tree, stacked):
    for piece in MathMLFormulas(POLISH, STYLE, stacked).pieces(f.equation(f.symbol("x"), tree), working=True):
        assert ElementTree.fromstring(f"<math>{piece.sign}{piece.markup}</math>").tag == "math"
    for piece in TexFormulas(POLISH, STYLE, stacked).pieces(tree):
        assert piece.markup.count("{") == piece.markup.count("}")
        assert piece.markup.count(r"\left") == piece.markup.count(r"\right")


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (f.subtract(5, -1), "5 − (−1)"),
        (f.add(5, -THIRD), "5 + (−1/3)"),
        (f.add(5, f.times(f.coefficient(-THIRD), 16)), "5 − (1/3)·16"),
        (f.subtract(5, f.times(-2, -3)), "5 − (−2)·(−3)"),
        (f.square(2 * THIRD), "(2/3)²"),
        (f.divide(2, f.square(3)), "2/(3²)"),
        (f.divide(1, f.square(f.add(1, 2))), "1/(1 + 2)²"),
        (f.square(-1), "(−1)²"),
        (f.Minus(f.square(1)), "−(1²)"),
        (f.divide(f.add(1, 1), f.times(2, 3)), "(1 + 1)/(2·3)"),
        (f.symbol("D", "pq", 2), "D²_pq"),
        (f.symbol("x", 1, 2), "x₁²"),
        (f.square(Fraction(12, 10**9)), "(1.2×10⁻⁸)²"),
        (f.equation(f.Root(f.Num(13)), math.sqrt(13)), "√13 ≈ 3.6056"),
        (RECURRENCE, "D(AB, C) = α_p·D_pr + β·D_pq = (2/3)·24 − (1/3)·16 = 32/3"),
    ],
)
def test_plain_text(formula, text):
    assert plain(formula, ENGLISH) == text


def test_a_decimal_comma_brings_semicolons():
    assert plain(f.point(1, 2), POLISH) == "(1; 2)"
    assert plain(f.extreme("min", 1.5, 2), POLISH) == "min{1,5; 2}"
    assert plain(f.call("D", 1, 2), POLISH) == "D(1, 2)"
    assert plain(listed([f.Num(1.5), f.Num(2)]), POLISH) == "1,5; 2"
    assert plain(and_list([f.Num(1.5), f.Num(2), f.Num(3)]), POLISH) == "1,5; 2 i 3"
    assert TexFormulas(POLISH, STYLE).whole(f.point(1.5, -2)) == r"(1{,}5;\, -2)"


def test_only_displayed_fractions_are_stacked():
    formula = f.square(-2 * THIRD)
    assert TexFormulas(ENGLISH, STYLE).whole(formula) == "(-2/3)^{2}"
    assert TexFormulas(ENGLISH, STYLE, stacked=True).whole(formula) == r"\left(-\frac{2}{3}\right)^{2}"


def test_a_working_marks_its_result_and_adds_the_decimal():
    *_, result, decimal = PlainFormulas(ENGLISH, STYLE).pieces(RECURRENCE, working=True)
    assert (result.sign, result.markup, result.part) == (" = ", "32/3", "result")
    assert (decimal.sign, decimal.markup, decimal.part) == (" ≈ ", "10.6667", "decimal")


@pytest.mark.parametrize("kind", [PlainFormulas, MathMLFormulas, TexFormulas])
def test_long_roots_fractions_and_names_come_in_short_pieces(kind):
    printer = kind(ENGLISH, STYLE, stacked=True)
    mean = f.divide(f.add(*(f.square(entry(i, i)) for i in range(30))), 30)
    pieces = printer.pieces(f.equation(f.symbol("d", f.Name("W" * 200)), f.Root(mean)))
    assert max(printer.width(piece.markup) for piece in pieces) < 40


def test_lines_break_at_relations_first():
    lines = lines_of(PlainFormulas(ENGLISH, STYLE).pieces(RECURRENCE), len, 35)
    assert ["".join(piece.sign + piece.markup for piece in line) for line in lines] == [
        "D(AB, C) = α_p·D_pr + β·D_pq",
        " = (2/3)·24 − (1/3)·16 = 32/3",
    ]


def test_a_name_in_mathml_is_escaped():
    markup = HtmlInline(ENGLISH, STYLE)(f.call("D", f.Name("<b>&")))
    assert "".join(ElementTree.fromstring(markup).itertext()) == "D(<b>&)"
