from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracer.core.errors import InputError
from tracer.core.numbers import exact, parse_number, root, round_half_away, to_json, typed_text


@pytest.mark.parametrize(
    ("text", "value"),
    [("0.1", "1/10"), ("−2,5", "-5/2"), ("６．５", "13/2"), ("1e-3", "1/1000"), (" 5 / 2 ", "5/2"), (".5", "1/2")],
)
def test_numbers_are_read_exactly(text, value):
    assert parse_number(text) == Fraction(value)


@pytest.mark.parametrize("text", ["", "2²", "1/0", "nan", "inf", "1_000", "1.2.3", "--1"])
def test_other_text_is_no_number(text):
    assert parse_number(text) is None


@pytest.mark.parametrize("text", ["1e999999999", "1e101", "1" * 61, "1e-101"])
def test_numbers_past_the_limit_are_refused(text):
    with pytest.raises(InputError, match="limit"):
        parse_number(text)


@given(st.fractions(-(10**9), 10**9, max_denominator=10**6))
def test_typed_text_reads_back(value):
    assert parse_number(typed_text(value)) == value


def test_floats_mean_their_decimals_and_numpy_integers_do_not_overflow():
    assert exact(0.1) == Fraction(1, 10)
    assert exact(np.int64(2**62)) * 4 == 2**64


@pytest.mark.parametrize(
    ("value", "rounded"), [(Fraction("0.125"), "0.13"), (Fraction("-0.125"), "-0.13"), (2.675, "2.68")]
)
def test_halves_round_away_from_zero(value, rounded):
    assert round_half_away(value, 2) == Fraction(rounded)


def test_roots_are_exact_where_they_can_be():
    assert (to_json(root(Fraction(9, 4))), to_json(root(Fraction(2)))) == ("3/2", 2**0.5)


def test_json_holds_fractions_of_any_length():
    assert to_json(Fraction(1, 10**5000)) == "1/1" + "0" * 5000
