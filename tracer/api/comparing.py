"""Several methods on the same data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tracer.api.publication import Publication
from tracer.api.solving import is_problem_file, load_problem, read_either
from tracer.api.trace_json import FORMAT_VERSION
from tracer.core.errors import InputError
from tracer.core.look import Look
from tracer.core.messages import msg
from tracer.core.notation import Notation
from tracer.core.numbers import to_json
from tracer.core.options import OPTIONS, in_group, read_options
from tracer.core.problem import Problem, overridden
from tracer.document.nodes import Document
from tracer.engine.comparison import DEFAULT_METHODS, ComparedRuns, compare_methods

NOT_COMPARED = ("method", "update", "cut", "diameter", "sort")


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Publication):
    problem: Problem
    runs: ComparedRuns

    def _document(self, notation: Notation, look: Look) -> Document:
        from tracer.narration.comparison import comparison

        return comparison(self.runs, notation, look)

    def _json(self, look: Look) -> dict[str, Any]:
        runs = self.runs
        trees = [
            {
                "method": run.method.method,
                "scale": run.method.scale,
                "heights": to_json(run.result.heights),
                "clusters": list(map(list, run.result.clusters or ())),
                "cophenetic_correlation": correlation,
            }
            for run, correlation in zip(runs.trees, runs.correlations, strict=True)
        ]
        updates = [
            {
                "update": run.method.update,
                "passes": run.result.passes,
                "moves": run.result.moment,
                "clusters": list(map(list, run.result.clusters)),
                "sse": to_json(run.result.sse),
            }
            for run in runs.kmeans
        ]
        return {
            "format": FORMAT_VERSION,
            "labels": list(runs.data.labels),
            "k": runs.k,
            "sampled": runs.sample is not runs.data,
            "hierarchical": trees,
            "first_parting": None if runs.parting is None else runs.parting + 1,
            "kmeans": updates,
            "sse_by_k": to_json(runs.elbow.sums_of_squares) if runs.elbow else None,
        }


def compare(
    points: Any = None, *, distances: Any = None, methods: str | Sequence[str] = DEFAULT_METHODS, **options: Any
) -> Comparison:
    """Set linkage `methods` and the k-means rules side by side, at `k` clusters (default 2).

    >>> compare([0, 1, 8, 11, 21], methods=["single", "ward"]).to_dict()["first_parting"] is None
    True
    """
    given = read_options(None, options)
    for name in given.keys() & NOT_COMPARED:
        raise InputError(msg("{option} does not apply to a comparison.", option=OPTIONS[name].flag), name)
    names = methods.split(",") if isinstance(methods, str) else methods
    linkages = list(dict.fromkeys(map(OPTIONS["method"].read, names))) or DEFAULT_METHODS
    if is_problem_file(points):
        problem = load_problem(points, **in_group(given, "data"))
        stored = {name: value for name, value in problem.given.items() if name not in (*NOT_COMPARED, "scale", "title")}
        data, given = problem.data, overridden(stored, given)
    else:
        data = read_either("compare", points, distances, given)
    presentation = {name: value for name, value in given.items() if OPTIONS[name].group in ("look", "notation")}
    return Comparison(Problem("hierarchical", data, presentation), compare_methods(data, linkages, given))
