"""Marking a whole sheet, under the problem's options or under the convention that it follows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from tracer.checking.judging import one_of_each
from tracer.checking.mistakes import Mistake
from tracer.checking.replay import Replay, best_replay
from tracer.checking.verdicts import MarkedLine
from tracer.checking.workings import ROOT
from tracer.core.errors import InputError
from tracer.core.messages import msg
from tracer.core.method import FLEXIBLE_METHODS, HierarchicalMethod, KMeansMethod, default_scale
from tracer.core.options import METHODS, UPDATES
from tracer.core.problem import Problem
from tracer.core.work import MOST_CHECKED_ITEMS, CenterDistanceLine, Line

Options = Mapping[str, str]

# Trying every method and scale takes some twenty-five replays.
_MOST_LINES_FOR_METHODS = 1_000


@dataclass(frozen=True)
class Marking:
    """`convention` holds the other options under which every line is right.

    `assumed` holds the open options under which the lines were marked, where they are not the defaults.
    """

    problem: Problem
    replay: Replay = field(repr=False)
    convention: Options | None = None
    assumed: Options | None = None

    @cached_property
    def lines(self) -> tuple[MarkedLine, ...]:
        """Where a fixed convention is the cause, the first error says so."""
        lines = list(self.replay.marked_lines)
        first = next((at for at, line in enumerate(lines) if line.verdict == "wrong"), None)
        if first is not None and self.convention and (finding := lines[first].finding):
            mistakes = one_of_each((*finding.mistakes, *map(_convention_mistake, self.convention.items())))
            lines[first] = replace(lines[first], finding=replace(finding, mistakes=mistakes))
        return tuple(lines)

    @cached_property
    def other_method(self) -> Options | None:
        """The linkage method, and its scale, under which a wrong sheet is wholly right."""
        method = self.problem.method
        if not self.replay.wrong or self.convention or not isinstance(method, HierarchicalMethod):
            return None
        if len(self.lines) > _MOST_LINES_FOR_METHODS or not any(
            line.covers for line in self.lines if line.verdict == "wrong"
        ):
            return None
        others = [name for name in METHODS if name != method.method]
        others.sort(key=lambda name: (name in FLEXIBLE_METHODS, name in ("median", "centroid")))
        tried = [(name, scale) for name in others for scale in _scales(name, method.scale)]
        for name, scale in sorted(tried, key=lambda pair: pair[1] not in (method.scale, default_scale(pair[0]))):
            options = {"method": name, "scale": scale}
            if _replay(self.problem.with_options(**options), self.replay.lines, most_wrong=0):
                return options
        return None


def _convention_mistake(option: tuple[str, str]) -> Mistake:
    name = "batch-update" if option[1] == "lloyd" else f"other-{option[0]}"
    return Mistake(name, msg("The work follows “{value}”, which the problem does not ask for.", value=option[1]))


def refuse_large(problem: Problem) -> None:
    if len(problem.data) > MOST_CHECKED_ITEMS:
        raise InputError(
            msg(
                "Work is checked for up to {limit} items, and this problem has {n}.",
                limit=MOST_CHECKED_ITEMS,
                n=len(problem.data),
            )
        )


def mark_work(problem: Problem, lines: Sequence[Line]) -> Marking:
    own = _replay(problem, lines, len(lines))
    if own is None:
        raise InputError(msg("The work cannot be followed. Put a line such as “pass 2” before each pass."), "work")
    if not own.wrong and not own.far_fetched:
        return _named(Marking(problem, own))
    nearest = Marking(problem, own)
    for options in _conventions(problem):
        is_open = not any(map(problem.fixes, options))
        # A sheet with a slip is read under another convention only if that explains nearly all that is wrong.
        most_wrong = max(0, min(own.wrong // 4, nearest.replay.wrong - 1)) if is_open else 0
        other = _replay(problem.with_options(**options), lines, most_wrong)
        if other is None or (other.far_fetched and not own.wrong):
            continue
        if not other.wrong and is_open:
            return _named(Marking(problem, other, options, options))
        if not other.wrong:
            strict = own if own.wrong else _replay(problem, lines, len(lines), strict=True) or own
            return Marking(problem, strict, options if strict.wrong else None)
        if other.sound_lines > own.sound_lines:
            nearest = Marking(problem, other, None, options)
    return nearest


def _replay(problem: Problem, lines: Sequence[Line], most_wrong: int, strict: bool = False) -> Replay | None:
    kind: type[Replay]
    if problem.algorithm == "hierarchical":
        from tracer.checking.hierarchical.replay import TreeReplay as kind
    elif problem.algorithm == "kmeans":
        from tracer.checking.kmeans.replay import KMeansReplay as kind
    else:
        from tracer.checking.fisher.replay import FisherReplay as kind
    return best_replay(kind, problem, lines, most_wrong, strict)


def _named(marking: Marking) -> Marking:
    """True distances are right in k-means on any scale. A sheet that has only those follows the root convention."""
    problem, habits = marking.problem, marking.replay.judge.habits
    squares = any(isinstance(line, CenterDistanceLine) and line.squared for line in marking.replay.lines)
    if problem.algorithm == "kmeans" and not problem.fixes("scale") and set(habits) == {ROOT} and not squares:
        options = {**(marking.convention or {}), "scale": "root"}
        return Marking(problem, marking.replay, options, options)
    return marking


def _scales(method: str, first: str) -> list[str]:
    scales = dict.fromkeys((first, default_scale(method), "ess", "root", "distance", "squared"))
    return [scale for scale in scales if scale != "ess" or method == "ward"]


def _conventions(problem: Problem) -> Iterator[Options]:
    """The other scales and update rules. Those that the problem leaves open come first."""
    method = problem.method
    if isinstance(method, HierarchicalMethod):
        yield from ({"scale": scale} for scale in _scales(method.method, method.scale)[1:])
    elif isinstance(method, KMeansMethod):
        updates = [{"update": rule} for rule in UPDATES if rule != method.update]
        updates = [options for options in updates if method.metric == "euclidean" or options["update"] != "hartigan"]
        scales = [{"scale": "squared"}] if method.scale == "root" else []
        changes = [scale | update for scale, update in product([{}, *scales], [{}, *updates])][1:]
        yield from sorted(changes, key=lambda options: (sum(map(problem.fixes, options)), len(options)))
