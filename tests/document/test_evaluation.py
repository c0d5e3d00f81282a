from fractions import Fraction

import pytest

from tracer.document import formulas as f
from tracer.document.evaluation import with_decimal
from tracer.document.numerals import NumberStyle, numeral

MIXED, DECIMALS = NumberStyle(), NumberStyle("decimals", 2)


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (Fraction(32, 3), MIXED, ("32", "3", False)),
        (Fraction(6122, 5), MIXED, ("1224.4", None, False)),
        (Fraction(6122, 5), NumberStyle("fractions"), ("6122", "5", False)),
        (Fraction(32, 3), DECIMALS, ("10.67", None, True)),
        (Fraction(1, 30000), NumberStyle("measured"), ("0.0000333", None, True)),
        (0.1 + 0.2, MIXED, ("0.3", None, False)),
        (2**0.5, MIXED, ("1.4142", None, True)),
    ],
)
def test_how_a_number_is_shown(value, style, shown):
    found = numeral(f.Num(value), style)
    assert (found.digits, found.denominator, found.rounded) == shown


def test_data_are_never_rounded():
    assert numeral(f.Num(Fraction("1.23456789"), "data"), DECIMALS).digits == "1.23456789"


@pytest.mark.parametrize(
    ("sides", "style", "signs"),
    [
        ((f.divide(32, 3), Fraction(32, 3)), MIXED, "==≈"),
        ((f.divide(32, 3), Fraction(32, 3)), DECIMALS, "=≈"),
        ((f.divide(32, 3), Fraction("10.67")), MIXED, "=≈"),
        ((f.Root(f.Num(13)), 13**0.5), MIXED, "=≈"),
        ((f.times(3, Fraction(1, 3)), 1), DECIMALS, "≈≈"),
    ],
)
def test_a_rounded_or_carried_value_follows_the_approximate_sign(sides, style, signs):
    assert "".join(sign for sign, _, _ in with_decimal(f.equation(f.symbol("D"), *sides), style)) == signs
