"""SVG from a Scene that matplotlib has painted once: alone in a file, or many times in a page."""

import re
from itertools import groupby

from tracer.rendering.figures.scene import COLOURS, Layer, Pen, Scene

FONT_FAMILIES = (
    "'Segoe UI', 'Helvetica Neue', Arial, 'Noto Sans', 'DejaVu Sans', "
    "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
)
_GROUP = re.compile(r'<g id="layer_\d+">(.*?)</g>', re.DOTALL)
_ELEMENT = re.compile(r'<path d="([^"]*)"|<text [^>]*?(transform="[^"]*")[^>]*>([^<]*)</text>')
_SPACE_AROUND_COMMAND = re.compile(r"\s*([MLCz])\s*")


class SvgFigure:
    """Each layer's geometry, bare of style, so that a step can show it with the pen that it needs."""

    def __init__(self, scene: Scene, painted: str) -> None:
        self.scene = scene
        self._parts = {layer: _bare(group) for layer, group in zip(scene.layers, _GROUP.findall(painted), strict=True)}
        self._ids: dict[Layer, str] = {}

    @property
    def view_box(self) -> str:
        return f"0 0 {self.scene.page.width:g} {self.scene.page.height:g}"

    def content(self, step: int | None, id_prefix: str | None = None) -> str:
        """What shows at a step. With a prefix, a layer is written out once and referred to after that."""
        shown = (layer for layer in self.scene.layers if layer.shows_at(step))
        return "".join(
            f"<g {attributes(pen)}>{''.join(self._part(layer, id_prefix) for layer in layers)}</g>"
            for pen, layers in groupby(shown, lambda layer: layer.pen_at(step))
        )

    def file(self, step: int | None, lang: str) -> bytes:
        page = self.scene.page
        return (
            '<?xml version="1.0" encoding="utf-8"?>\n'
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{page.width:g}pt" height="{page.height:g}pt" '
            f'viewBox="{self.view_box}" xml:lang="{lang}" font-family="{FONT_FAMILIES}" stroke-linejoin="round">'
            f'<rect width="100%" height="100%" fill="#fff"/>{self.content(step)}</svg>\n'
        ).encode()

    def _part(self, layer: Layer, id_prefix: str | None) -> str:
        if id_prefix is None:
            return self._parts[layer]
        if layer in self._ids:
            return f'<use href="#{self._ids[layer]}"/>'
        self._ids[layer] = f"{id_prefix}-{len(self._ids)}"
        return f'<g id="{self._ids[layer]}">{self._parts[layer]}</g>'


def attributes(pen: Pen) -> str:
    """Plain attributes, which need no stylesheet and which a page's theme overrides through the class."""
    colour = COLOURS[pen.colour]
    written = f'class="mark-{pen.kind} pen-{pen.colour}" color="{colour}" '
    if pen.size:
        weight = ' font-weight="bold"' if pen.bold else ""
        return f'{written}fill="currentColor" font-size="{pen.size:g}" text-anchor="{pen.anchor}"{weight}'
    written += f'fill="currentColor" fill-opacity="{pen.fill:g}"' if pen.fill else 'fill="none"'
    if pen.width:
        written += f' stroke="currentColor" stroke-width="{pen.width:g}"'
    if pen.dashes:
        written += ' stroke-dasharray="{}"'.format(" ".join(map(str, pen.dashes)))
    return written


def _bare(group: str) -> str:
    return "".join(
        '<path d="{}"/>'.format(_SPACE_AROUND_COMMAND.sub(r"\1", path)) if path else f"<text {place}>{text}</text>"
        for path, place, text in _ELEMENT.findall(group)
    )
