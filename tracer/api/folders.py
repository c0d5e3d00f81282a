"""Writing a folder of files so that, when it is written again, nothing of the earlier lot is left behind."""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from tracer.core.files import write_files

# Each line has a file's checksum and its path from the folder.
RECORD = ".tracer-files"


def write_folder(
    folder: Path, files: Mapping[str, bytes], inputs: Iterable[Path] = (), beside: Mapping[Path, bytes] | None = None
) -> None:
    """Files of an earlier lot are removed, unless someone has changed them since. No other file is ever removed."""
    inputs = tuple(inputs)
    earlier = _unchanged_files(folder)
    record = "".join(f"{zlib.crc32(content):08x} {name}\n" for name, content in files.items())
    written = {folder / name: content for name, content in files.items()}
    write_files({**written, **(beside or {}), folder / RECORD: record.encode()}, inputs)
    if not earlier:
        return
    # By identity, since on some systems “Anna” and “anna” are one file.
    kept = {_identity(path) for path in (*written, *inputs) if path.exists()}
    for path in earlier:
        with suppress(OSError):
            if _identity(path) not in kept:
                path.unlink()
                for parent in path.relative_to(folder).parents[:-1]:
                    (folder / parent).rmdir()


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _unchanged_files(folder: Path) -> list[Path]:
    found = []
    with suppress(OSError):
        for line in (folder / RECORD).read_text("utf-8", "replace").split("\n"):
            checksum, _, name = line.partition(" ")
            path = folder / name
            with suppress(OSError, ValueError):
                inside = path.resolve().is_relative_to(folder.resolve())
                if inside and path.is_file() and f"{zlib.crc32(path.read_bytes()):08x}" == checksum:
                    found.append(path)
    return found
