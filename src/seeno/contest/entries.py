"""The entries in a folder, and whether their files are still the same."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from seeno.arena.entrants import Entrant
from seeno.arena.handed_in import contents, defines_play, entrant_at, is_python, name_of, source_of
from seeno.bots import check_level
from seeno.contest.store import STORE_NAME
from seeno.errors import SeenoError
from seeno.text import Message
from seeno.text.typed import printable

_IMPORTS = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class ContestEntry:
    """Its `name` is unique. Without an `entrant`, it has a `problem`."""

    name: str
    entrant: Entrant | None
    problem: Message | None = None

    @property
    def is_landmark(self) -> bool:
        return self.entrant is not None and self.entrant.kind == "level"


class FoundEntries(NamedTuple):
    """`used` are the entries' files and folders, with the modules that they share."""

    entries: list[ContestEntry]
    used: list[Path]
    passed_over: list[str]


def find_entries(folder: Path, out: Path) -> FoundEntries:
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
    return FoundEntries(
        entries, code, [printable(path.name) for path in inside if path not in code]
    )


def entries_at(paths: Sequence[Path]) -> list[ContestEntry]:
    entries: list[ContestEntry] = []
    for path in paths:
        name = unused_name(name_of(Path(os.path.abspath(path))), entries)  # noqa: PTH100
        try:
            entries.append(ContestEntry(name, replace(entrant_at(path), name=name, label=name)))
        except SeenoError as error:
            entries.append(ContestEntry(name, None, error.message))
    return entries


def with_landmarks(entries: Sequence[ContestEntry], levels: Iterable[str]) -> list[ContestEntry]:
    entered = list(entries)
    for level in dict.fromkeys(levels):
        check_level(level)
        name = unused_name(level, entered)
        entered.append(ContestEntry(name, Entrant(level, name, "level")))
    return entered


def unused_name(name: str, entries: Sequence[ContestEntry]) -> str:
    taken = {entry.name for entry in entries}
    names = [name, *(f"{name} #{number}" for number in range(2, len(taken) + 2))]
    return next(each for each in names if each not in taken)


def _holds_results(path: Path, out: Path) -> bool:
    if not path.is_dir():
        return False
    if out.resolve().is_relative_to(path.resolve()):
        if entries_at([path])[0].entrant is not None:
            raise SeenoError("contest.out_is_entries", folder=printable(str(out)))
        return True
    return os.path.exists(path / STORE_NAME)  # noqa: PTH110 - it may be unreadable


def _imported_by(files: Iterable[Path]) -> set[str]:
    lines = (b" ".join(found) for file in files for found in _IMPORTS.findall(source_of(file)))
    names = {name.decode() for line in lines for name in re.findall(rb"\w+", line)}
    return names - sys.stdlib_module_names


def _is_shared(path: Path, imported: set[str]) -> bool:
    """Code or data for the entries, and no entry itself."""
    if path.is_dir():
        is_package = path.name in imported and os.path.exists(path / "__init__.py")  # noqa: PTH110
        return is_package or path.name.startswith("_")
    is_module = path.stem in imported or path.name.startswith("_")
    return is_module and not defines_play(path)
