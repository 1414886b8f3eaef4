"""Whether the entries' files are still those that a contest began with."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from seeno.arena.handed_in import is_clutter, is_python


class EntryFiles:
    """The files as they are now, each by its path in the folder."""

    def __init__(self, folder: Path, used: Iterable[Path]) -> None:
        self._files = {file.relative_to(folder).as_posix(): file for file in _files(used)}
        self._written_at = {name: _written_at(file) for name, file in self._files.items()}
        self.digests: dict[str, str] = {}
        for name, file in self._files.items():
            with contextlib.suppress(OSError), file.open("rb") as stream:
                self.digests[name] = hashlib.file_digest(stream, "sha256").hexdigest()

    def without_scratch(self, digests: dict[str, str]) -> dict[str, str]:
        """Data that an entry writes to as it plays is its own affair."""
        scratch = {
            name
            for name, file in self._files.items()
            if not is_python(file) and _written_at(file) != self._written_at[name]
        }
        return {name: digest for name, digest in digests.items() if name not in scratch}


def _written_at(file: Path) -> int | None:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return None


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_file():
            yield path
        for parent, folders, names in os.walk(path):
            folders[:] = [name for name in folders if not is_clutter(name)]
            files = (Path(parent, name) for name in names if not is_clutter(name))
            yield from filter(Path.is_file, files)
