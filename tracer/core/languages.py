"""The languages on offer: English, and one for each catalogue in tracer/locales."""

from pathlib import Path

LOCALES = Path(__file__).parent.parent / "locales"


def languages() -> tuple[str, ...]:
    return ("en", *sorted(path.stem for path in LOCALES.glob("*.po")))
