"""What a notation calls the clusters of a tree, and the order in which it lists them."""

from collections.abc import Sequence

from tracer.core.notation import Notation

LONGEST_NAME = 24
_MOST_NAMED_MEMBERS = LONGEST_NAME


class ClusterNames:
    """Follows a tree as it grows. Nodes 0…n−1 are the items, and each merge makes the next node.

    A cluster whose members would make too long a name is called by its first one and its size: {A, … (12)}.
    """

    def __init__(self, labels: Sequence[str], notation: Notation) -> None:
        self.labels, self.notation = labels, notation
        n = len(labels)
        self._first_members: list[tuple[int, ...]] = [(item,) for item in range(n)]
        self._sizes = [1] * n
        self._children: list[tuple[int, ...]] = [()] * n
        self._serials = list(range(1, n + 1))
        self._single_characters = all(len(label) == 1 for label in labels)
        self._letters = self._single_characters and all(label.isalpha() for label in labels)

    def merge(self, left: int, right: int, same_step: bool = False) -> int:
        """`same_step` goes on with the last merge, as `together` does, so G-numbers do not advance."""
        last = len(self._sizes) - 1
        parts = [part for n in (left, right) for part in (self._children[n] if same_step and n == last else (n,))]
        members = sorted(self._first_members[left] + self._first_members[right])
        self._first_members.append(tuple(members[:_MOST_NAMED_MEMBERS]))
        self._sizes.append(self._sizes[left] + self._sizes[right])
        self._children.append(tuple(parts[: _MOST_NAMED_MEMBERS + 1]))
        self._serials.append(self._serials[-1] + (not same_step))
        return last + 1

    def serial(self, node: int) -> int:
        """The 6 of G6."""
        return self._serials[node]

    def name(self, node: int, number: int) -> str:
        """`number` is the cluster's number at the time, from 1."""
        match self.notation.names:
            case "numbers":
                return str(number)
            case "g":
                return f"G{self.serial(node)}"
            case "indices":
                return str(node)
        return self.by_members(node)

    def by_members(self, node: int) -> str:
        """A name made of labels, which means the same at every step."""
        if self._sizes[node] == 1:
            return self.labels[node]
        if self._sizes[node] <= _MOST_NAMED_MEMBERS and len(name := self._spelled_out(node)) <= LONGEST_NAME:
            return name
        return f"{{{self.labels[self._first_members[node][0]]}, … ({self._sizes[node]})}}"

    def is_shortened(self, node: int) -> bool:
        return self._sizes[node] > _MOST_NAMED_MEMBERS or self.by_members(node) != self._spelled_out(node)

    def _spelled_out(self, node: int) -> str:
        labels = [self.labels[item] for item in self._first_members[node]]
        if len(labels) == 1:
            return labels[0]
        if self.notation.names == "nested":
            parts = sorted(self._children[node], key=lambda part: (self._sizes[part] == 1, self._first_members[part]))
            return f"({','.join(map(self._spelled_out, parts))})"
        if self.notation.names == "brackets":
            return f"({('' if self._single_characters else ', ').join(labels)})"
        return "".join(labels) if self._letters else f"{{{', '.join(labels)}}}"

    def in_matrix_order(self, nodes: Sequence[int]) -> list[int]:
        """`nodes` come in order of number."""
        n = len(self.labels)
        match self.notation.merged_goes:
            case "first":
                return sorted(nodes, key=lambda node: -node if node >= n else node)
            case "after-merged":
                return sorted(nodes, key=lambda node: (node < n, node))
            case "last":
                return sorted(nodes)
        return list(nodes)
