"""Formulas and lines as plain Unicode text."""

import re

from tracer.document import formulas as f
from tracer.document.inline import Inline
from tracer.document.numerals import NumberStyle
from tracer.rendering.formula_printer import FormulaPrinter
from tracer.rendering.inline_printer import InlinePrinter
from tracer.rendering.language import Language

# Unicode has no subscript q, and αₚ beside α_q looks like a slip, so letters always follow an underscore.
_RAISED = dict(zip("0123456789+−()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾", strict=True))
_LOWERED = dict(zip("0123456789+−()", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎", strict=True))
_SIGNS = {"·": "·", "×": "×", "/": "/", "√": "√", ",": ", ", ";": "; "}
_SPACED_SIGN = re.compile(r" ([+−=<≤>≥≠∈∪]) |([,;]) ")


class PlainFormulas(FormulaPrinter):
    has_radical = False

    def __init__(self, language: Language, style: NumberStyle, stacked: bool = False) -> None:
        super().__init__(language, style, stacked=False)

    def digits(self, text: str) -> str:
        return text

    def letter(self, text: str, bar: bool) -> str:
        return text + "\u0304" * bar

    def name(self, text: str) -> str:
        return text

    def sign(self, sign: str) -> str:
        return _SIGNS.get(sign) or f" {sign} "

    def fence(self, inner: str, pair: str, whole: bool) -> str:
        return pair[0] + inner + pair[1]

    def scripts(self, base: str, below: str, above: str) -> str:
        raised, lowered = _script(above, _RAISED, "^"), _script(below, _LOWERED, "_")
        # D²_pq, since in D_pq² the square would seem to be q's.
        return base + (raised + lowered if lowered[:1] == "_" and raised[:1] != "^" else lowered + raised)

    def operator(self, name: str, below: str, above: str) -> str:
        return f"{'Σ' if name == 'sum' else name}{_script(below, {}, '_')}{_script(above, {}, '^')} "

    def construct(self, kind: str, *parts: str) -> str:
        return f"C({', '.join(parts)})"

    def slot(self, width: int) -> str:
        return "_" * (width + 2)

    def width(self, markup: str) -> float:
        return len(markup)


class PlainInline(InlinePrinter):
    formula_printer = PlainFormulas

    def escape(self, text: str) -> str:
        return text

    def formula(self, formula: f.Formula) -> str:
        return self.formulas.whole(formula)


def plain(inline: Inline, language: Language, style: NumberStyle | None = None) -> str:
    """One line with no markup, for figures, titles, errors and spreadsheets."""
    return PlainInline(language, style or NumberStyle())(inline)


def _script(text: str, small: dict[str, str], mark: str) -> str:
    if not text:
        return ""
    text = _SPACED_SIGN.sub(lambda match: match[1] or match[2], text)
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + (text if text.isalnum() else f"{{{text}}}")
