"""Teach: a class's exercises as a zip, and a preview of the first."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, Response, abort

import tracer
from tracer.api.generating import ExerciseSet, Progress
from tracer.app.web import limits
from tracer.app.web.exchange import attachment, posted, posted_texts, zipped
from tracer.app.web.problems import options_in
from tracer.app.web.teach_form import FIELDS
from tracer.core.messages import msg
from tracer.core.options import ALGORITHM
from tracer.exercises.request import read_request

routes = Blueprint("teach", __name__)

# One search at a time leaves the other threads to the students who are practising.
_SEARCHING = threading.Lock()
_LONGEST_WAIT_SECONDS = 2


@routes.post("/api/preview")
def preview() -> dict[str, Any]:
    folder = "solutions" if posted("view", str, "") == "solution" else "students/worksheets"
    with _limited_work() as progress:
        first = _exercises(progress, first_only=True)
        return {"page": first.files()[f"{folder}/{first.variants[0].stem}.html"].decode()}


@routes.post("/api/exercises")
def exercises() -> Response:
    with _limited_work() as progress:
        made = _exercises(progress, first_only=False)
        files = made.files("html", progress)
        if "latex" in posted_texts("exercises"):
            files |= made.files("latex", progress)
    return attachment("exercises.zip", zipped(files))


def _exercises(progress: Progress, first_only: bool) -> ExerciseSet:
    fields = posted_texts("exercises")
    fields.pop("latex", None)
    # A list, since a string would be taken for a path.
    names = [line for line in fields.pop("roster", "").splitlines() if line.strip()]
    limits.at_most(len(names), limits.MOST_VARIANTS, "roster")
    limits.check_length(max(names, key=len, default=""), limits.MOST_FIELD_CHARACTERS, "roster")
    algorithm = ALGORITHM.read(fields.get("algorithm", "hierarchical"))
    options: dict[str, Any] = options_in(fields, FIELDS)
    request = read_request(algorithm, options)
    items = len(request.sketch.labels)
    limits.at_most(request.count or 1, limits.MOST_VARIANTS, "count")
    limits.at_most(items, limits.MOST_EXERCISE_ITEMS, "items")
    limits.check_digits({request.options.get("beta", 0)}, limits.MOST_OPTION_DIGITS, "beta")
    if first_only:
        names, options["count"] = names[:1], None
    return tracer.generate(algorithm, roster=names or None, progress=progress, tries=limits.tries(items), **options)


@contextmanager
def _limited_work() -> Iterator[Progress]:
    """Counts this thread's own time, so that a busy computer refuses no more than an idle one."""
    started = time.thread_time()

    def progress(done: int, total: int) -> None:
        if time.thread_time() - started > limits.MOST_EXERCISE_SECONDS:
            problem = msg("These exercises take too long to make here. Ask for fewer variants, items or conditions.")
            raise limits.refusal(problem, None)

    if not _SEARCHING.acquire(timeout=_LONGEST_WAIT_SECONDS):
        abort(503)
    try:
        yield progress
    finally:
        _SEARCHING.release()
