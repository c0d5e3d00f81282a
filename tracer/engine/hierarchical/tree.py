"""The finished tree, from which every snapshot of a hierarchical run is read on demand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tracer.core.method import HierarchicalMethod
from tracer.core.numbers import Array, Number, frozen, is_exact, root, scalar
from tracer.core.policy import carried
from tracer.engine.hierarchical.distance_table import entry_index


class Link(NamedTuple):
    """Clusters number p < q, which are the nodes `left` and `right`, merged at the matrix entry `value`."""

    p: int
    q: int
    left: int
    right: int
    value: Number


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Nodes 0…n−1 are the items, and link i makes node n + i."""

    labels: Sequence[str]
    method: HierarchicalMethod
    links: tuple[Link, ...]
    _entries: Array

    def __post_init__(self) -> None:
        object.__setattr__(self, "_entries", frozen(self._entries))

    @property
    def n(self) -> int:
        return len(self.labels)

    @property
    def exact(self) -> bool:
        return is_exact(self._entries)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        sizes = [1] * self.n
        for link in self.links:
            sizes.append(sizes[link.left] + sizes[link.right])
        return tuple(sizes)

    @cached_property
    def first_members(self) -> Array:
        firsts = list(range(self.n))
        for link in self.links:
            firsts.append(firsts[link.left])
        return frozen(np.array(firsts))

    @cached_property
    def leaf_starts(self) -> tuple[int, ...]:
        """Where each node's members begin in `leaf_order`."""
        starts = [0] * (2 * self.n - 1)
        for node, link in reversed(list(enumerate(self.links, self.n))):
            starts[link.left], starts[link.right] = starts[node], starts[node] + self.sizes[link.left]
        return tuple(starts)

    @cached_property
    def leaf_order(self) -> Array:
        """The items as a dendrogram lists them."""
        return frozen(np.argsort(self.leaf_starts[: self.n]))

    @cached_property
    def _merged_by(self) -> Array:
        merged_by = np.full(2 * self.n - 1, self.n)
        for index, link in enumerate(self.links):
            merged_by[link.left] = merged_by[link.right] = index
        return merged_by

    def members(self, node: int) -> tuple[int, ...]:
        """In input order."""
        start = self.leaf_starts[node]
        return tuple(np.sort(self.leaf_order[start : start + self.sizes[node]]).tolist())

    def member_labels(self, node: int) -> tuple[str, ...]:
        return tuple(self.labels[item] for item in self.members(node))

    def nodes_after(self, merges: int) -> tuple[int, ...]:
        """The clusters left by that many merges, in order of number."""
        living = np.flatnonzero(self._merged_by[: self.n + merges] >= merges)
        return tuple(living[np.argsort(self.first_members[living])].tolist())

    def matrix(self, nodes: Sequence[int]) -> Array:
        """The entries between nodes that lived at one time."""
        starts, slots = np.array(nodes) * self.n, self.first_members[list(nodes)]
        matrix = np.empty((len(nodes), len(nodes)), dtype=self._entries.dtype)
        for row, start, slot in zip(matrix, starts, slots, strict=True):
            row[:] = self._entries[entry_index(start, slot, starts, slots)]
        return frozen(matrix)

    def entry(self, a: int, b: int) -> Number:
        younger, older = max(a, b), min(a, b)
        return scalar(self._entries[younger * self.n + self.first_members[older]])

    def reported(self, value: Number) -> Number:
        """A matrix entry as a height."""
        if self.method.scale != "root":
            return value
        height: Number = carried(root(value), self.method.carry)
        return height
