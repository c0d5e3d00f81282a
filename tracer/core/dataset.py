"""The data of a problem, after reading."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tracer.core.messages import Message
from tracer.core.numbers import Array, frozen

Kind = Literal["points", "distances", "squared-distances", "similarities"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Items by variables for points; otherwise a full symmetric matrix.

    `values` holds Fractions, or floats that each mean the decimal that they print as.
    `source` is a file's name without its folder, and `notes` say how it was read.
    `paths` are the files that were read, which no output may replace.
    `text` is the table as it was given, with whatever was left out, for a saved problem to keep.
    """

    kind: Kind
    labels: tuple[str, ...]
    values: Array
    variables: tuple[str, ...] = ()
    source: str = ""
    notes: tuple[Message, ...] = ()
    paths: tuple[Path, ...] = ()
    text: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", frozen(self.values))

    def __len__(self) -> int:
        return len(self.labels)
