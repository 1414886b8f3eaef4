"""What may enter a match: a level, Python code, or a command line."""

import os
import re
import shlex
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import cloudpickle

from seeno.bots import LEVELS
from seeno.errors import SeenoError
from seeno.text.typed import printable, quote

_ATTRIBUTE = re.compile(r".+:[^\W\d][\w.]*")
_CLUTTER = re.compile(r"""\S*[/\\]|["'#]""")
_LONGEST_LABEL = 24


@dataclass(frozen=True, slots=True)
class Entrant:
    """`name` is what the user wrote. `label` is unique, and is the player's name in the games.

    `file` is Python that was handed in, and has a `play`.
    """

    name: str
    label: str
    kind: Literal["level", "python", "program"]
    command: tuple[str, ...] | str = ()
    pickled: bytes = b""
    file: str = ""
    # A worker may have started elsewhere, or for an earlier match.
    folder: str = field(default_factory=lambda: str(Path.cwd()))
    path: tuple[str, ...] = field(default_factory=lambda: tuple(sys.path))


def enter(bots: Sequence[object]) -> tuple[Entrant, ...]:
    """
    >>> [entrant.label for entrant in enter(["easy", "random", "random"])]
    ['easy', 'random #1', 'random #2']
    >>> [entrant.label for entrant in enter(["cmd:node 'bots/a.js'", "bots/b.py:Bot"])]
    ['node a.js', 'b.py:Bot']
    """
    names = [_name(bot) for bot in bots]
    stems = [_shorten(name) for name in names]
    seen: Counter[str] = Counter()
    entrants = []
    for bot, name, stem in zip(bots, names, stems, strict=True):
        seen[stem] += 1
        label = stem if stems.count(stem) == 1 else f"{stem} #{seen[stem]}"
        entrants.append(_entrant(bot, name, label))
    return tuple(entrants)


def _name(bot: object) -> str:
    if isinstance(bot, str):
        return bot
    return str(getattr(bot, "__name__", None) or getattr(bot, "level", None) or type(bot).__name__)


def _shorten(name: str) -> str:
    # The end of a path or a command line is what tells it from the others.
    text = _CLUTTER.sub("", printable(name.removeprefix("cmd:"))).strip() or "bot"
    room = _LONGEST_LABEL - len(" #10")
    return text if len(text) <= room else "…" + text[1 - room :]


def _entrant(bot: object, name: str, label: str) -> Entrant:
    if not isinstance(bot, str):
        if not (callable(bot) or hasattr(bot, "move")):
            raise SeenoError("arena.not_a_bot", bot=quote(repr(bot)))
        try:
            return Entrant(name, label, "python", pickled=cloudpickle.dumps(bot))
        except Exception as error:
            raise SeenoError("arena.cannot_copy", bot=label, why=str(error)) from error
    if bot in LEVELS:
        return Entrant(name, label, "level")
    if bot.startswith("cmd:"):
        return Entrant(name, label, "program", split_command(bot.removeprefix("cmd:")))
    if _ATTRIBUTE.fullmatch(bot):
        return Entrant(name, label, "python")
    raise SeenoError("arena.unknown_bot", bot=quote(bot), levels=", ".join(LEVELS))


def split_command(line: str) -> tuple[str, ...] | str:
    if os.name == "nt" and line.strip():
        return line.strip()  # Windows programs split their own command line.
    try:
        words = shlex.split(line)
    except ValueError:
        words = []
    if not words:
        raise SeenoError("arena.bad_command", command=quote(line))
    return tuple(words)
