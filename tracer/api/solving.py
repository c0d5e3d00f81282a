"""From data, or a problem file, to a Trace. Keywords are the options' names."""

from os import PathLike
from pathlib import Path
from typing import Any

from tracer.api.trace import Trace
from tracer.core.dataset import Dataset
from tracer.core.errors import InputError, quote
from tracer.core.messages import msg
from tracer.core.options import read_options
from tracer.core.problem import Problem
from tracer.engine.run import run_problem
from tracer.reading.data import read_data


def hierarchical(points: Any = None, *, distances: Any = None, **options: Any) -> Trace:
    """Agglomerative clustering by the Lance–Williams recurrence, from points or from `distances`.

    >>> trace = hierarchical([(5, 0), (9, 0), (16, 0), (0, 12), (35, 0)], method="ward", labels="ABCDE")
    >>> [str(step.height) for step in trace.steps]
    ['16', '108', '366', '6122/5']
    """
    return run(problem_of("hierarchical", points, distances, options))


def kmeans(points: Any, **options: Any) -> Trace:
    """k-means, by MacQueen's, Lloyd's or Hartigan's rule.

    >>> trace = kmeans([(5, 3), (-1, 1), (1, -2), (-3, -2)], start=["AB", "CD"], labels="ABCD")
    >>> trace.result.clusters
    (('A',), ('B', 'C', 'D'))
    """
    return run(problem_of("kmeans", points, None, options))


def fisher(values: Any, **options: Any) -> Trace:
    """Fisher's optimal partition of ordered samples into runs.

    >>> fisher([2, 3, 7, 8, 12], k=3).result.clusters
    (('1', '2'), ('3', '4'), ('5',))
    """
    return run(problem_of("fisher", values, None, options))


def run(problem: Any, **options: Any) -> Trace:
    """Solve a problem file, a worked example named as in `examples()`, or a Problem. Options override its own.

    >>> run("abcd-kmeans").result.sse
    Fraction(14, 1)
    """
    problem = load_problem(problem, **options)
    return Trace(problem, run_problem(problem))


def load_problem(problem: Any, **options: Any) -> Problem:
    """Read a problem without solving it. A Trace stands for its problem."""
    if isinstance(problem, Trace):
        problem = problem.problem
    if isinstance(problem, Problem):
        return problem.with_options(**options) if options else problem
    from tracer.reading.problems import read_problem

    return read_problem(problem, options)


def problem_of(algorithm: str, points: Any, distances: Any, options: dict[str, Any]) -> Problem:
    given = read_options(algorithm, options)
    return Problem(algorithm, read_either(algorithm, points, distances, given), given)


def is_problem_file(source: Any) -> bool:
    return isinstance(source, str | PathLike) and Path(source).suffix.lower() == ".toml"


def read_either(algorithm: str, points: Any, distances: Any, given: dict[str, Any]) -> Dataset:
    if (points is None) == (distances is None):
        raise InputError(msg("Give either points or distances."))
    if is_problem_file(points):
        raise InputError(msg("{file} is a problem file. Solve it with “tracer run”.", file=quote(Path(points).name)))
    if distances is None:
        return read_data(points, algorithm, given)
    return read_data(distances, algorithm, {"input": "distances", **given})
