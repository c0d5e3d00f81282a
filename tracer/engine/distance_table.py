"""Every distance of a hierarchical run, in one table.

Clusters are nodes: items are 0…n−1 and the merges make n, n+1, …. A node's slot is its first member, so the
living clusters in order of slot are the clusters in order of number. The distance between two nodes stands in the
younger one's row, at the older one's slot. No entry is ever overwritten, so every step's matrix can be read later.
"""

from typing import Any

import numpy as np

from tracer.core.numbers import Array, filled

# Mirroring this many rows at once keeps both sides of the copy in the cache.
_MIRRORED_ROWS = 32


def entry_index(row_start_a: Any, slot_a: Any, row_start_b: Any, slot_b: Any) -> Any:
    """Where the distance between a and b stands. The younger node's row starts later, so its index is the larger."""
    return np.maximum(row_start_a + slot_b, row_start_b + slot_a)


class LivingClusters:
    """The table while it is filled, and the clusters that are still apart, in order of number."""

    def __init__(self, n: int, exact: bool) -> None:
        self.n = n
        shape = (2 * n - 1) * n
        self.entries = filled(shape, 0, np.empty(0, object)) if exact else np.zeros(shape)
        self.slots = np.arange(n)
        self.row_starts = self.slots * n
        # Items' rows are filled in both directions, so only merged clusters' rows need to be looked across.
        self._merged_row_starts = np.zeros_like(self.slots)
        self.sizes = np.ones(n, dtype=self.entries.dtype)
        self._next_row_start = n * n

    def __len__(self) -> int:
        return len(self.slots)

    def start_with(self, item: int, row: Array) -> None:
        """Take an item's distances to the items before it, in order of item."""
        n = self.n
        self.entries[item * n : item * n + item] = row
        if item % _MIRRORED_ROWS == _MIRRORED_ROWS - 1 or item == n - 1:
            square, band = self.entries[: n * n].reshape(n, n), slice(item - item % _MIRRORED_ROWS, item + 1)
            square[: band.start, band] = square[band, : band.start].T
            square[band, band] = square[band, band] + square[band, band].T

    def node(self, position: int) -> int:
        return int(self.row_starts[position]) // self.n

    def row(self, position: int) -> Array:
        """One cluster's distances to all the living ones."""
        index = entry_index(self.row_starts[position], self.slots[position], self._merged_row_starts, self.slots)
        return np.asarray(self.entries.take(index))

    def row_to_older(self, position: int) -> Array:
        """The same, but infinite except to older clusters. It reads one stretch of memory, so it is quicker."""
        start = self.row_starts[position]
        row = self.entries[start : start + self.n].take(self.slots)
        np.putmask(row, self.row_starts >= start, np.inf)
        return row

    def merge(self, p: int, q: int, row: Array) -> None:
        """Put the merged cluster, with its distances, at p, and remove q."""
        start = self._next_row_start
        self._next_row_start += self.n
        row[p] = row[q] = self.entries[0]
        self.entries[start : start + self.n][self.slots] = row
        self.row_starts[p] = self._merged_row_starts[p] = start
        self.sizes[p] += self.sizes[q]
        self.slots = without(self.slots, q)
        self.row_starts = without(self.row_starts, q)
        self._merged_row_starts = without(self._merged_row_starts, q)
        self.sizes = without(self.sizes, q)


def without(values: Array, position: int) -> Array:
    """Close the gap in place."""
    values[position:-1] = values[position + 1 :]
    return values[:-1]
