"""What a page shows beside its form: how the table was read, and what is wrong with a field."""

from collections.abc import Mapping
from typing import Any

from flask import g, request

from tracer.app.web import problem_form, teach_form
from tracer.app.web.exchange import in_form_terms
from tracer.app.web.fields import Field
from tracer.core.dataset import Dataset
from tracer.core.messages import Message
from tracer.core.numbers import typed_text
from tracer.document.inline import sentences
from tracer.narration.opening import describe_data
from tracer.narration.scope import MOST_ITEMS_IN_TABLES


def _form() -> Mapping[str, Field]:
    if request.blueprint == "teach":
        return teach_form.FIELDS
    return problem_form.FIELDS | {each.name: each for each in problem_form.FILE}


def error_notice(message: Message, field: str | None = None) -> dict[str, Any]:
    return {"error": {"field": field, "text": in_form_terms(message, _form())}, **reading_notice()}


def reading_notice() -> dict[str, Any]:
    """Nothing, if the request got no further than its table."""
    data: Dataset | None = g.get("data")
    if data is None:
        return {}
    reading = {"text": in_form_terms(sentences(describe_data(data), *data.notes), _form()), "kind": data.kind}
    if len(data.variables) != 2 or len(data) > MOST_ITEMS_IN_TABLES:
        return {"reading": reading}
    rows = [[label, *map(typed_text, row)] for label, row in zip(data.labels, data.values, strict=True)]
    return {"reading": {**reading, "plane": {"variables": data.variables, "rows": rows}}}
