"""How a document is presented."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tracer.core.option_values import step_numbers
from tracer.core.options import in_group


@dataclass(frozen=True)
class Look:
    """None leaves a choice to the size and kind of the data."""

    lang: str = "en"
    title: str | None = None
    detail: str | None = None
    steps: frozenset[int] | None = None
    explain: bool = False
    digits: int | None = None
    numbers: str | None = None
    layout: str = "article"
    templates: str | None = None


def look_for(given: Mapping[str, Any]) -> Look:
    chosen = in_group(given, "look")
    if "steps" in chosen:
        chosen["steps"] = step_numbers(chosen["steps"])
    return Look(**chosen)
