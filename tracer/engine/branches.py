"""What would have come of the other choice at a tie: the same engine, run again with that one choice changed."""

from collections.abc import Sequence
from typing import Any

from tracer.core.addresses import ChoiceAddress, ValueAddress
from tracer.core.numbers import Array
from tracer.core.policy import Choice, Policy, policy_for

MOST_BRANCHING_ITEMS = 30


class Instead(Policy):
    watches = True

    def __init__(self, carry: int | None, address: ChoiceAddress, choice: Any) -> None:
        self._own, self._address, self._choice = policy_for(carry), address, choice

    def settle(self, address: ValueAddress, values: Array) -> Array:
        return self._own.settle(address, values)

    def choose(self, address: ChoiceAddress, candidates: Sequence[Choice]) -> Choice:
        choice: Choice = self._choice if address == self._address else candidates[0]
        return choice
