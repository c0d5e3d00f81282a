"""A problem: an algorithm, its data and the options that were given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from tracer.core.dataset import Dataset
from tracer.core.look import Look, look_for
from tracer.core.method import Method, method_for
from tracer.core.notation import CONVENTIONS, Notation, notation_for
from tracer.core.options import ALGORITHM, read_options

# Of each set, one option at most applies, so a later one replaces an earlier one.
_ALTERNATIVES = ({"clusters", "cut"}, {"start", "centers", "start_from", "seed"})


@dataclass(frozen=True, eq=False)
class Problem:
    """Making one checks it. `given` holds only what a person chose; the rest fill in the defaults."""

    algorithm: str
    data: Dataset
    given: Mapping[str, Any] = field(default_factory=dict)
    method: Method = field(init=False)
    notation: Notation = field(init=False)
    look: Look = field(init=False)

    def __post_init__(self) -> None:
        algorithm = ALGORITHM.read(self.algorithm)
        given = read_options(algorithm, self.given)
        object.__setattr__(self, "algorithm", algorithm)
        object.__setattr__(self, "given", MappingProxyType(given))
        object.__setattr__(self, "method", method_for(algorithm, self.data, given))
        object.__setattr__(self, "notation", notation_for(given))
        object.__setattr__(self, "look", look_for(given))

    def with_options(self, **options: Any) -> "Problem":
        """The same data under other options. None takes an option away."""
        return Problem(self.algorithm, self.data, overridden(self.given, options))

    def fixes(self, name: str) -> bool:
        """Whether an option was chosen, directly or through a convention, and not left to its default."""
        if name == "scale" and self.algorithm == "hierarchical" and name not in self.given:
            convention = CONVENTIONS[self.given.get("convention", "none")]
            return convention.scale(self.given.get("method", "ward")) is not None
        return name in self.given


def overridden(stored: Mapping[str, Any], newer: Mapping[str, Any]) -> dict[str, Any]:
    """Stored options under newer ones, less those that the newer ones make void."""
    chosen = {name for name, value in newer.items() if value is not None}
    void = {name for names in _ALTERNATIVES if names & chosen for name in names}
    if "method" in chosen and not str(newer["method"]).startswith("flexible"):
        void.add("beta")
    return {**{name: value for name, value in stored.items() if name not in void}, **newer}
