"""Start or update a language's catalogue: python -m tracer.app.catalogues CODE..."""

import ast
import io
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import click
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from tracer.core.files import write_files
from tracer.core.languages import LOCALES, languages
from tracer.reading.examples import examples

_STRING = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_TEMPLATE_CALL = re.compile(rf"\b_\(\s*{_STRING}|\bngettext\(\s*{_STRING},\s*{_STRING}")
# Babel fills these with dates and placeholder people.
_UNUSED_HEADER = re.compile(rb'^"(Project-Id|Report-Msgid|POT?-|Last-Translator|Language-Team|Generated-By).*\n', re.M)

MessageId = str | tuple[str, ...]


def _messages_in(module: ast.Module) -> Iterator[MessageId]:
    """A sentence that is not a literal could never be translated, so it raises an error here."""
    calls = [node for node in ast.walk(module) if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)]
    for call in sorted(calls, key=lambda call: call.lineno):
        if ast.unparse(call.func) == "msg":
            yield ast.literal_eval(call.args[0])
        elif ast.unparse(call.func) == "plural":
            yield tuple(map(ast.literal_eval, call.args[:2]))


def _found() -> Iterator[tuple[str, MessageId]]:
    """Every sentence of the code, the templates and the examples' titles, with the file that holds it."""
    package, templates = LOCALES.parent, Path(str(files("tracer.templates")))
    for path in sorted(package.rglob("*.py")):
        for message in _messages_in(ast.parse(path.read_text("utf-8"))):
            yield path.relative_to(package.parent).as_posix(), message
    for path in sorted(path for path in templates.rglob("*.*") if path.suffix not in (".py", ".pyc", ".js", ".css")):
        for match in _TEMPLATE_CALL.finditer(path.read_text("utf-8")):
            texts = tuple(ast.literal_eval(text) for text in match.groups() if text)
            yield path.relative_to(templates.parent).as_posix(), texts if len(texts) > 1 else texts[0]
    for example in examples():
        yield "worked_examples", example.title


def source_catalogue() -> Catalog:
    catalogue = Catalog()
    for place, message in _found():
        catalogue.add(message, locations=[(place, 0)])
    return catalogue


def read_catalogue(code: str) -> Catalog:
    with (LOCALES / f"{code}.po").open("rb") as file:
        return read_po(file, locale=code)


@click.command()
@click.argument("codes", nargs=-1, required=True)
def update(codes: tuple[str, ...]) -> None:
    """Add the sentences that each catalogue lacks, and drop those that are no longer used."""
    source = source_catalogue()
    for code in codes:
        known = read_catalogue(code) if code in languages() else Catalog(header_comment="#")
        catalogue = Catalog(code, header_comment=known.header_comment, fuzzy=False)
        for message in (message for message in source if message.id):
            old = known.get(message.id)
            empty = ("",) * catalogue.num_plurals if message.pluralizable else ""
            same = old is not None and old.id == message.id and not old.fuzzy
            catalogue.add(message.id, old.string if old and same else empty, message.locations)
        text = io.BytesIO()
        write_po(text, catalogue, width=120, include_lineno=False)
        write_files({LOCALES / f"{code}.po": _UNUSED_HEADER.sub(b"", text.getvalue()).strip() + b"\n"})
        click.echo(f"{code}: {sum(not all(forms(m.string)) for m in catalogue if m.id)} to translate")


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text or "",) if isinstance(text, str | None) else tuple(text)


if __name__ == "__main__":
    update()
