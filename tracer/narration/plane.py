"""Items as points: on a plane of their first two variables, or on a number line."""

from collections.abc import Sequence

import numpy as np

from tracer.core.dataset import Dataset
from tracer.core.numbers import Array
from tracer.document.drawings import AnyMark, Axis, Drawing, Label
from tracer.narration.scope import MOST_ITEMS_IN_TABLES


class Plane:
    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.positions = self.project(data.values)

    @staticmethod
    def project(points: Array) -> Array:
        positions = np.zeros((len(points), 2))
        positions[:, : points.shape[1]] = points[:, :2]
        return positions

    def labels(self) -> list[Label]:
        """Items at one place share a label."""
        if len(self.data) > MOST_ITEMS_IN_TABLES:
            return []
        places: dict[tuple[float, float], list[str]] = {}
        for label, (x, y) in zip(self.data.labels, self.positions.tolist(), strict=True):
            places.setdefault((x, y), []).append(label)
        return [Label(place, ", ".join(labels)) for place, labels in places.items()]

    def drawing(self, name: str, marks: Sequence[AnyMark]) -> Drawing:
        variables = self.data.variables
        upright = Axis(variables[1]) if len(variables) > 1 else Axis(ticks=())
        return Drawing(name, Axis(variables[0]), upright, tuple(marks), "plane")
