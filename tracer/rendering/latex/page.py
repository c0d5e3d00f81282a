"""A Document as LaTeX source: an article, Beamer slides, or a fragment to \\input."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from tracer.core.look import Look
from tracer.document.formulas import Formula
from tracer.document.inline import Inline
from tracer.document.nodes import Block, Document, Figure, Table
from tracer.rendering.characters import typeset_width
from tracer.rendering.language import language
from tracer.rendering.latex.arrangement import Row, arranged
from tracer.rendering.latex.inline import LatexInline
from tracer.rendering.latex.tables import ROLE_COMMANDS, Tabular, tabulars
from tracer.rendering.marks import Legend
from tracer.rendering.plain import plain
from tracer.rendering.side_files import FigureFiles
from tracer.rendering.templating import render_template
from tracer.rendering.tex_text import OTHER_SCRIPT, has_chinese

# Beamer breaks a frame into slides itself, but only up to TeX's greatest length.
_MOST_BLOCKS_IN_FRAME = 40
_LONGEST_TITLE = 100


def render_latex(
    document: Document, look: Look, stem: str | None, context: Mapping[str, Any]
) -> tuple[str, dict[str, bytes]]:
    printer = LatexInline(language(look.lang), document.numbers)
    figures = FigureFiles(stem, "pdf", printer.language, printer.style)
    layout = LatexLayout(printer, look.layout, figures)
    variables = {**context, "document": document, "look": look, "layout": layout, "figures": figures}
    return render_template("latex/page.tex", printer, variables, look.templates), figures.files


def needs_xelatex(source: str) -> bool:
    return has_chinese(source) or OTHER_SCRIPT in source


class LatexLayout:
    """What the LaTeX templates call to set a block."""

    def __init__(self, printer: LatexInline, layout: str, figures: FigureFiles) -> None:
        self._printer, self._layout, self._figures = printer, layout, figures
        self.slides = layout == "slides"
        self.legend = Legend(ROLE_COMMANDS)
        self.frames = _Frames(printer, self.slides)

    def rows(self, blocks: Sequence[Block]) -> list[Row]:
        shown = [b for b in blocks if not isinstance(b, Figure) or self._figures.shows(b, steps_too=self.slides)]
        return arranged(shown, self._printer, self._layout)

    def working(self, formula: Formula) -> Markup:
        return Markup(self._printer.working(formula))

    def tabulars(self, table: Table) -> list[Tabular]:
        return tabulars(table, self._printer, self._layout) if table.header or table.rows else []

    def keys(self, table: Table) -> Markup:
        """The marks that this table is the first to use, with their meanings."""
        commands = ROLE_COMMANDS | {"source": r"\trShaded"}
        news = self.legend.news(table).items()
        return Markup("".join(rf"\trKey{{{commands[role]}{{$x$}}}}{{{self._printer(text)}}}" for role, text in news))

    def needs(self, body: str) -> dict[str, Any]:
        """What the preamble must provide for this body. `hyphenation` is a name that babel knows."""
        code = self._printer.language.code
        hyphenation = ""
        if code != "en" and self._printer.language.spaces_words:
            from babel import Locale

            hyphenation = "".join(filter(str.isalpha, Locale.parse(code).english_name or code)).lower()
        return {
            "xelatex": needs_xelatex(body),
            "chinese": has_chinese(body),
            "other_scripts": OTHER_SCRIPT in body,
            "latin_punctuation": self._printer.language.spaces_words,
            "hyphenation": hyphenation,
        }


class _Frames:
    """Opens and closes Beamer's frames, which cannot nest as sections do. In an article it prints nothing."""

    def __init__(self, printer: LatexInline, slides: bool) -> None:
        self._printer, self._slides = printer, slides
        self._blocks = self._covered = 0
        self._headings: list[Inline] = []

    def enter(self, heading: Inline) -> Markup:
        self._headings.append(heading)
        return self.close()

    def leave(self) -> Markup:
        self._headings.pop()
        return self.close()

    def close(self) -> Markup:
        was_open, self._blocks = self._blocks, 0
        return Markup("\\end{frame}\n\n" if was_open else "")

    def next(self, covers: int = 0) -> Markup:
        """Call before each block. One call that `covers` blocks side by side keeps them in one frame."""
        if not self._slides or self._covered:
            self._covered = max(self._covered - 1, 0)
            return Markup()
        self._covered = covers
        closing = self.close() if self._blocks >= _MOST_BLOCKS_IN_FRAME else ""
        self._blocks += 1
        if self._blocks > 1:
            return Markup()
        titles = "".join(f"{{{self._title(heading)}}}" for heading in self._headings[-2:])
        return Markup(f"{closing}\\begin{{frame}}[t,allowframebreaks]{titles}\\relax\n")

    def _title(self, heading: Inline) -> str:
        """A title has one line and shrinks to fit it, so one that would become too small is cut short."""
        text = plain(heading, self._printer.language, self._printer.style)
        if typeset_width(text) <= _LONGEST_TITLE:
            return self._printer(heading)
        # The end stays, as it may hold a number that must not be cut.
        share = int(len(text) * _LONGEST_TITLE / typeset_width(text)) // 2
        return self._printer(f"{text[:share]} … {text[-share:]}")
