"""A written value: a decimal, a fraction, a root, or a short sum of them."""

import re
from fractions import Fraction

from tracer.core.errors import InputError, quote
from tracer.core.messages import msg
from tracer.core.numbers import PLAIN_CHARACTERS, Number, out_of_range, parse_number, root
from tracer.core.work import Written

EQUALS = r"[=≈≐≅~]"
_DECIMAL = r"(?:[0-9]+(?:[.,][0-9]+|\.)?|[.,][0-9]+)(?:e[+-]?[0-9]+)?"
_TOKEN = re.compile(rf"\s*({_DECIMAL}|sqrt|\^2|[-+*/()])")
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}(?:(?:,[0-9]{3})+(?:\.[0-9]+)?|(?: [0-9]{3})+(?:[.,][0-9]+)?)")
# 0.1(6), as Polish schools write it, or 0.1666…
_RECURRING = re.compile(r"(-?)([0-9]{1,20})[.,]([0-9]{0,20}?)(?:\(([0-9]{1,20})\)|([0-9])\5{2,20}(?:\.{3}|…))")
_MIXED = re.compile(r"(-?)([0-9]+) +([0-9]+/[0-9]+)")
_SPELLINGS = str.maketrans(
    {"√": "sqrt", "·": "*", "×": "*", "⋅": "*", "÷": "/", "²": "^2", "\t": " "}
    | {"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3", "¼": " 1/4", "¾": " 3/4"}
)
_LONGEST = 200


def last_side(text: str) -> str:
    """In a = b = c the last is the value."""
    return re.split(EQUALS, text)[-1].strip()


def is_blank(text: str) -> bool:
    return not text.strip(" \t_?….,;()")


def read_value(text: str) -> Written:
    typed = last_side(text)
    text = (
        typed.translate(PLAIN_CHARACTERS)
        .lower()
        .translate(_SPELLINGS)
        .replace("**", "^")
        .strip()
        .rstrip(",;。")
        .strip()
    )
    text = re.sub(r"(\.[0-9]+|\))\.$", r"\1", text)
    if match := _RECURRING.fullmatch(text):
        sign, whole, before, period = match[1], match[2], match[3], match[4] or match[5]
        scaled = int(whole + before) + Fraction(int(period), 10 ** len(period) - 1)
        return Written(scaled / 10 ** len(before) * (-1 if sign else 1))
    if _THOUSANDS.fullmatch(text):
        grouped = _decimal(text.replace(" " if " " in text else ",", ""))
        if re.fullmatch("-?[0-9]+,[0-9]+", text):
            return Written(_decimal(text).value, 3, grouped=grouped)
        return grouped
    if match := re.fullmatch(rf"(\( *)?([+-]?) *({_DECIMAL})(?(1) *\))", text):
        return _decimal(match[2] + match[3])
    if match := re.fullmatch(rf"sqrt *(\( *)?({_DECIMAL})(?(1) *\))", text):
        radicand = _decimal(match[2])
        return Written(root(radicand.value), radicand=radicand)
    try:
        value = _Expression(_MIXED.sub(r"\1(\2+\3)", text) if _MIXED.fullmatch(text) else text).value()
    except InputError:
        raise
    except (ValueError, IndexError, ArithmeticError):
        problem = msg(
            "“{value}” is not a value. Write a decimal, a fraction or a root such as sqrt(13).", value=quote(typed)
        )
        raise InputError(problem) from None
    return Written(value)


def read_coordinates(text: str, count: int) -> tuple[Written, ...]:
    """The number of variables tells which commas are decimal."""
    inner = last_side(text).rstrip(".,;。 '′ᵀT")
    if inner[:1] in "([" and inner[-1:] in ")]" and _closes_last(inner):
        inner = inner[1:-1].strip()
    for separator in (";", r",\s", ",", r"\s+"):
        parts = re.split(separator, inner) if count > 1 else [inner]
        if separator == "," and len(parts) == 2 * count and re.fullmatch("[-0-9,]+", inner):
            parts = [f"{whole}.{decimals}" for whole, decimals in zip(parts[::2], parts[1::2], strict=True)]
        if len(parts) == count:
            return tuple(map(read_value, parts))
    problem = msg(
        "A centre needs {number} coordinates here. If commas are decimal marks, part them by semicolons: (2,5; 3).",
        number=count,
    )
    raise InputError(problem)


def _closes_last(text: str) -> bool:
    depth = 0
    for character in text[:-1]:
        depth += (character in "([") - (character in ")]")
        if not depth:
            return False
    return True


def _decimal(text: str) -> Written:
    value = parse_number(text)
    assert value is not None
    digits, _, exponent = text.replace(",", ".").partition("e")
    return Written(value, len(digits.partition(".")[2]) - int(exponent or 0))


class _Expression:
    """Recursive descent over sums, products, squares and roots."""

    def __init__(self, text: str) -> None:
        if len(text) > _LONGEST or _TOKEN.sub("", text).strip():
            raise ValueError(text)
        self._text, self._tokens = text, ["end", *reversed(_TOKEN.findall(text))]

    def value(self) -> Number:
        value = self._sum()
        if self._tokens != ["end"]:
            raise ValueError(self._text)
        if not -1e100 < value < 1e100:
            raise out_of_range(self._text)
        return value

    def _take(self, *tokens: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1] in tokens else None

    def _sum(self) -> Number:
        total = self._product()
        while sign := self._take("+", "-"):
            total += self._product() * (1 if sign == "+" else -1)
        return total

    def _product(self) -> Number:
        total = self._factor()
        while (sign := self._take("*", "/")) or self._tokens[-1] in ("sqrt", "("):
            total = total / self._factor() if sign == "/" else total * self._factor()
        return total

    def _factor(self) -> Number:
        if sign := self._take("+", "-"):
            return self._factor() * (1 if sign == "+" else -1)
        value = self._atom()
        return value * value if self._take("^2") else value

    def _atom(self) -> Number:
        if self._take("sqrt"):
            return root(self._atom())
        if self._take("("):
            value = self._sum()
            if not self._take(")"):
                raise ValueError(self._text)
            return value
        number: Fraction | None = parse_number(self._tokens.pop())
        if number is None:
            raise ValueError(self._text)
        return number
