"""Runs one Python bot in a process of its own, where it can hang or crash without harm.

Each request is a line of JSON and gets one line back: first where to find the bot, then a seed
whenever a new instance is wanted, and views. A file that was handed in lives on after it has
raised, since loading it again may be slow.
"""

import base64
import copy
import importlib
import importlib.util
import inspect
import json
import operator
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from seeno.arena.seeding import GlobalDice
from seeno.bots import LevelBot, tell_game_over

DONE, RAISED, NO_PLAY = "done", "raised ", "no play"
_LONGEST_ERROR = 150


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


def load_play(file: Path) -> Any:
    """The file's `play`, or None. Its name need not be a module's: "Aki T.py", or "random.py"."""
    # Last, so that a neighbour called json.py replaces nothing.
    sys.path.append(str(file.parent))
    sys.dont_write_bytecode = True
    # Under its own name where it can be, so that its helpers and child processes can import it.
    found = file.stem.isidentifier() and importlib.util.find_spec(file.stem)
    name = file.stem if found and found.origin == str(file) else "entry"
    loader = SourceFileLoader(name, str(file))
    spec = importlib.util.spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    except SystemExit:
        raise RuntimeError("the file calls exit() as it is imported") from None
    play = getattr(module, "play", None)
    if inspect.iscoroutinefunction(play):
        raise TypeError("play must be a plain function: leave out async")
    if callable(play) and not inspect.isclass(play) and not hasattr(play, "move"):
        return SimpleNamespace(move=play)  # Whatever its signature, it is no factory.
    return play if inspect.isclass(play) or hasattr(play, "move") else None


def build(source: Any, seed: int) -> Any:
    """A new bot from a class, a factory, an instance or a function of the view."""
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


class Host:
    def __init__(self, dice: GlobalDice) -> None:
        self._dice = dice
        self._source: Any = None
        self._bot: Any = None
        self._lives_on = False

    def answer(self, request: Any) -> str:
        try:
            return self._answer(request)
        except Exception as error:
            if not self._lives_on:
                raise
            _show(error)
            why = " ".join(traceback.format_exception_only(error)[-1].split())
            return RAISED + why[:_LONGEST_ERROR]

    def _answer(self, request: Any) -> str:
        if "file" in request:
            self._lives_on = True
            file = Path(os.fsdecode(bytes.fromhex(request["file"])))
            self._source = load_play(file)
            return NO_PLAY if self._source is None else DONE
        if "path" in request:
            self._source = find(request)
        elif "seed" in request:
            self._dice.seed(request["seed"])
            self._bot = build(self._source, request["seed"])
        elif request["ask"] is None:
            tell_game_over(self._bot, request)
        else:
            return _spell(self._bot.move(request))
        return DONE


def serve() -> None:
    # The bot's own print() and input() must not touch the conversation with the arena.
    requests = os.fdopen(os.dup(0), "rb")
    answers = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    dice = GlobalDice()
    dice.seed(int(os.environ["SEENO_SEED"]))  # A bot may draw its weights as it loads.
    sys.meta_path.insert(0, dice)
    host = Host(dice)
    for request in map(json.loads, requests):
        answers.write(f"{host.answer(request)}\n".encode(errors="replace"))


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
