"""Painting a Scene on a matplotlib Figure."""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from tracer.rendering.figures.fonts import BASE_FAMILY, families_for
from tracer.rendering.figures.scene import COLOURS, Box, Layer, Pen, Scene, Shape

_PNG_DPI = 300
_MOST_PNG_SIDE = 12_000
# Type 3 embeds the outlines of any font; Type 42 breaks those in OpenType, as most Chinese fonts are.
_SETTINGS = {"svg.fonttype": "none", "pdf.fonttype": 3, "path.simplify": False, "text.hinting": "no_hinting"}
_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


class _Layers(Artist):
    """One artist for all the layers: a Text or a Line2D for each part would take most of the time.

    Without `anchors`, text starts at its anchor, for a browser to align it in its own font.
    """

    def __init__(self, layers: Sequence[tuple[Layer, Pen]], page: Box, families: list[str], anchors: bool) -> None:
        super().__init__()
        self._layers, self._page, self._families, self._anchors = layers, page, families, anchors

    def draw(self, renderer: RendererBase) -> None:
        scale = float(np.asarray(renderer.points_to_pixels(1)))
        transform = Affine2D().translate(-self._page.left, -self._page.bottom).scale(scale)
        fonts: dict[Pen, FontProperties] = {}
        for layer, pen in self._layers:
            renderer.open_group("layer")
            style = renderer.new_gc()
            style.set_foreground(COLOURS[pen.colour])
            style.set_linewidth(pen.width)
            style.set_snap(False)
            if pen.dashes:
                style.set_dashes(0, list(pen.dashes))
            fill = to_rgba(COLOURS[pen.colour], pen.fill) if pen.fill else None
            for shape in layer.shapes:
                renderer.draw_path(style, _path(shape), transform, fill)
            if layer.texts and pen not in fonts:
                weight = "bold" if pen.bold else "normal"
                fonts[pen] = FontProperties(family=self._families, size=pen.size, weight=weight)
            for text in layer.texts:
                x, y = (text.x - self._page.left) * scale, (text.y - self._page.bottom) * scale
                if self._anchors and pen.anchor != "start":
                    width = renderer.get_text_width_height_descent(text.content, fonts[pen], False)[0]
                    shift = width * _SHARE_BEFORE_ANCHOR[pen.anchor]
                    x, y = (x, y - shift) if text.turned else (x - shift, y)
                if renderer.flipy():
                    y = self._page.height * scale - y
                renderer.draw_text(style, round(x, 1), round(y, 1), text.content, fonts[pen], 90 * text.turned)
            style.restore()
            renderer.close_group("layer")


def _path(shape: Shape) -> Path:
    pieces = shape.pieces.round(1 if shape.closed else 2)
    if shape.closed:
        pieces = np.concatenate([pieces, pieces[:, :1]], axis=1)
    codes = np.full(pieces.shape[:2], Path.CURVE4 if shape.curved else Path.LINETO)
    codes[:, 0] = Path.MOVETO
    if shape.closed:
        codes[:, -1] = Path.CLOSEPOLY
    return Path(pieces.reshape(-1, 2), codes.ravel())


def paint_svg(scene: Scene) -> str:
    """Every layer, each in a group of its own, in order."""
    from matplotlib.backends.backend_svg import FigureCanvasSVG

    file = io.StringIO()
    with matplotlib.rc_context(_settings()):
        layers = _Layers([(layer, layer.pen) for layer in scene.layers], scene.page, [BASE_FAMILY], anchors=False)
        canvas: Any = FigureCanvasSVG(_figure(layers, scene.page))
        canvas.print_svg(file, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return file.getvalue()


def paint_file(scene: Scene, step: int | None, format: str) -> bytes:
    """A PNG or a PDF of the scene as at one step."""
    shown = [(layer, layer.pen_at(step)) for layer in scene.layers if layer.shows_at(step)]
    file = io.BytesIO()
    with matplotlib.rc_context(_settings()):
        families = families_for("".join(text.content for layer, _ in shown for text in layer.texts))
        figure = _figure(_Layers(shown, scene.page, families, anchors=True), scene.page)
        if format == "png":
            dpi = min(_PNG_DPI, _MOST_PNG_SIDE * 72 / max(scene.page.width, scene.page.height))
            figure.set_frameon(True)
            figure.savefig(file, format="png", dpi=dpi, metadata={"Software": None})
        else:
            figure.savefig(file, format="pdf", metadata={"CreationDate": None})
    return file.getvalue()


def _figure(layers: _Layers, page: Box) -> Figure:
    figure = Figure(figsize=(page.width / 72, page.height / 72), dpi=72, frameon=False)
    figure.add_artist(layers)
    return figure


def _settings() -> dict[Any, Any]:
    """matplotlib's defaults wherever the user's matplotlibrc departs from them, and then ours."""
    defaults, current = dict(dict.items(matplotlib.rcParamsDefault)), dict.items(matplotlib.rcParams)
    return {
        key: defaults[key] for key, value in current if key != "backend" and value != defaults.get(key, value)
    } | _SETTINGS
