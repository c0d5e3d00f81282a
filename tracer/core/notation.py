"""Notation changes names and layout, never a number. A convention is a named set of defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

NOTATION_CHOICES = {
    "names": ("members", "numbers", "g", "brackets", "nested", "indices"),
    "merged_goes": ("p", "first", "after-merged", "last"),
    "triangle": ("lower", "upper", "full"),
    "symbols": ("greek", "polish", "chinese", "johnson-wichern"),
    "node_height": ("full", "half"),
    "schedule": ("names", "linkage"),
}


@dataclass(frozen=True)
class Notation:
    names: str = "members"
    merged_goes: str = "p"
    triangle: str = "lower"
    symbols: str = "greek"
    node_height: str = "full"
    schedule: str = "names"


@dataclass(frozen=True)
class Convention:
    """`scales` and `ties` are keyed by linkage method, with "*" for all others."""

    notation: Notation = field(default_factory=Notation)
    scales: Mapping[str, str] = field(default_factory=dict)
    ties: Mapping[str, str] = field(default_factory=dict)

    def scale(self, method: str) -> str | None:
        return self.scales.get(method, self.scales.get("*"))


CONVENTIONS = {
    "none": Convention(),
    "polish": Convention(Notation("numbers", "p", "full", "polish"), {"*": "distance"}),
    "chinese": Convention(
        Notation("g", "first", "lower", "chinese"),
        {"single": "distance", "complete": "distance", "ward": "ess", "*": "squared"},
        {"single": "together"},
    ),
    "johnson-wichern": Convention(Notation("brackets", "after-merged", "lower", "johnson-wichern")),
    "phylogenetics": Convention(Notation("nested", "first", "full", node_height="half"), ties={"single": "together"}),
    "scipy": Convention(
        Notation("indices", "last", "full", schedule="linkage"),
        dict.fromkeys(("ward", "centroid", "median"), "root"),
    ),
}


def notation_for(given: Mapping[str, Any]) -> Notation:
    chosen = {name: given[name] for name in NOTATION_CHOICES if name in given}
    return replace(CONVENTIONS[given.get("convention", "none")].notation, **chosen)
