"""A bot as it is handed in: a Python file with a `play`, or a folder with one or with a command."""

import codecs
import os
import re
import unicodedata
from pathlib import Path

from seeno.arena.entrants import Entrant, split_command
from seeno.errors import RecordError, SeenoError
from seeno.records.files import decode, read_bytes
from seeno.text.typed import fold, printable, quote

# Windows hides a known ending, so people add it a second time.
_COMMAND_FILES = ("command.txt", "command", "command.txt.txt")
_MAIN_FILES = ("bot.py", "main.py")
_PLAY = re.compile(rb"^(?:def[ \t]+play\b|class[ \t]+play\b|play[ \t]*[=:])", re.MULTILINE)
_SHELL_WORDS = {"&&", "||", "|", ";", "<", ">", "2>", "2>&1"}
_CLUTTER = ("__pycache__", "__MACOSX", "node_modules")


def entrant_at(path: Path) -> Entrant:
    """It is named after the file or the folder. None of its code is run here."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 - a link keeps its own name
    try:
        if path.is_dir():
            return _in_folder(name_of(path), path)
        if not path.exists():
            raise SeenoError("arena.no_such_entry", path=printable(str(path)))
    except OSError as error:
        raise SeenoError("arena.unreadable_entry", why=error.strerror or str(error)) from error
    if not is_python(path):
        raise SeenoError("arena.not_an_entry", path=printable(str(path)))
    return _python(name_of(path), path)


def name_of(path: Path) -> str:
    name = path.name if path.is_dir() else path.stem
    try:
        name.encode()
    except UnicodeEncodeError:  # From a zip file made on a Japanese Windows.
        name = os.fsencode(name).decode("cp932", errors="replace")
    name = printable(unicodedata.normalize("NFC", name))
    return name.strip() if fold(name) else printable(ascii(path.name))  # Else it would be unseen.


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not path.is_dir()


def source_of(file: Path) -> bytes:
    try:
        return file.read_bytes().removeprefix(codecs.BOM_UTF8) if file.is_file() else b""
    except OSError:  # Loading it will say so.
        return b""


def defines_play(file: Path) -> bool:
    """As far as can be told without running it."""
    return bool(_PLAY.search(source_of(file)))


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def contents(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_clutter(path.name))


def _python(name: str, file: Path) -> Entrant:
    return Entrant(name, name, "python", file=str(file), folder=str(file.parent), path=())


def _in_folder(name: str, folder: Path) -> Entrant:
    inside = contents(folder)
    files = {path.name.lower(): path for path in inside if not path.is_dir()}
    if said := next((files[each] for each in _COMMAND_FILES if each in files), None):
        return Entrant(name, name, "program", _command_in(said), folder=str(folder), path=())
    python = list(filter(is_python, inside))
    for candidates in (list(filter(defines_play, python)), python):
        if main := next((files[n] for n in _MAIN_FILES if files.get(n) in candidates), None):
            return _python(name, main)
        if len(candidates) == 1:
            return _python(name, candidates[0])
    if len(inside) == 1 and inside[0].is_dir():  # As a zip file unpacks.
        return _in_folder(name, inside[0])
    raise SeenoError("arena.no_command")


def _command_in(file: Path) -> tuple[str, ...] | str:
    try:
        text = decode(read_bytes(file))
    except RecordError as error:
        raise SeenoError("arena.unreadable_command", why=error.message) from error
    # Word processors curl quotes, and a Japanese keyboard makes wide spaces.
    text = text.translate(str.maketrans("“”‘’\u3000\u00a0", "\"\"''  "))
    lines = [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]
    try:
        (line,) = lines
        command = split_command(line)
    except ValueError:
        raise SeenoError("arena.bad_command_file", command=quote(text.strip())) from None
    words = command.split() if isinstance(command, str) else command
    if shell_word := next(filter(_SHELL_WORDS.__contains__, words), None):
        raise SeenoError("arena.no_shell", word=quote(shell_word))
    return command
