"""Explore: a problem's walkthrough and its files. Examples and uploads fill the form here too."""

from typing import Any

from flask import Blueprint, Response, request

import tracer
from tracer.api.publication import Publication
from tracer.app.web import limits
from tracer.app.web.exchange import attachment, posted, said, zipped
from tracer.app.web.notices import reading_notice
from tracer.app.web.problems import blaming, fields_of, posted_problem
from tracer.app.web.uploads import is_workbook, uploaded
from tracer.core.errors import InputError, quote
from tracer.core.messages import Message, msg
from tracer.reading.data import _OLD_EXCEL
from tracer.reading.examples import example_folders
from tracer.reading.problems import read_problem
from tracer.reading.source import Source
from tracer.reading.workbooks import read_workbook, sheet_text

routes = Blueprint("explore", __name__)

# Each format's name and suffix. PDF is not among them, since it would start TeX.
DOWNLOADS: dict[str, tuple[Message, str]] = {
    "html": (msg("Web page"), "html"),
    "latex": (msg("LaTeX"), "tex"),
    "markdown": (msg("Markdown"), "md"),
    "text": (msg("Plain text"), "txt"),
    "json": (msg("JSON"), "json"),
    "svg": (msg("Figure as SVG"), "svg"),
    "png": (msg("Figure as PNG"), "png"),
    "newick": (msg("Tree as Newick"), "nwk"),
    "toml": (msg("Problem file"), "toml"),
}
_KEPT_IN_A_COMPARISON = (
    *("input", "columns", "labels", "transpose", "metric", "standardize", "arithmetic"),
    *("convention", "lang", "digits", "numbers", "layout"),
)


@routes.get("/api/examples/<name>")
def example(name: str) -> dict[str, Any]:
    folder = example_folders().get(name)
    if folder is None:
        raise InputError(msg("There is no worked example “{name}”.", name=quote(name)), "example")
    return {"fields": fields_of(read_problem(Source(name, (folder / "problem.toml").read_text("utf-8"))))}


@routes.post("/api/upload")
def upload() -> dict[str, Any]:
    """A problem file fills the whole form. Any other file becomes the table's text, to be read like pasted text."""
    source = uploaded()
    with blaming("file"):
        if isinstance(source.content, bytes) and source.content.startswith(_OLD_EXCEL):
            raise InputError(msg("This is an old or password-protected workbook. Save it as plain .xlsx or as CSV."))
        if is_workbook(source):
            assert isinstance(source.content, bytes)
            grid = read_workbook(
                source.name, source.content, request.args.get("sheet") or None, limits.MOST_SHEET_CELLS
            )
            text, notes = sheet_text(grid), [said(note) for note in grid.notes]
        else:
            text, notes = source.text(request.args.get("encoding") or None), []
        limits.check_length(text, limits.MOST_TABLE_CHARACTERS, "file")
        if source.name.lower().endswith(".toml"):
            problem = read_problem(Source(source.name, text))
            limits.check_data(problem.data)
            return {"fields": fields_of(problem)}
    return {"table": text, "workbook": is_workbook(source), "notes": notes}


@routes.post("/api/walkthrough")
def walkthrough() -> dict[str, Any]:
    return {"page": _publication(posted("view", str, "")).render("html"), **reading_notice()}


@routes.post("/api/download")
def download() -> Response:
    format = posted("format", str)
    view = "comparison" if posted("view", str, "") == "comparison" else "walkthrough"
    stem = {"toml": "problem", "newick": "tree"}.get(format, view)
    return file_of(_publication(stem), format, stem)


def _publication(view: str) -> Publication:
    problem = posted_problem()
    if view != "comparison":
        return tracer.run(problem)
    limits.check_items(len(problem.data), limits.MOST_COMPARED_ITEMS, "table")
    k = getattr(problem.method, "k", None) or problem.given.get("clusters")
    limits.at_most(k or 0, limits.MOST_CLUSTERS, "clusters")
    kept = {name: value for name, value in problem.given.items() if name in _KEPT_IN_A_COMPARISON}
    return tracer.compare(Source("", problem.data.text), k=k, **kept)


def file_of(publication: Publication, format: str, stem: str) -> Response:
    """A file that needs its figures beside it comes in a zip with them."""
    if format not in DOWNLOADS:
        raise InputError(msg("The app cannot write this format. For a PDF, print the page."))
    if format == "latex":
        return attachment(f"{stem}-latex.zip", publication.output("zip", stem).content)
    name, output = f"{stem}.{DOWNLOADS[format][1]}", publication.output(format, stem)
    if output.beside:
        return attachment(f"{stem}-{format}.zip", zipped({name: output.content, **output.beside}))
    return attachment(name, output.content)
