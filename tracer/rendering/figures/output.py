"""Figures, alone in a file or ready for a page. matplotlib is loaded when the first one is drawn."""

import threading
from typing import Literal

from tracer.document.drawings import Drawing
from tracer.document.numerals import NumberStyle
from tracer.rendering.figures.scene import Scene
from tracer.rendering.figures.svg import SvgFigure
from tracer.rendering.language import Language
from tracer.rendering.plain import PlainInline

# matplotlib's settings and fonts are shared by all threads.
_ONE_AT_A_TIME = threading.Lock()


def figure_file(
    drawing: Drawing, step: int | None, format: Literal["svg", "png", "pdf"], language: Language, style: NumberStyle
) -> bytes:
    """One figure as it stands after `step`; None is the finished one. Every step has the same size and axes."""
    if format == "svg":
        return svg_figure(drawing, language, style).file(step, language.code)
    with _ONE_AT_A_TIME:
        from tracer.rendering.figures.painting import paint_file

        return paint_file(_scene(drawing, language, style), step, format)


def svg_figure(drawing: Drawing, language: Language, style: NumberStyle) -> SvgFigure:
    """A drawing painted once, from which any step can be had."""
    with _ONE_AT_A_TIME:
        from tracer.rendering.figures.painting import paint_svg

        scene = _scene(drawing, language, style)
        return SvgFigure(scene, paint_svg(scene))


def _scene(drawing: Drawing, language: Language, style: NumberStyle) -> Scene:
    from tracer.rendering.figures.layout import lay_out

    return lay_out(drawing, PlainInline(language, style))
