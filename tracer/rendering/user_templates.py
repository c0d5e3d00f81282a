"""Running a user's templates. They may come with someone else's problem file, so they can only read and print."""

import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path, PurePosixPath
from typing import Any

from jinja2 import Environment, FunctionLoader, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tracer.core.errors import InputError
from tracer.core.messages import msg
from tracer.rendering.characters import printable

_FORMAT_FOLDERS = ("html", "latex", "markdown", "text")
_HARMLESS_MODULES = ("jinja2.", "markupsafe", "tracer.rendering.", "tracer.document.", "tracer.core.messages")
_HARMLESS_METHODS = ("tolist", "to_linkage", "to_newick")
_PLAIN_VALUES = (str, int, float, Fraction, tuple, list, frozenset, Mapping)


class _Sandbox(ImmutableSandboxedEnvironment):
    def is_safe_callable(self, obj: Any) -> bool:
        """Jinja would allow any public method, and a Trace or an array has some that write files."""
        module, name = getattr(obj, "__module__", None) or "", getattr(obj, "__name__", "")
        return (
            obj is dict
            or module.startswith(_HARMLESS_MODULES)
            or isinstance(getattr(obj, "__self__", None), _PLAIN_VALUES)
            or isinstance(getattr(getattr(obj, "__wrapped__", None), "__self__", None), str)
            or name in _HARMLESS_METHODS
        )


@contextmanager
def sandbox(
    folder: str, page: PurePosixPath, built_in: Callable[[str], str | None], settings: Mapping[str, Any]
) -> Iterator[Environment]:
    """An environment that looks in `folder` first, and reports a fault by its template's name and line."""
    root = Path(folder).resolve()
    if not any((root / name).is_dir() for name in _FORMAT_FOLDERS):
        problem = msg(
            "{folder} is not a folder of templates. It needs a subfolder: {names}.",
            folder=folder,
            names=", ".join(_FORMAT_FOLDERS),
        )
        raise InputError(problem, "templates")
    loaded: list[str] = []

    def load(name: str) -> str | tuple[str, str, None] | None:
        path = (root / name).resolve()
        if not path.is_relative_to(root / page.parent) or not path.is_file():
            return built_in(name)
        loaded.append(str(Path(folder, name)))
        return path.read_text("utf-8-sig"), loaded[-1], None

    try:
        yield _Sandbox(loader=FunctionLoader(load), **settings)
    except InputError:
        raise
    except Exception as error:
        if not loaded:
            raise
        raise _located(error, loaded) from None


def _located(error: Exception, loaded: list[str]) -> InputError:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in loaded]
    name, line = (frames[-1].filename, frames[-1].lineno) if frames else (loaded[-1], 1)
    reason = error.message if isinstance(error, TemplateSyntaxError) else error
    if isinstance(error, UnicodeDecodeError):
        return InputError(msg("The template {name} is not in UTF-8. Save it as UTF-8.", name=loaded[-1]), "templates")
    problem = msg(
        "The template {name} fails at line {line}: {reason}", name=name, line=line, reason=printable(str(reason))[:200]
    )
    return InputError(problem, "templates")
