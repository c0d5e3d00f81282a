"""Fisher's optimal partition of ordered samples, by dynamic programming.

    L(m, 1) = D(1, m)        L(m, k) = min over k ≤ j ≤ m of L(j − 1, k − 1) + D(j, m)

The tables are filled a sample m at a time, for every k at once.
"""

from dataclasses import replace

import numpy as np

from tracer.core.addresses import Cut, Diameters, Loss
from tracer.core.dataset import Dataset
from tracer.core.method import FisherMethod
from tracer.core.numbers import Array, frozen, tie_limit
from tracer.core.policy import Policy, policy_for
from tracer.engine.diameters import absolute_diameters, squared_diameters
from tracer.engine.fisher_records import FisherRun, FisherTables, column_start
from tracer.engine.space import space_of


def run_fisher(data: Dataset, method: FisherMethod, policy: Policy | None = None) -> FisherRun:
    policy = policy or policy_for(method.carry)
    absolute = method.diameter == "absolute"
    space = space_of(data, method, linear=absolute)
    n, most, dtype = len(data), method.most_classes, space.columns.dtype
    order = np.argsort(space.columns[0], kind="stable") if method.sort else np.arange(n)
    space = replace(space, columns=space.columns.take(order, axis=1))

    diameters = np.empty(column_start(n + 1), dtype=dtype)
    # losses[k, m] is L(m, k): infinite where m samples cannot form k classes.
    losses = np.full((most + 1, n + 1), np.inf, dtype=dtype)
    cuts = np.ones((most + 1, n + 1), dtype=np.intp)
    for m, column in enumerate((absolute_diameters if absolute else squared_diameters)(space), 1):
        if policy.watches:
            column = policy.settle(Diameters(m), column.copy())
        diameters[column_start(m) : column_start(m + 1)] = column
        top = min(m, most)
        candidates = losses[1:top, :m] + column
        least = candidates.min(axis=1)
        tied = candidates <= tie_limit(least)[:, None]
        losses[1, m], losses[2 : top + 1, m], cuts[2 : top + 1, m] = column[0], least, tied.argmax(axis=1) + 1
        if policy.watches:
            _settle_cells(policy, m, candidates, tied, losses[:, m], cuts[:, m])
    tables = FisherTables(data.labels, frozen(order), frozen(diameters), frozen(losses), frozen(cuts))
    return FisherRun(data, method, space, tables)


def _settle_cells(policy: Policy, m: int, candidates: Array, tied: Array, losses: Array, cuts: Array) -> None:
    losses[1:2] = policy.settle(Loss(m, 1), losses[1:2].copy())
    for k, (row, best) in enumerate(zip(candidates, tied, strict=True), 2):
        cuts[k] = cut = policy.choose(Cut(m, k), (np.flatnonzero(best) + 1).tolist())
        losses[k : k + 1] = policy.settle(Loss(m, k), row[cut - 1 : cut].copy())
