"""The forms' fields: what each option is called on a page, and when it applies."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from tracer.core.linkage_names import LINKAGE_NAMES
from tracer.core.messages import Message, msg
from tracer.core.method import FLEXIBLE_METHODS
from tracer.core.options import OPTIONS, Option
from tracer.narration.titles import ALGORITHM_NAMES, UPDATE_NAMES

Condition = Mapping[str, tuple[str, ...]]

TREE: Condition = {"algorithm": ("hierarchical",)}
KMEANS: Condition = {"algorithm": ("kmeans",)}
FISHER: Condition = {"algorithm": ("fisher",)}
AUTOMATIC = msg("Automatic")


@dataclass(frozen=True)
class Field:
    """It shows `when` other fields have these values, and so does each choice in `choices_when`.

    The choice "" leaves the option to its default. A field `for_points` makes no sense for a matrix.
    """

    name: str
    label: Message
    kind: Literal["select", "text", "number", "flag", "lines"] = "text"
    choices: Mapping[str, Message] = field(default_factory=dict)
    hint: Message | None = None
    when: Condition = field(default_factory=dict)
    choices_when: Mapping[str, Condition] = field(default_factory=dict)
    for_points: bool = False
    initial: str = ""

    def condition(self, choice: str | None = None) -> str:
        return json.dumps(self.when if choice is None else self.choices_when.get(choice, {}))


@dataclass(frozen=True)
class Group:
    heading: Message
    fields: tuple[Field, ...]
    open: bool = False


def select(name: str, label: Message, default: Message, choices: Mapping[str, Message]) -> Field:
    return Field(name, label, "select", {"": default, **choices})


def group(heading: Message, *fields: Field, options: Mapping[str, Option] = OPTIONS, open: bool = False) -> Group:
    """The table of options says which algorithms each field is for."""
    placed = (
        replace(each, when={"algorithm": options[each.name].algorithms, **each.when}) if each.name in options else each
        for each in fields
    )
    return Group(heading, tuple(placed), open)


ALGORITHM = Field("algorithm", msg("Algorithm"), "select", ALGORITHM_NAMES)
METHOD = Field("method", msg("Linkage"), "select", {"ward": LINKAGE_NAMES["ward"], **LINKAGE_NAMES})
BETA = Field(
    "beta", msg("Coefficient β"), hint=msg("Below 1. Left empty, it is −1/4."), when={"method": FLEXIBLE_METHODS}
)
UPDATE = select("update", msg("Update rule"), AUTOMATIC, UPDATE_NAMES)
K = Field("k", msg("Number of clusters"), "number")
START = Field("start", msg("Starting clusters"), hint=msg("Such as A,B|C,D. Items left out start in no cluster."))
DIAMETER = Field(
    "diameter",
    msg("Diameter"),
    "select",
    {"squares": msg("Squared deviations from the mean"), "absolute": msg("Absolute deviations from the median")},
)
SCALE = Field(
    "scale",
    msg("Scale"),
    "select",
    {
        "": AUTOMATIC,
        "distance": msg("Distances as they are"),
        "squared": msg("Squared distances"),
        "ess": msg("Rise in the sum of squares"),
        "root": msg("Roots of the squares"),
    },
    choices_when={"distance": TREE, "ess": {**TREE, "method": ("ward",)}},
)
_TREE_METRICS = {
    "chebyshev": msg("Chebyshev"),
    "minkowski": msg("Minkowski"),
    "mahalanobis": msg("Mahalanobis"),
    "cosine": msg("Cosine"),
    "correlation": msg("Correlation"),
    "matching": msg("Simple matching"),
    "jaccard": msg("Jaccard"),
}
METRIC = Field(
    "metric",
    msg("Distance between points"),
    "select",
    {"": msg("Euclidean"), "manhattan": msg("Manhattan"), **_TREE_METRICS},
    choices_when=dict.fromkeys(_TREE_METRICS, TREE),
    for_points=True,
)
POWER = Field("power", msg("Minkowski’s power"), when={"metric": ("minkowski",)}, initial="3")
CONVENTION = select(
    "convention",
    msg("Textbook convention"),
    msg("None"),
    {
        "polish": msg("Polish textbooks"),
        "chinese": msg("Chinese textbooks"),
        "johnson-wichern": msg("Johnson and Wichern"),
        "phylogenetics": msg("Phylogenetics"),
        "scipy": msg("SciPy"),
    },
)
TITLE = Field("title", msg("Title"))
NUMBERS = select("numbers", msg("Numbers"), AUTOMATIC, {"fractions": msg("Fractions"), "decimals": msg("Decimals")})
DIGITS = Field("digits", msg("Decimals shown"), "number")
INPUTS = {
    "points": msg("Points"),
    "distances": msg("Distances"),
    "squared-distances": msg("Squared distances"),
}
