"""A Document as Markdown with TeX maths, as GitHub and Jupyter show it."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from tracer.core.look import Look
from tracer.document import formulas as f
from tracer.document.inline import Inline
from tracer.document.nodes import Cell, Document, Table
from tracer.rendering.inline_printer import InlinePrinter
from tracer.rendering.language import language
from tracer.rendering.line_breaks import lines_of
from tracer.rendering.marks import CHARACTER_MARKS, Legend
from tracer.rendering.plain import PlainFormulas, PlainInline
from tracer.rendering.side_files import FigureFiles
from tracer.rendering.table_layout import grid, is_text
from tracer.rendering.templating import render_template
from tracer.rendering.tex_math import TexFormulas, tex_width, with_bold_result

_LINE = 75
_STEP_IN = r"\quad "
# Until the page is whole, these stand for the dollars around maths, and mark a name that maths cannot hold.
_OPEN, _CLOSE, _UNFIT = "\x05", "\x06", "\x07"
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~&#{}]|(?<=\w):(?=//)|(?<=www)\.|@")
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=])")
_FIT_FOR_MATHS = re.compile(r"(?:[^\W_]|[ .,;:()+=/−、]|-(?!-))*")
_EMPHASIS = {"strong": ("**", "strong"), "emphasis": ("*", "em")}


def render_markdown(
    document: Document, look: Look, stem: str | None, context: Mapping[str, Any]
) -> tuple[str, dict[str, bytes]]:
    printer = MarkdownInline(language(look.lang), document.numbers)
    figures = FigureFiles(stem, "svg", printer.language, printer.style)
    variables = {**context, "document": document, "look": look, "layout": MarkdownLayout(printer), "figures": figures}
    page = render_template("markdown/page.md", printer, variables, look.templates)
    # GitHub sees maths only after a space or a bracket, and not before a letter; Chinese has no spaces.
    page = re.sub(rf"(?<=[^\s(*>]){_OPEN}", " $", page)
    page = re.sub(rf"{_CLOSE}(?=[^\s.,;:)?!*<])", "$ ", page)
    return page.replace(_OPEN, "$").replace(_CLOSE, "$").rstrip("\n") + "\n", figures.files


class _MarkdownFormulas(TexFormulas):
    wide_space = r"\thinspace "

    def escape(self, text: str) -> str:
        """Viewers disagree on escapes inside maths, so a formula that needs one is printed as text."""
        return text if _FIT_FOR_MATHS.fullmatch(text) else _UNFIT

    def sign(self, sign: str) -> str:
        return {"<": r" \lt ", ">": r" \gt "}.get(sign) or super().sign(sign)


class MarkdownInline(InlinePrinter):
    formula_printer = _MarkdownFormulas

    def escape(self, text: str) -> str:
        # GitHub looks for dollars after it has removed backslashes.
        return _SPECIAL.sub(r"\\\g<0>", text).replace("$", r"<span>\$</span>")

    def formula(self, formula: f.Formula) -> str:
        tex = self.formulas.whole(formula).strip()
        if _UNFIT in tex or isinstance(formula, f.Name | f.Slot):
            return self.escape(PlainFormulas(self.language, self.style).whole(formula))
        return _OPEN + tex + _CLOSE

    def styled(self, markup: str, style: str) -> str:
        stars, tag = _EMPHASIS.get(style, ("", "code"))
        # Stars next to punctuation or a space are not always read as emphasis.
        if stars and markup[:1].isalnum() and markup[-1:].isalnum():
            return stars + markup + stars
        return markup and f"<{tag}>{markup}</{tag}>"

    def link(self, markup: str, target: str) -> str:
        return f"[{markup}]({quote(target, safe='/#')})"


class MarkdownLayout:
    """What the Markdown templates call to set a block."""

    def __init__(self, printer: MarkdownInline) -> None:
        self._printer = printer
        self.legend = Legend(CHARACTER_MARKS)

    def paragraph(self, content: Inline) -> Markup:
        """A line that cannot be taken for a list, a rule or code."""
        return Markup(_OPENS_A_BLOCK.sub(r"\1\\\2", self._printer(content).strip()))

    def working(self, formula: f.Formula) -> Markup:
        printer = self._printer
        pieces = printer.displayed.pieces(formula, working=True)
        if any(_UNFIT in piece.markup for piece in pieces):
            pieces = PlainInline(printer.language, printer.style).displayed.pieces(formula, working=True)
            return self.paragraph("".join(piece.sign + piece.markup for piece in pieces))
        lines = lines_of(pieces, tex_width, _LINE)
        texts = ["".join(map(with_bold_result, line)).strip() for line in lines]
        if len(lines) > 1:
            rows = [f"& {texts[0]}"]
            rows += (
                rf"& \quad {'' if line[0].sign else _STEP_IN}{{}} {text}"
                for line, text in zip(lines[1:], texts[1:], strict=True)
            )
            texts = [r"\begin{aligned}", " \\cr\n".join(rows), r"\end{aligned}"]
        return Markup("\n".join(["$$", *texts, "$$"]))

    def table(self, table: Table) -> Markup:
        header, *rows = ([self._cell(cell) for cell in row] for row in grid(table))
        rule = [":--" if is_text(table, index) else "--:" for index in range(len(header))]
        lines = [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
        keys = [
            f"{self._cell(Cell('x', (role,)))} {self._printer(meaning)}"
            for role, meaning in self.legend.news(table).items()
        ]
        return Markup("\n".join([*lines, "", " &emsp; ".join(keys)] if keys else lines))

    def _cell(self, cell: Cell) -> str:
        text = self._printer(cell.content)
        if "blank" in cell.roles:
            text = text or self._printer(f.Slot())
        for role in cell.roles:
            if role in CHARACTER_MARKS:
                opening, closing = map(self._printer.escape, CHARACTER_MARKS[role])
                text = opening + text + closing
        return f"**{text}**" if text.strip() == text != "" and {"minimum", "new", "moved"} & set(cell.roles) else text
