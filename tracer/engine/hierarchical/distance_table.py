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
        self._rows = self.entries.reshape(-1, n)
        self.nodes = list(range(n))
        self.is_living = [True] * n
        self.slots = np.arange(n)
        self.sizes = np.ones(n, dtype=self.entries.dtype)
        # Items' rows are filled in both directions, so only merged clusters' rows need to be looked across.
        self._merged_row_starts = np.zeros_like(self.slots)
        self._rows_read: dict[int, Array] = {}

    def __len__(self) -> int:
        return len(self.nodes)

    def start_with(self, item: int, row: Array) -> None:
        """Take an item's distances to the items before it, in order of item."""
        rows = self._rows
        rows[item, :item] = row
        if item % _MIRRORED_ROWS == _MIRRORED_ROWS - 1 or item == self.n - 1:
            band = slice(item - item % _MIRRORED_ROWS, item + 1)
            rows[: band.start, band] = rows[band, : band.start].T
            rows[band, band] = rows[band, band] + rows[band, band].T

    def row(self, position: int) -> Array:
        """One cluster's distances to all the living ones. It is kept until the next merge."""
        if position not in self._rows_read:
            start, slot = self.nodes[position] * self.n, self.slots[position]
            self._rows_read[position] = self.entries.take(entry_index(start, slot, self._merged_row_starts, self.slots))
        return self._rows_read[position]

    def row_to_older(self, position: int) -> Array:
        """The same, but infinite except to older clusters, and ended early where none of those follows.

        It reads one stretch of memory, so it is quicker.
        """
        node = self.nodes[position]
        end = position + 1 if node < self.n else None
        row: Array = self._rows[node].take(self.slots[:end])
        np.putmask(row, self._merged_row_starts[:end] >= max(node, self.n) * self.n, np.inf)
        row[position] = np.inf
        return row

    def merge(self, p: int, q: int, row: Array) -> None:
        """Put the merged cluster, with its distances, at p, and remove q."""
        node = len(self.is_living)
        self.is_living.append(True)
        self.is_living[self.nodes[p]] = self.is_living[self.nodes.pop(q)] = False
        self._rows_read.clear()
        row[p] = row[q] = self.entries[0]
        self._rows[node][self.slots] = row
        self.nodes[p], self._merged_row_starts[p] = node, node * self.n
        self.sizes[p] += self.sizes[q]
        self.slots = without(self.slots, q)
        self._merged_row_starts = without(self._merged_row_starts, q)
        self.sizes = without(self.sizes, q)


def without(values: Array, position: int) -> Array:
    """Close the gap in place."""
    values[position:-1] = values[position + 1 :]
    return values[:-1]
