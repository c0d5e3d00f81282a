"""Writing files whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from tracer.core.errors import InputError
from tracer.core.messages import msg


def write_files(files: Mapping[Path, bytes], inputs: Iterable[Path] = ()) -> None:
    """Write every file beside its place first, and move them into place only when all are there."""
    protected = [path for path in inputs if path.exists()]
    drafts: dict[Path, Path] = {}
    new_folders: list[Path] = []
    path = Path()
    try:
        for path, content in files.items():
            _refuse_clash(path, protected)
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # A device or a pipe must not be replaced.
                continue
            target = path.resolve()
            new_folders += [folder for folder in reversed(target.parents) if not folder.exists()]
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".{os.urandom(6).hex()}.part")
            drafts[draft] = target
            draft.write_bytes(content)
        for draft, path in drafts.items():
            draft.replace(path)
    except BaseException as error:
        _discard(drafts, new_folders)
        if isinstance(error, OSError):
            raise InputError(msg("Cannot write {path}: {reason}.", path=str(path), reason=error.strerror)) from None
        raise


def refuse_used_folder(folder: Path, force: bool) -> None:
    """Call this before the work, so that the refusal comes at once."""
    if folder.exists() and not folder.is_dir():
        raise InputError(msg("{path} is a file. Give a folder's name.", path=str(folder)))
    if not force and folder.is_dir() and any(folder.iterdir()):
        raise InputError(msg("{path} already holds files. Choose another folder, or give --force.", path=str(folder)))


def _refuse_clash(path: Path, protected: list[Path]) -> None:
    if path.is_dir():
        raise InputError(msg("{path} is a folder. Give a file's name.", path=str(path)))
    if path.exists() and any(path.samefile(other) for other in protected):
        raise InputError(msg("{path} is an input, and would be overwritten. Choose another name.", path=str(path)))


def _discard(drafts: Iterable[Path], folders: list[Path]) -> None:
    for draft in drafts:
        with suppress(OSError):
            draft.unlink()
    for folder in reversed(folders):
        with suppress(OSError):
            folder.rmdir()
