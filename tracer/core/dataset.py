"""The data of a problem, after reading."""

from dataclasses import dataclass
from typing import Literal

from tracer.core.messages import Message
from tracer.core.numbers import Array, frozen

Kind = Literal["points", "distances", "squared-distances", "similarities"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Items by variables for points; otherwise a full symmetric matrix.

    `values` holds Fractions, or floats that each mean the decimal that they print as.
    `source` is a file's name without its folder, and `notes` say how it was read.
    """

    kind: Kind
    labels: tuple[str, ...]
    values: Array
    variables: tuple[str, ...] = ()
    source: str = ""
    notes: tuple[Message, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", frozen(self.values))

    def __len__(self) -> int:
        return len(self.labels)
