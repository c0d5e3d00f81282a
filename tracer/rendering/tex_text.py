"""Text made safe for TeX, and what a document needs in order to show it."""

import re
import unicodedata
from functools import lru_cache

from tracer.rendering.characters import is_wide, typeset_width
from tracer.rendering.table_layout import NARROWEST_WRAP

BREAK_IF_NEEDED = r"\trBreak "
OTHER_SCRIPT = r"\trOtherScript"

_GREEK_NAMES = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau varphi chi psi omega "
    "Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega"
)
_SIGN_NAMES = "approx leq geq neq rightarrow leftarrow in cup cap cdot times pm infty surd sum Vert"
MATH_COMMANDS = {
    character: "\\" + name
    for characters, names in (("αβγδεζηθικλμνξπρστφχψωΓΔΘΛΠΣΦΨΩ", _GREEK_NAMES), ("≈≤≥≠→←∈∪∩·×±∞√∑‖", _SIGN_NAMES))
    for character, name in zip(characters, names.split(), strict=True)
} | {"−": "-"}
_ESCAPES = (
    {character: "\\" + character for character in "#$%&_{}"}
    | {character: rf"\ensuremath{{{command}}}" for character, command in MATH_COMMANDS.items()}
    | {small: rf"\textsuperscript{{{digit}}}" for digit, small in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
    | {small: rf"\textsubscript{{{digit}}}" for digit, small in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "'": r"\textquotesingle{}",
        "`": r"\textasciigrave{}",
        # After \\ or \item, these would open an argument.
        "[": "{[}",
        "*": "{*}",
        "\u00a0": "~",
        "\u2009": r"\,",
        "\u202f": r"\,",
    }
)
# What Latin Modern shows under pdfLaTeX and XeLaTeX alike.
_LATIN = re.compile("[ -~¡-¬®-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„†‡•…‰‹›€™]")
_LIGATURE = re.compile(r"(?<=-)(?=[-–])|(?<=–)(?=-)|(?<=,)(?=,)|(?<=[!?])(?=‘)")
_APOSTROPHE = re.compile(r"(?<=[a-z]{3})\\textquotesingle\{\}(?=[a-z ])")
_GREEK_WORD = re.compile("[Α-ω]{2}")
_TOKEN = re.compile(r"[^\W\d_]+|.")


@lru_cache(maxsize=4096)
def escape_tex(text: str) -> str:
    visible = "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
    words = (BREAK_IF_NEEDED.join(map(_escape_word, _fragments(word))) for word in visible.split(" "))
    return _APOSTROPHE.sub("'", " ".join(words))


def has_chinese(source: str) -> bool:
    return any(map(is_wide, set(source)))


def _fragments(word: str) -> list[str]:
    """A word too long for a narrow column, in parts. Chinese breaks by itself."""
    if all(typeset_width(run) <= NARROWEST_WRAP for run in re.split("[\u3000-\u9fff\uff00-\uffef]", word)):
        return [word]
    parts = re.findall(r"[^,;+/)]+[,;+/)]*|[,;+/)]+", word)
    return [
        f for part in parts for f in ([part] if typeset_width(part) <= NARROWEST_WRAP else re.findall(".{1,6}", part))
    ]


def _escape_word(word: str) -> str:
    return r"\/".join("".join(map(_escape_token, _TOKEN.findall(part))) for part in _LIGATURE.split(word))


def _escape_token(token: str) -> str:
    foreign = [c for c in token if c not in _ESCAPES and not _LATIN.match(c) and not is_wide(c)]
    if foreign or _GREEK_WORD.search(token):
        return f"{OTHER_SCRIPT}{{{token}}}"
    return "".join(_ESCAPES.get(character, character) for character in token)
