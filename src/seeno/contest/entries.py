"""The entries in a folder, and whether their files are still the same."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from seeno.arena.entrants import Entrant
from seeno.arena.handed_in import contents, entrant_at, is_clutter, is_python, name_of
from seeno.bots import check_level
from seeno.contest.store import STORE_NAME
from seeno.errors import SeenoError
from seeno.text import Message
from seeno.text.typed import printable

_IMPORTS = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)
_PLAY = re.compile(rb"^(?:def[ \t]+play\b|class[ \t]+play\b|play[ \t]*[=:])", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Entry:
    """Its `name` is unique. Without an `entrant`, it has a `problem`."""

    name: str
    entrant: Entrant | None
    problem: Message | None = None

    @property
    def is_landmark(self) -> bool:
        return self.entrant is not None and self.entrant.kind == "level"


class Found(NamedTuple):
    """`used` are the entries' files and folders, with the modules that they share."""

    entries: list[Entry]
    used: list[Path]
    passed_over: list[str]


def find_entries(folder: Path, out: Path) -> Found:
    try:
        inside = contents(folder)
    except OSError as error:
        why = error.strerror or str(error)
        raise SeenoError("contest.no_folder", folder=printable(str(folder)), why=why) from error
    inside = [path for path in inside if not _holds_results(path, out)]
    code = [path for path in inside if path.is_dir() or is_python(path)]
    imported = _imported_by(filter(is_python, code))
    entries = entries_at([path for path in code if not _is_shared(path, imported)])
    if not entries:
        raise SeenoError("contest.no_entries", folder=printable(str(folder)))
    return Found(entries, code, [printable(path.name) for path in inside if path not in code])


def entries_at(paths: Sequence[Path]) -> list[Entry]:
    entries: list[Entry] = []
    for path in paths:
        name = unused_name(name_of(Path(os.path.abspath(path))), entries)  # noqa: PTH100
        try:
            entries.append(Entry(name, replace(entrant_at(path), name=name, label=name)))
        except SeenoError as error:
            entries.append(Entry(name, None, error.message))
    return entries


def with_landmarks(entries: Sequence[Entry], levels: Iterable[str]) -> list[Entry]:
    entered = list(entries)
    for level in dict.fromkeys(levels):
        check_level(level)
        name = unused_name(level, entered)
        entered.append(Entry(name, Entrant(level, name, "level")))
    return entered


def unused_name(name: str, entries: Sequence[Entry]) -> str:
    taken = {entry.name for entry in entries}
    names = [name, *(f"{name} #{number}" for number in range(2, len(taken) + 2))]
    return next(each for each in names if each not in taken)


def _holds_results(path: Path, out: Path) -> bool:
    if not path.is_dir():
        return False
    return out.resolve().is_relative_to(path.resolve()) or os.path.exists(path / STORE_NAME)  # noqa: PTH110


def _source(file: Path) -> bytes:
    try:
        return file.read_bytes().removeprefix(b"\xef\xbb\xbf") if file.is_file() else b""
    except OSError:  # Its check will say so.
        return b""


def _imported_by(files: Iterable[Path]) -> set[str]:
    lines = (b" ".join(found) for file in files for found in _IMPORTS.findall(_source(file)))
    names = {name.decode() for line in lines for name in re.findall(rb"\w+", line)}
    return names - sys.stdlib_module_names


def _is_shared(path: Path, imported: set[str]) -> bool:
    """Code or data for the entries, and no entry itself."""
    if path.is_dir():
        is_package = path.name in imported and os.path.exists(path / "__init__.py")  # noqa: PTH110
        return is_package or path.name.startswith("_")
    is_module = path.stem in imported or path.name.startswith("_")
    return is_module and not _PLAY.search(_source(path))


class FileState(NamedTuple):
    digest: str
    written_at: int


def file_states(folder: Path, used: Iterable[Path]) -> dict[str, FileState]:
    """By each file's path in the folder."""
    states = {}
    for file in _files(used):
        try:
            with file.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
            states[file.relative_to(folder).as_posix()] = FileState(digest, file.stat().st_mtime_ns)
        except OSError:
            continue
    return states


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_file():
            yield path
        for parent, folders, names in os.walk(path):
            folders[:] = [name for name in folders if not is_clutter(name)]
            files = (Path(parent, name) for name in names if not is_clutter(name))
            yield from filter(Path.is_file, files)
