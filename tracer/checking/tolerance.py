"""Whether a written value is a true one, rounded finely enough."""

import math
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

from tracer.core.numbers import TIE_TOLERANCE, Number, exact, round_half_away
from tracer.core.work import Written

FINE_DECIMALS, FINE_DIGITS = 2, 3
COARSE_SHARE = Fraction(5, 100)
# A program prints the noise in a float's last digits.
_FLOAT_DIGITS = 13
_FLOAT_ZERO = 1e-13


class Fit(IntEnum):
    NONE = 0
    COARSE = 1
    FINE = 2
    EXACT = 3


@dataclass(frozen=True)
class Precision:
    """So many decimals or, if `significant`, so many significant digits."""

    digits: int
    significant: bool = False

    def rounded(self, value: Number) -> Number:
        if not value:
            return value
        return round_half_away(value, self.digits - _whole_digits(value) if self.significant else self.digits)


def size(value: Number) -> Number:
    """`abs`, with a type that mypy can follow."""
    return -value if value < 0 else value


def _whole_digits(value: Number) -> int:
    """3 for 612.2, 0 for 0.5 and −1 for 0.05."""
    whole = exact(size(value))
    top, bottom = whole.numerator, whole.denominator
    digits = math.floor(math.log10(top) - math.log10(bottom))
    return next(d for d in (digits, digits + 1, digits + 2) if top * 10 ** max(-d, 0) < bottom * 10 ** max(d, 0))


def significant_digits(written: Written) -> int:
    return _whole_digits(written.value) + (written.decimals or 0) if written.value else 0


def fit(written: Written, true: Number, carry: int | None = None) -> Fit:
    """A problem that asks to `carry` so many decimals makes that rounding fine, however few they are."""
    if written.value == true:
        return Fit.EXACT
    # Most values tried are far off, and floats tell that quickly.
    if carry is None and not math.isclose(
        written.value, true, rel_tol=0.06, abs_tol=0.08 if written.radicand else 0.006
    ):
        return Fit.NONE
    inexact = isinstance(true, float) or isinstance(written.value, float) or significant_digits(written) > _FLOAT_DIGITS
    noise = size(true) * TIE_TOLERANCE / 10 + _FLOAT_ZERO * (not written.value) if inexact else 0
    error = size(written.value - true) - noise
    if error <= 0:
        return Fit.EXACT
    if written.radicand is not None:
        return fit(written.radicand, true * size(true), carry)
    if written.decimals is None:
        return Fit.NONE
    if carry is not None and written.value == round_half_away(true, carry):
        return Fit.FINE
    if not written.value:
        return Fit.NONE
    # Zeros after the point may have been left off, and those that end a whole number may only fill its places.
    decimals = written.decimals
    while decimals <= 0 and written.value % Fraction(10) ** (1 - decimals) == 0:
        decimals -= 1
    fine = min(FINE_DECIMALS, FINE_DIGITS - _whole_digits(true)) if true else FINE_DECIMALS
    if _rounds_to(written.value, true, error, max(decimals, fine)):
        return Fit.FINE
    return Fit.COARSE if _rounds_to(written.value, true, error, decimals) and is_near(written, true) else Fit.NONE


def is_near(written: Written, true: Number) -> bool:
    return bool(size(written.value - true) <= size(true) * COARSE_SHARE)


def _rounds_to(written: Number, true: Number, error: Number, decimals: int) -> bool:
    """A half goes away from zero or, as programs and Chinese standards have it, to the even digit."""
    unit = Fraction(10) ** -decimals
    if error != unit / 2:
        return error < unit / 2
    return size(written) > size(true) or written / unit % 2 == 0


def precisions(written: Written) -> tuple[Precision, ...]:
    """Those at which lines left out before this one may have been carried."""
    written = written.radicand or written
    if written.decimals is None or not written.value or significant_digits(written) > _FLOAT_DIGITS:
        return ()
    decimals = Precision(max(written.decimals, FINE_DECIMALS))
    digits = Precision(max(significant_digits(written), FINE_DIGITS), significant=True)
    return (decimals, digits, Precision(1)) if written.decimals == 1 else (decimals, digits)
