"""Lines and displayed formulas in LaTeX."""

from tracer.document import formulas as f
from tracer.rendering.inline_printer import InlinePrinter
from tracer.rendering.line_breaks import AT_RELATION, INSIDE, Piece, parted
from tracer.rendering.tex_math import TexFormulas, tex_width, with_bold_result
from tracer.rendering.tex_text import BREAK_IF_NEEDED, escape_tex

_STYLES = {"strong": r"\trStrong", "emphasis": r"\emph", "code": r"\texttt"}
_SHORT_SIDE = 36
_SHORT_SUBJECT = 16
_MANY_LINES = 300


class LatexInline(InlinePrinter):
    formula_printer = TexFormulas

    def escape(self, text: str) -> str:
        return escape_tex(text)

    def number(self, text: str) -> str:
        return text.replace("−", "$-$")

    def formula(self, formula: f.Formula) -> str:
        if isinstance(formula, f.Name):
            return self(formula.text)
        pieces = self.formulas.pieces(formula)
        texts = [piece.sign + piece.markup for piece in pieces]
        separator = BREAK_IF_NEEDED if tex_width("".join(texts)) > self.formulas.longest else ""
        markup = separator.join(texts).strip()
        return markup and f"${markup}$"

    def styled(self, markup: str, style: str) -> str:
        return f"{_STYLES[style]}{{{markup}}}"

    def working(self, formula: f.Formula) -> str:
        """A side to a line of source. TeX, which knows the page's width, chooses among the breaks."""
        first, *others = parted(self.displayed.pieces(formula, working=True), AT_RELATION)
        subject, sides = _side(first).strip(), [_side(side) for side in others]
        if sides and tex_width(subject) <= _SHORT_SUBJECT:
            subject = rf"\trSubject{{{subject}}}" + sides.pop(0)
        markup = "\n  \\allowbreak".join([subject, *sides])
        # Only a formula of many lines may go on over the page.
        return rf"\trWorking{'[0]' * (tex_width(markup) > _MANY_LINES)}{{{markup}}}"


def _side(pieces: list[Piece]) -> str:
    first, *rest = map(with_bold_result, pieces)
    if tex_width(first + "".join(rest)) <= _SHORT_SIDE:
        return first + "".join(rest)
    breaks = (BREAK_IF_NEEDED if piece.before == INSIDE else r"\trTerm " for piece in pieces[1:])
    return first + "".join(map(str.__add__, breaks, rest))
