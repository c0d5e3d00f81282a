"""The figures that go beside a LaTeX or Markdown file."""

import re
import zlib
from typing import Literal

from tracer.document.nodes import Figure
from tracer.document.numerals import NumberStyle
from tracer.rendering.language import Language


def safe_name(stem: str) -> str:
    """A name that TeX, a link and every system accept. Different stems keep different names."""
    name = re.sub(r"[^A-Za-z0-9_]+", "-", stem).strip("-")[:60]
    return name if name == stem else f"{name or 'walkthrough'}-{zlib.crc32(stem.encode(errors='replace')):08x}"


class FigureFiles:
    """Draws each figure when a template first asks for its path. With no stem there is nowhere to put one."""

    def __init__(self, stem: str | None, format: Literal["svg", "pdf"], language: Language, style: NumberStyle) -> None:
        self.files: dict[str, bytes] = {}
        self._stem, self._format, self._language, self._style = stem, format, language, style

    def shows(self, figure: Figure, steps_too: bool = False) -> bool:
        return self._stem is not None and (steps_too or figure.step is None)

    def path(self, figure: Figure) -> str:
        from tracer.rendering.figures.output import figure_file

        step = "" if figure.step is None else f"-step-{figure.step}"
        path = f"{safe_name(self._stem or '')}-figures/{safe_name(figure.drawing.name)}{step}.{self._format}"
        if path not in self.files:
            self.files[path] = figure_file(figure.drawing, figure.step, self._format, self._language, self._style)
        return path
