"""Values straight from their definitions, to set beside what the recurrence and the tables give."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np

from tracer.core.numbers import Array, Number, like, scalar
from tracer.engine.fisher.records import FisherRun
from tracer.engine.hierarchical.metrics import plain_name
from tracer.engine.hierarchical.records import HierarchicalRun
from tracer.engine.space import Space

_HALVING = ("median", "weighted")


def mean_of(space: Space, items: Sequence[int]) -> Array:
    return space.outward(space.columns[:, list(items)].sum(axis=1) / len(items))


def median_of(space: Space, items: Sequence[int]) -> Array:
    values = np.sort(space.columns[0, list(items)])
    return space.outward(values[[(len(items) - 1) // 2, len(items) // 2]].sum(keepdims=True) / 2)


def sum_of_squares(space: Space, items: Sequence[int]) -> Number:
    points = space.columns[:, list(items)]
    return scalar(space.squared_lengths(points - points.sum(axis=1, keepdims=True) / len(items)).sum())


def euclidean_space(run: HierarchicalRun) -> Space | None:
    """The points, if the matrix holds their Euclidean distances."""
    return run.space if plain_name(run.method.metric) == "euclidean" else None


def member_shares(run: HierarchicalRun, node: int) -> dict[int, Fraction]:
    """How much each member counts: equally or, for median and weighted linkage, half as much at each merge."""
    tree = run.tree
    if run.method.method not in _HALVING:
        return dict.fromkeys(tree.members(node), Fraction(1, tree.sizes[node]))
    shares, pending = {}, [(node, Fraction(1))]
    while pending:
        part, share = pending.pop()
        if part < tree.n:
            shares[part] = share
        else:
            link = tree.links[part - tree.n]
            pending += [(link.left, share / 2), (link.right, share / 2)]
    return dict(sorted(shares.items()))


def representative(run: HierarchicalRun, space: Space, node: int) -> Array:
    """The point that stands for a cluster: its centroid or, for the median method, its midpoint of midpoints."""
    shares = member_shares(run, node)
    weights = np.array([like(space.columns, share) for share in shares.values()])
    return space.outward(space.columns[:, list(shares)] @ weights)


def mean_entry(run: HierarchicalRun, a: int, b: int) -> Number:
    """The mean of the starting entries between two clusters' members, each counted by its share."""
    ours, theirs = member_shares(run, a), member_shares(run, b)
    return scalar(sum(u * v * run.tree.entry(i, j) for i, u in ours.items() for j, v in theirs.items()))


def all_partitions(run: FisherRun, k: int) -> Iterator[tuple[tuple[tuple[int, int], ...], tuple[Number, ...], Number]]:
    """Every way to form k classes: its runs, their diameters and its loss."""
    n = run.tables.n
    for gaps in combinations(range(1, n), k - 1):
        runs = tuple((before + 1, last) for before, last in pairwise((0, *gaps, n)))
        diameters = tuple(run.tables.diameter(*span) for span in runs)
        yield runs, diameters, scalar(sum(diameters))
