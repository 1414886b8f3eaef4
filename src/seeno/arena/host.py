"""Runs one Python bot in a process of its own, where it can hang or crash without harm.

Each request is a line of JSON and gets one line back: first where to find the bot, then a seed
whenever a new instance is wanted, and views.
"""

import base64
import copy
import importlib
import inspect
import json
import operator
import os
import pickle
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from seeno.bots import LevelBot, tell_game_over

DONE = "done"


def find(request: dict[str, Any]) -> Any:
    """The object that was pickled, or that `module:attribute` or `file.py:attribute` names."""
    sys.path[:] = dict.fromkeys([str(Path.cwd()), *request["path"], *sys.path])
    if request["pickled"]:
        return pickle.loads(base64.b64decode(request["pickled"]))
    module, _, attribute = request["name"].rpartition(":")
    if module.endswith(".py"):
        sys.path.insert(0, str(Path(module).resolve(strict=True).parent))
        module = Path(module).stem
    return operator.attrgetter(attribute)(importlib.import_module(module))


def build(source: Any, seed: int) -> Any:
    """A new bot from a class, a factory, an instance or a function of the view."""
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
    if isinstance(source, LevelBot):
        # Copies would all draw the same numbers, game after game.
        return LevelBot(source.level, seed, source.effort)
    if hasattr(source, "move") and not inspect.isclass(source):
        return _copy(source)
    if not inspect.isclass(source) and _wants_a_view(source):
        return SimpleNamespace(move=_copy(source))
    bot = source(seed=seed) if "seed" in inspect.signature(source).parameters else source()
    return bot if hasattr(bot, "move") or not callable(bot) else SimpleNamespace(move=bot)


def _copy(source: Any) -> Any:
    try:
        return copy.deepcopy(source)
    except (TypeError, copy.Error):  # It holds a file or a lock. The process is still its own.
        return source


def _wants_a_view(function: Callable[..., Any]) -> bool:
    return any(
        name != "seed"
        and parameter.default is parameter.empty
        and parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
        for name, parameter in inspect.signature(function).parameters.items()
    )


def _spell(move: Any) -> str:
    is_integer = hasattr(move, "__index__") and not isinstance(move, bool)
    return str(operator.index(move)) if is_integer else ascii(move)[:100].replace("\n", " ")


def serve() -> None:
    # The bot's own print() and input() must not touch the conversation with the arena.
    requests = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    source: Any = None
    bot: Any = None
    for request in map(json.loads, requests):
        answer = DONE
        if "path" in request:
            source = find(request)
        elif "seed" in request:
            bot = build(source, request["seed"])
        elif request["ask"] is None:
            tell_game_over(bot, request)
        else:
            answer = _spell(bot.move(request))
        answers.write(f"{answer}\n".encode())


def _show(error: Exception) -> None:
    """A traceback with the bot's frames only."""
    report = traceback.TracebackException.from_exception(error)
    ours = (__file__, importlib.__file__, "<frozen")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    print("".join(report.format()), file=sys.stderr)


if __name__ == "__main__":
    try:
        serve()
    except Exception as error:
        _show(error)
        sys.exit(1)
