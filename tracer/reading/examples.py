"""The worked examples that ship with the package."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable


@dataclass(frozen=True)
class Example:
    """`source` says where the data come from."""

    name: str
    title: str
    algorithm: str
    source: str


def example_folders() -> dict[str, Traversable]:
    folders = sorted(files("tracer.worked_examples").iterdir(), key=lambda folder: folder.name)
    return {folder.name: folder for folder in folders if (folder / "problem.toml").is_file()}


def examples() -> list[Example]:
    """All of them, in order of name."""
    found = []
    for name, folder in example_folders().items():
        problem, about = (tomllib.loads((folder / file).read_text("utf-8")) for file in ("problem.toml", "source.toml"))
        found.append(Example(name, problem["title"], problem["algorithm"], about["source"]))
    return found
