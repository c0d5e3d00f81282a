"""Fonts for figures: how wide a text is, and which installed fonts hold its characters."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from matplotlib import font_manager, get_data_path
from matplotlib.ft2font import FT2Font

from tracer.core.errors import InputError, quote
from tracer.core.messages import msg
from tracer.rendering.characters import is_wide

# matplotlib ships it. It is wider than a browser's sans-serif, so its measure leaves room for those too.
BASE_FAMILY = "DejaVu Sans"
_CHINESE_FAMILIES = (
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"),
    *("Heiti SC", "SimHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Noto Sans CJK JP", "SimSun"),
)
_MEASURED_AT = 100


@cache
def _base_font() -> FT2Font:
    font = FT2Font(str(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")))
    font.set_size(_MEASURED_AT, 72)
    return font


@lru_cache(maxsize=1 << 14)
def _advance(character: str) -> float:
    font = _base_font()
    if not font.get_char_index(ord(character)):
        return 1.25 if unicodedata.category(character) == "So" else 1.0
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / _MEASURED_AT


def text_width(text: str, size: float) -> float:
    return size * sum(map(_advance, text))


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Lines of about `width`, broken at spaces or between Chinese characters."""
    words = " ".join(text.split())
    whole = text_width(words, size)
    if whole <= width:
        return [words] if words else []
    width = max(width, whole / 3)
    lines, start, gap = [], 0, 0
    for end, character in enumerate(words):
        if character == " " or is_wide(character):
            gap = end
        if gap > start and text_width(words[start : end + 1], size) > width:
            lines.append(words[start:gap].strip())
            start = gap
    return [*lines, words[start:].strip()]


def families_for(text: str) -> list[str]:
    """Font families that between them hold every character."""
    missing = {c for c in text if not _base_font().get_char_index(ord(c)) and unicodedata.category(c) != "Cf"}
    missing -= {chr(code) for code in range(0xFE00, 0xFE10)}  # Variation selectors draw nothing.
    families = [BASE_FAMILY]
    missing = _cover(missing, families)
    if missing:
        _learn_new_fonts()
        missing = _cover(missing, families)
    if missing:
        raise _no_font(min(missing))
    return families


def _cover(missing: set[str], families: list[str]) -> set[str]:
    """Add families that hold missing characters, and return those still missing."""
    for family in _installed_families() if missing else ():
        with suppress(OSError, RuntimeError, ValueError):
            wanted = font_manager.FontProperties(family=[family])
            font = FT2Font(str(font_manager.findfont(wanted, fallback_to_default=False)))
            if held := {c for c in missing if font.get_char_index(ord(c))}:
                families.append(family)
                missing = missing - held
        if not missing:
            break
    return missing


def _installed_families() -> list[str]:
    """The best for Chinese first. A "last resort" font holds every character, as a box."""
    upright = {entry.name for entry in font_manager.fontManager.ttflist if entry.weight in (400, "normal", "regular")}
    known = {entry.name for entry in font_manager.fontManager.ttflist}
    others = sorted(name for name in upright if "lastresort" not in name.lower().replace(" ", ""))
    return [name for name in _CHINESE_FAMILIES if name in known] + others


def _learn_new_fonts() -> None:
    """matplotlib's list is made once, so it lacks a font that was installed on our advice."""
    known = {entry.fname for entry in font_manager.fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - known):
        with suppress(OSError, RuntimeError, ValueError):
            font_manager.fontManager.addfont(path)


def _no_font(character: str) -> InputError:
    if unicodedata.category(character) != "So" and is_wide(character):
        problem = msg(
            "No installed font can draw “{character}” in a figure. Install Noto Sans CJK "
            "(on Debian and Ubuntu, the package fonts-noto-cjk), or save as HTML or SVG.",
            character=quote(character),
        )
    else:
        problem = msg(
            "No installed font can draw “{character}” ({code}) in a figure. "
            "Install the Noto font for that script, or save as HTML or SVG.",
            character=quote(character),
            code=f"U+{ord(character):04X}",
        )
    return InputError(problem)
