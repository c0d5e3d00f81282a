"""Finding the smallest entry, and its ties, without searching the whole matrix at every step."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from tracer.core.numbers import Array, tie_limit
from tracer.engine.distance_table import LivingClusters, without

Pair = tuple[int, int]


class ClosestPairs:
    """The pairs of positions p < q at the smallest distance.

    A cluster's distances to older clusters never change, they only drop out. So the least of them, once found,
    stays a lower bound, and needs another look only when it is the smallest bound of all. Tied pairs can be
    millions, so they are counted by their p, and the counts are kept up until the tie is used up.
    """

    def __init__(self, clusters: LivingClusters, bounds: Array) -> None:
        self._clusters = clusters
        self._bounds = bounds
        self._only: Pair | None = None
        self._tied_after: Array | None = None
        self._least: Any = None
        self.limit: Any = None
        self.count = 0

    def find(self) -> None:
        if self._tied_after is not None:
            return
        bounds = self._bounds
        while True:
            position = int(bounds.argmin())
            bound = bounds[position]
            row, least = self._tighten(position)
            if least <= bound:
                break
        self._least, self.limit = least, tie_limit(least)
        partners, rivals = (row <= self.limit).nonzero()[0], (bounds <= self.limit).nonzero()[0].tolist()
        if len(partners) > 1 or any(self._tighten(rival)[1] <= self.limit for rival in rivals if rival != position):
            self._count_ties()
        else:
            self._only, self.count = _ordered(position, int(partners[0])), 1

    def _tighten(self, position: int) -> tuple[Array, Any]:
        """Make a bound exact, and give it with its row."""
        row = self._clusters.row_to_older(position)
        self._bounds[position] = least = row[row.argmin()]
        return row, least

    def _count_ties(self) -> None:
        tied_after = np.zeros(len(self._clusters), dtype=np.intp)
        for position in (self._bounds <= self.limit).nonzero()[0]:
            tied = self._tighten(position)[0] <= self.limit
            tied_after[:position] += tied[:position]
            tied_after[position] += np.count_nonzero(tied[position:])
        self._only, self._tied_after, self.count = None, tied_after, int(tied_after.sum())

    def pairs(self, backwards: bool = False) -> Iterator[Pair]:
        """In order of p and then q."""
        if self._tied_after is None:
            assert self._only is not None
            yield self._only
            return
        order = slice(None, None, -1 if backwards else 1)
        for p in self._tied_after.nonzero()[0][order]:
            for after in (self._clusters.row(p)[p + 1 :] <= self.limit).nonzero()[0][order]:
                yield int(p), int(p + 1 + after)

    def merged(self, p: int, q: int, row_p: Array, row_q: Array, new_row: Array) -> None:
        """Take in a merge, given the three rows by the positions before it. This spoils `new_row`."""
        new_row[p] = new_row[q] = np.inf
        self._bounds[p] = least = new_row[new_row.argmin()]
        self._bounds = without(self._bounds, q)
        if self._tied_after is None:
            return
        tied_after, now_tied = self._tied_after, new_row <= self.limit
        tied_after[:p] -= row_p[:p] <= self.limit
        tied_after[:q] -= row_q[:q] <= self.limit
        tied_after[:p] += now_tied[:p]
        tied_after[p] = np.count_nonzero(now_tied[p:])
        tied_after = without(tied_after, q)
        self.count = int(tied_after.sum())
        self._tied_after = tied_after if self.count and tie_limit(least) >= self._least else None


def _ordered(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)
