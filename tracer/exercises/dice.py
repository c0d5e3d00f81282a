"""Random whole numbers that are the same on every machine."""

import hashlib
import random


class Dice:
    """A stream of its own for each name, so that drawing one variant never disturbs another."""

    def __init__(self, *name: object) -> None:
        digest = hashlib.sha256("\n".join(map(str, name)).encode()).digest()
        self._source = random.Random(int.from_bytes(digest))

    def between(self, least: int, most: int) -> int:
        """Both ends included. Of Python's generators, only `random()` is promised to stay as it is."""
        return least + int(self._source.random() * (most - least + 1))

    def index(self, count: int) -> int:
        return self.between(0, count - 1)
