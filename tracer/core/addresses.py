"""Names for the values and decisions of a run, which stay the same whatever the ties and the notation.

Items and k-means clusters count from 0. Passes, and Fisher's samples and classes, count from 1, as in books.
"""

from dataclasses import dataclass
from typing import TypeAlias

Members: TypeAlias = frozenset[int]


@dataclass(frozen=True)
class Distances:
    """A row of the matrix: from a new cluster to all others, or from an item to the items before it.

    `given` marks entries that stand in the data as typed.
    """

    cluster: Members
    others: tuple[Members, ...]
    given: bool = False


@dataclass(frozen=True)
class NextMerge:
    """Which two of `clusters` merge, as positions p < q. A `chained` merge goes on with a `together` step."""

    clusters: tuple[Members, ...]
    chained: bool = False


@dataclass(frozen=True)
class Height:
    """The entry read off the matrix for a merge, before any root is taken."""

    first: Members
    second: Members


@dataclass(frozen=True)
class Center:
    """A centre: at the start (pass 0), after `item` moved, or after a whole pass (no item)."""

    pass_number: int
    item: int | None
    cluster: int
    members: Members


@dataclass(frozen=True)
class CenterDistances:
    """From an item to every centre, before any root is taken."""

    pass_number: int
    item: int


@dataclass(frozen=True)
class Assignment:
    """Which cluster an item goes to. `current` is None while it is unassigned."""

    pass_number: int
    item: int
    current: int | None


@dataclass(frozen=True)
class Refill:
    """Which item an empty cluster takes."""

    pass_number: int
    cluster: int


@dataclass(frozen=True)
class AnotherPass:
    """Whether a pass follows this one."""

    pass_number: int


@dataclass(frozen=True)
class Diameters:
    """D(1, last) … D(last, last)."""

    last: int


@dataclass(frozen=True)
class Cut:
    """The first sample of the last class, when m samples form k classes."""

    m: int
    k: int


@dataclass(frozen=True)
class Loss:
    """L(m, k), once its cut is chosen."""

    m: int
    k: int


ValueAddress: TypeAlias = Distances | Height | Center | CenterDistances | Diameters | Loss
ChoiceAddress: TypeAlias = NextMerge | Assignment | Refill | AnotherPass | Cut
