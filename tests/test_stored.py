"""What users stored opens whole in every later release. Add a folder for a new format, and never edit an old one."""

import json
from pathlib import Path

import pytest

import tracer

PROBLEMS = sorted((Path(__file__).parent / "stored").glob("format-*/*.toml"))
pytestmark = pytest.mark.parametrize("problem", PROBLEMS, ids=lambda path: f"{path.parent.name}-{path.stem}")


def only_keys_of(stored, today):
    """A later release may add keys."""
    if isinstance(stored, dict):
        return {key: only_keys_of(value, today[key]) for key, value in stored.items()}
    if isinstance(stored, list):
        return [only_keys_of(*pair) for pair in zip(stored, today, strict=True)]
    return today


def test_a_stored_problem_gives_its_stored_trace(problem):
    stored = json.loads(problem.with_suffix(".json").read_text("utf-8"))
    assert only_keys_of(stored, json.loads(tracer.run(problem).render("json"))) == stored


def test_stored_work_is_read_whole_and_is_right(problem):
    work = problem.with_suffix(".txt")
    lines = enumerate(work.read_text("utf-8").splitlines(), 1)
    due = [(number, "right") for number, line in lines if not line.startswith(("#", "pass"))]
    assert [(line["line"], line["verdict"]) for line in tracer.check(problem, work).to_dict()["lines"]] == due
