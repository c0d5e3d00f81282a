"""The engine's two hooks. Carried rounding, tie rules and a person's replayed work are all policies."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from tracer.core.addresses import ChoiceAddress, Distances, Height, ValueAddress
from tracer.core.numbers import Array, round_half_away

Choice = TypeVar("Choice")


class Policy:
    """Changes nothing, and takes the first candidate.

    Only a policy that `watches` is called. Without one, the engine may work on many items at once.
    """

    watches = False

    def settle(self, address: ValueAddress, values: Array) -> Array:
        """The values to go on with. A single value comes as an array of one."""
        return values

    def choose(self, address: ChoiceAddress, candidates: Sequence[Choice]) -> Choice:
        """`candidates` are the right choices, the method's own first. Any possible choice may be returned."""
        return candidates[0]


class Carry(Policy):
    """Rounds each computed value and goes on from it, as on paper."""

    watches = True

    def __init__(self, decimals: int) -> None:
        self.decimals = decimals

    def settle(self, address: ValueAddress, values: Array) -> Array:
        copied = isinstance(address, Height) or (isinstance(address, Distances) and address.given)
        return values if copied else carried(values, self.decimals)


def policy_for(carry: int | None) -> Policy:
    return Policy() if carry is None else Carry(carry)


def carried(values: Any, decimals: int | None) -> Any:
    """A number or an array as it is written down under `--carry`."""
    if decimals is None:
        return values
    if isinstance(values, np.ndarray):
        return np.array([round_half_away(v, decimals) for v in values.flat], dtype=object).reshape(values.shape)
    return round_half_away(values, decimals)
