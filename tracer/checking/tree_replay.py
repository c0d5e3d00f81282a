"""Following hierarchical work: which merge comes next, whether it was written or left out."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from tracer.checking.judging import Chosen
from tracer.checking.tree_lines import TreeLines
from tracer.checking.tree_values import ClosestPair, Cluster, Forest, Height
from tracer.checking.verdicts import Finding
from tracer.core import addresses
from tracer.core.addresses import Members
from tracer.core.numbers import Array, tie_limit
from tracer.core.work import ClusterName, DistanceLine, GroupsLine, Line, MergeLine

Pair = tuple[int, int]


def _names(line: Line) -> Sequence[ClusterName]:
    if isinstance(line, DistanceLine):
        return line.first, line.second
    return line.parts if isinstance(line, MergeLine) else line.groups if isinstance(line, GroupsLine) else ()


def _crosses(a: Members, b: Members) -> bool:
    """Whether no tree can hold both."""
    return not (a <= b or b <= a or a.isdisjoint(b))


class TreeReplay(TreeLines):
    def play(self) -> None:
        self.forest = Forest(self.problem)
        self._deferred: list[Line] = []
        # What a line that merges several clusters at once has still to join.
        self._joining: Members = frozenset()
        self._step_start: Height | None = None
        self._skipping_for: Line | None = None
        self._missed: Finding | None = None
        self._advance()
        super().play()

    def settle(self, address: addresses.ValueAddress, values: Array) -> Array:
        forest = self.forest
        if isinstance(address, addresses.Height):
            height = forest.clusters[-1].height
            assert height is not None
            return self.with_written(address, values, [height])
        assert isinstance(address, addresses.Distances)
        cluster = forest.by_members[address.cluster]
        return self.with_written(address, values, (forest.entry(cluster, forest.by_members[o]) for o in address.others))

    @property
    def finished(self) -> bool:
        return self.line is None and not self._deferred and not self._joining

    def decide(self, address: Any, candidates: Sequence[Any]) -> Any:
        living, line = self.forest.living, self.line
        same_step = bool(self._joining) or address.chained
        height = None
        if self._joining:
            pair = self._next_joined()
        elif isinstance(line, MergeLine) and (written := self._written_merge(line, candidates)):
            pair, height = self._make_written(line, written, candidates, address.chained)
            same_step = False
        else:
            pair = self._left_out_merge(candidates, address.chained)
        height = height or self.forest.height(living[pair[0]], living[pair[1]])
        if not address.chained:
            self._step_start = height
        if self.forest.merge(height, same_step).members == self._joining:
            self._joining = frozenset()
        if not self._joining:
            self._advance()
        return pair

    def _members(self, name: ClusterName) -> Members | None:
        """None while a number stands for no cluster."""
        forest, members = self.forest, name.items
        for number in name.numbers:
            known = (
                forest.by_serial
                if name.scheme == "g"
                else dict(enumerate(self._numbered(name), name.scheme != "indices"))
            )
            if number not in known:
                return None
            members |= known[number].members
        return members

    def _numbered(self, name: ClusterName) -> Sequence[Cluster]:
        forest = self.forest
        if name.scheme == "rows":
            return [forest.clusters[node] for node in forest.names.in_matrix_order([c.node for c in forest.living])]
        return forest.clusters if name.scheme == "indices" else forest.living

    def _lasting(self, line: Line) -> list[Members]:
        """The clusters that a line names in a way that means the same at any step."""
        names = (name for name in _names(line) if not name.numbers or name.scheme in ("g", "indices"))
        return [members for members in map(self._members, names) if members]

    def named_members(self) -> set[Members]:
        return {members for line in self.lines for members in self._with_result(line)}

    def _with_result(self, line: Line) -> list[Members]:
        named = self._lasting(line)
        is_whole_merge = isinstance(line, MergeLine) and named and len(named) == len(line.parts)
        return [*named, frozenset().union(*named)] if is_whole_merge else named

    def _later_merges(self) -> Iterator[Members]:
        for line in self.lines[self.cursor + 1 :]:
            if isinstance(line, MergeLine):
                yield from self._with_result(line)

    def _can_form(self, members: Members) -> bool:
        living = self.forest.living
        return all(cluster.members <= members or cluster.members.isdisjoint(members) for cluster in living)

    def _advance(self) -> None:
        """Mark every line that needs no further merge."""
        self._deferred = [line for line in self._deferred if not self._mark_if_ready(line)]
        while self.line is not None and (self._mark_if_ready(self.line) or self._defer(self.line)):
            self.cursor += 1
            self._missed = None

    def _defer(self, line: Line) -> bool:
        """A distance may be written before the merge that makes its cluster."""
        unformed = [members for members in self._lasting(line) if members not in self.forest.by_members]
        if isinstance(line, DistanceLine) and unformed and set(unformed) <= set(self._later_merges()):
            self._deferred.append(line)
            return True
        return False

    def _mark_if_ready(self, line: Line) -> bool:
        forest, names = self.forest, _names(line)
        ended = len(forest.living) == 1
        named = [self._members(name) for name in names]
        if isinstance(line, GroupsLine):
            level = self._level(line)
            if level is not None:
                self.mark_groups(line, [members or frozenset() for members in named], level)
            return level is not None
        if isinstance(line, DistanceLine) and names[0].scheme == "rows" and line.matrix_size < len(forest.living):
            return False
        for name, members in zip(names, named, strict=True):
            if members is None:
                lost = ended or name.scheme in ("numbers", "rows")
            else:
                lost = members not in forest.by_members and not self._can_form(members)
                if isinstance(line, DistanceLine) and members not in forest.by_members and line is self.line:
                    lost = lost or any(_crosses(members, other) for other in self._later_merges())
            if lost:
                self.mark_lost(line, name.text)
                return True
        if isinstance(line, MergeLine):
            union = frozenset().union(*(members or () for members in named))
            if ended or (named and None not in named and any(union <= c.members for c in forest.living)):
                self.mark_spent(line)
                return True
            return False
        assert isinstance(line, DistanceLine)
        a, b = (forest.by_members.get(members or frozenset()) for members in named)
        if a is None or b is None:
            return False
        if a.members & b.members:
            self.mark_overlap(line, a, b)
        elif self._missed:
            self.mark_unformed(line, max(a, b, key=lambda cluster: cluster.node).name, self._missed)
        else:
            self.mark_distance(line, a, b)
        return True

    def _level(self, line: GroupsLine) -> int | None:
        """After how many merges the groups are due; None until the work gets there. The last ones are the cut."""
        method, levels = self.forest.method, self.forest.levels
        n, level = len(self.labels), max(0, len(self.labels) - len(line.groups))
        if not any(isinstance(later, GroupsLine) for later in self.lines[self.cursor + 1 :]):
            if method.clusters is not None:
                level = n - method.clusters
            elif method.cut is not None:
                own = self.ledger.own
                heights = (self.plain_form.shown(own.value(c.height)) for c in self.forest.clusters if c.height)
                cuts = (
                    at
                    for at, h in enumerate(heights)
                    if h > (tie_limit(float(method.cut)) if isinstance(h, float) else method.cut)
                )
                level = next(cuts, n - 1)
            if (method.clusters or method.cut is not None) and self.line is not self.lines[-1]:
                # Groups in the midst of the work only say how far it has got.
                level = level if level < len(levels) - 1 else max(0, n - len(line.groups))
        return level if level < len(levels) else None

    def _written_merge(self, line: MergeLine, candidates: Sequence[Pair]) -> tuple[int, ...] | None:
        """The positions that the line merges, or None if merges that were left out come first."""
        living = self.forest.living
        if not line.parts:
            return self._merge_at_height(line, candidates)
        named = [self._members(name) for name in line.parts]
        if any(members is None or (len(named) > 1 and members not in self.forest.by_members) for members in named):
            return None
        union = frozenset().union(*(members or () for members in named))
        positions = tuple(at for at, cluster in enumerate(living) if cluster.members & union)
        if positions in candidates or self.judge.fit(
            [Chosen(ClosestPair(self.forest), positions)], self.ledger.has_slips
        ):
            return positions
        counted = any(name.numbers and name.scheme == "numbers" for name in line.parts)
        if counted or line.size or not self._harmless(candidates):
            return positions
        if self._skipping_for is not line and not self.branch([False, True]):
            return positions
        self._skipping_for = line
        return None

    def _merge_at_height(self, line: MergeLine, candidates: Sequence[Pair]) -> Pair | None:
        living = self.forest.living
        pairs = self.open_options(ClosestPair(self.forest), candidates)
        pairs = self._harmless(pairs) or pairs
        claim = self.height_claim(line, self.forest.height(living[pairs[0][0]], living[pairs[0][1]]))
        merges_left = sum(isinstance(later, MergeLine) for later in self.lines[self.cursor :])
        if self.judge.verdict(claim) == "wrong" and merges_left < len(living) - 1:
            if self._skipping_for is line or self.branch([False, True]):
                self._skipping_for = line
                return None
        return self.branch(pairs)

    def _make_written(
        self, line: MergeLine, positions: tuple[int, ...], candidates: Sequence[Pair], chained: bool
    ) -> tuple[Pair, Height | None]:
        living = self.forest.living
        decision = ClosestPair(self.forest)
        first = positions[0], positions[1]
        if len(positions) > 2:
            costs = decision.costs(self.ledger.own)
            first = min(combinations(positions, 2), key=costs.__getitem__)
            self._joining = frozenset().union(*(living[at].members for at in positions))
            self._joined_from = costs[first], {c.members: at for at, c in enumerate(living)}, costs
        height = self.forest.height(living[first[0]], living[first[1]])
        alive = {cluster.members for cluster in living}
        stale = [name for name in line.parts if len(line.parts) > 1 and self._members(name) not in alive]
        if stale:
            self.mark_lost(line, stale[0].text, followed=True)
            if not decision.allows(positions, self.ledger.true):
                self.depart()
        elif self._missed:
            newest = max((living[at] for at in positions), key=lambda cluster: cluster.node)
            self.mark_unformed(line, newest.name, self._missed)
        else:
            self.mark_merge(line, positions, height, self._step_start if chained and positions in candidates else None)
        self.cursor += 1
        self._missed = None
        return first, height

    def _next_joined(self) -> Pair:
        """As `together` does it: the group takes the lowest cluster that was tied to one of its own."""
        living, group = self.forest.living, self.forest.clusters[-1]
        least, positions, costs = self._joined_from
        inside = [at for members, at in positions.items() if members <= group.members]
        others = [at for at, cluster in enumerate(living) if cluster is not group and cluster.members <= self._joining]

        def is_tied(at: int) -> bool:
            was = positions[living[at].members]
            return any(costs[min(was, own), max(was, own)] <= tie_limit(least) for own in inside)

        other, own = next(filter(is_tied, others), others[0]), living.index(group)
        return min(own, other), max(own, other)

    def _harmless(self, pairs: Sequence[Pair]) -> list[Pair]:
        """Those that spoil no merge or group still to come, and no distance from a cluster still to be made."""
        living, made = self.forest.living, self.forest.by_members
        kept: set[Members] = set()
        wanted: set[Members] = set()
        for line in (*self._deferred, *self.lines[self.cursor :]):
            named = self._with_result(line)
            wanted.update(members for members in named if members not in made)
            if isinstance(line, MergeLine) and len(line.parts) > 1:
                kept.update(self._lasting(line))
            elif (isinstance(line, GroupsLine) and line is self.line) or (isinstance(line, DistanceLine) and any(members not in made for members in named)):
                kept.update(named)
        wanted = set(filter(self._can_form, wanted))

        def is_harmless(pair: Pair) -> bool:
            a, b = (living[at].members for at in pair)
            return a not in kept and b not in kept and not any(_crosses(a | b, members) for members in wanted)

        return list(filter(is_harmless, pairs))

    def _left_out_merge(self, candidates: Sequence[Pair], chained: bool) -> Pair:
        line, living, decision = self.line, self.forest.living, ClosestPair(self.forest)
        pairs = self.open_options(decision, candidates)
        if chained and not self._harmless(pairs):
            pairs += decision.best(self.ledger.own)
        unformed = [m for m in (self._lasting(line) if line else ()) if m not in self.forest.by_members]
        needed = [
            pair for pair in pairs if any(living[pair[0]].members | living[pair[1]].members <= m for m in unformed)
        ]
        options = self._harmless(pairs) or needed
        if options or not unformed or isinstance(line, GroupsLine):
            pair = self.branch(options or pairs[:1])
            if self.ledger.has_slips and not chained and not self.judge.fit([Chosen(decision, pair)], False):
                self.depart()
            return pair
        costs = decision.costs(self.ledger.own)
        inside = [pair for pair in costs if living[pair[0]].members | living[pair[1]].members <= unformed[0]]
        pair = min(self._harmless(inside) or inside, key=costs.__getitem__)
        others = [
            p for p in pairs if all((living[p[0]].members | living[p[1]].members).isdisjoint(m) for m in unformed)
        ]
        if others and isinstance(line, DistanceLine) and not any(map(self._is_written_later, others)):
            return others[0]
        if not self.judge.fit([Chosen(decision, pair)], self.ledger.has_slips):
            self._missed = self._missed or self.wrong_pair(decision, pair)
            self.depart()
        return pair

    def _is_written_later(self, pair: Pair) -> bool:
        living = self.forest.living
        return living[pair[0]].members | living[pair[1]].members in set(self._later_merges())
