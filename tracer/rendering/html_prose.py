"""Sentences and workings in HTML, with each value tagged so that the page can cover it."""

from tracer.document import formulas as f
from tracer.document.numerals import NumberStyle
from tracer.rendering.language import Language
from tracer.rendering.line_breaks import AT_RELATION, Piece
from tracer.rendering.mathml import HtmlInline

_DISPLAYED = '<math displaystyle="true">'


class Prose(HtmlInline):
    """A value in a heading or a sentence gives an answer away as surely as the cell that holds it."""

    def __init__(self, language: Language, style: NumberStyle, id_prefix: str | None) -> None:
        """With no `id_prefix` there are no ids to link to."""
        super().__init__(language, style)
        self._id_prefix = id_prefix

    def number(self, text: str) -> str:
        return _answer(text)

    def formula(self, formula: f.Formula) -> str:
        if _is_numeric(formula):
            return _answer(super().formula(formula))
        if isinstance(formula, f.Equation) and len(formula.sides) > 1 and _is_numeric(formula.sides[-1]):
            *sides, result = _sides(self.formulas.pieces(formula))
            return "".join(_maths(side) for side in sides) + _result(result)
        return super().formula(formula)

    def link(self, markup: str, target: str) -> str:
        if not target.startswith("#"):
            return super().link(markup, target)
        return markup if self._id_prefix is None else super().link(markup, f"#{self._id_prefix}{target[1:]}")

    def working(self, formula: f.Formula) -> str:
        """A line breaks between two sides if it can, and inside one only if it must."""
        pieces = self.displayed.pieces(formula, working=True)
        result = [piece for piece in pieces if piece.part != "working"]
        if result and result[0].part == "decimal":
            result = []
        sides = [_maths(side, _DISPLAYED) for side in _sides(pieces[: len(pieces) - len(result)])]
        if result:
            sides.append(_result(result, _DISPLAYED))
        return "".join(f'<span class="side">{side}</span>' for side in sides)


def _sides(pieces: list[Piece]) -> list[list[Piece]]:
    sides: list[list[Piece]] = []
    for piece in pieces:
        if not sides or piece.sign or (piece.before == AT_RELATION):
            sides.append([])
        sides[-1].append(piece)
    return sides


def _maths(pieces: list[Piece], tag: str = "<math>") -> str:
    return "".join(f"{tag}{piece.sign}{piece.markup}</math>" for piece in pieces)


def _result(pieces: list[Piece], tag: str = "<math>") -> str:
    """The sign stays in sight when the value is covered."""
    first, *others = pieces
    value = _maths([first._replace(sign="")], tag) + "".join(
        _maths([piece], tag.replace(">", ' class="decimal">') if piece.part == "decimal" else tag) for piece in others
    )
    return f'<span class="outcome">{tag}{first.sign}</math>{_answer(value)}</span>'


def _answer(markup: str) -> str:
    return f'<span class="answer">{markup}</span>'


def _is_numeric(formula: f.Formula) -> bool:
    match formula:
        case f.Num():
            return True
        case f.Root(operand):
            return _is_numeric(operand)
        case f.Apply(None, parts) | f.Compare("<" | "≤" | ">" | "≥" | "=" | "≠", parts) | f.Equation(parts):
            return all(map(_is_numeric, parts))
    return False
