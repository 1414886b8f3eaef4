"""``--bot`` with a bot of one's own: what it names, and whether that can play."""

import os
import re
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, NoReturn

import typer

from seeno.arena.entrants import Entrant, enter
from seeno.arena.handed_in import entrant_at, name_of
from seeno.arena.seated import CannotLoadError, OwnBotFault, try_game
from seeno.bots import LEVELS
from seeno.cli.app import BAD_INPUT
from seeno.cli.language import say
from seeno.errors import SeenoError
from seeno.tables import names
from seeno.text import Message
from seeno.text.typed import fold, printable, quote

_NAMED = re.compile(r"([^=/\\]*)=(.*)", re.DOTALL)
_ATTRIBUTE = re.compile(r"(.+):([^\W\d][\w.]*)")
# These say nothing of whose bot it is, so its module names it.
_PLAIN_NAMES = ("play", "move", "bot", "main")


class WantedBot(NamedTuple):
    """``bot`` is a level or someone's own. A level has a ``name`` only if it was given one."""

    name: str | None
    bot: str | Entrant


def read_bots(given: Sequence[str], longest_name: int) -> list[WantedBot]:
    """None of their code is run here."""
    return [bot for text in given for bot in _read(text, longest_name)]


def _read(text: str, longest_name: int) -> list[WantedBot]:
    words = fold(text).lower().replace(",", " ").split()
    if all(word in LEVELS for word in words):
        return [WantedBot(None, level) for level in words]
    name, source = _name_and_source(text)
    parts = [part.strip() for part in text.split(",")]
    is_whole = _is_one_bot(source) and "," not in (name or "")
    if len(parts) > 1 and not is_whole and _is_known(parts[0]):
        return read_bots(parts, longest_name)
    try:
        if name is not None:
            name = names.clean_name(name, longest_name)
        if (level := fold(source).lower()) in LEVELS:
            return [WantedBot(name, level)]
        entrant = _entrant(source)
        return [WantedBot(name or _own_name(source, entrant, longest_name), entrant)]
    except SeenoError as error:
        raise SeenoError("own_bots.bad_bot", bot=printable(text), why=error.message) from None


def _name_and_source(text: str) -> tuple[str | None, str]:
    named = None if _is_one_bot(text) else _NAMED.fullmatch(text)
    return (named[1], named[2].strip()) if named else (None, text)


def _is_known(text: str) -> bool:
    source = _name_and_source(text)[1]
    return fold(source).lower() in LEVELS or _exists(source) or bool(_ATTRIBUTE.fullmatch(source))


def _is_one_bot(text: str) -> bool:
    """A path or a command line may hold the commas and the ``=`` that otherwise divide."""
    attribute = _ATTRIBUTE.fullmatch(text)
    return text.startswith("cmd:") or _exists(text) or bool(attribute and _exists(attribute[1]))


def _exists(text: str) -> bool:
    return os.path.exists(_at_home(text))  # noqa: PTH110 - Path raises on a name that is too long


def _at_home(text: str) -> str:
    """A shell leaves the ~ after NAME= as it is."""
    return os.path.expanduser(text)  # noqa: PTH111 - Path raises on an unknown user


def _entrant(source: str) -> Entrant:
    if _exists(source):
        return entrant_at(Path(_at_home(source)))
    if source.startswith("cmd:") or _ATTRIBUTE.fullmatch(source):
        return enter([_at_home(source)])[0]
    raise SeenoError("own_bots.unknown", bot=quote(source), levels=", ".join(LEVELS))


def _own_name(source: str, entrant: Entrant, longest: int) -> str:
    """Everyone at the table sees it, so it is never a whole path or a command line."""
    if _exists(source):
        name = entrant.name
    elif entrant.kind == "program":
        command = entrant.command
        words = command.replace('"', "").split() if isinstance(command, str) else command
        script = next((word for word in words[1:] if _exists(word)), words[0])
        name = name_of(Path(script).absolute())
    else:
        module, _, attribute = source.rpartition(":")
        name = attribute.rpartition(".")[2]
        if name.lower() in _PLAIN_NAMES:
            name = Path(module).stem if module.endswith(".py") else module.rpartition(".")[2]
    name = f"{name} bot" if names.likeness(name) in LEVELS else name
    return names.clean_name(name if len(name) <= longest else name[: longest - 1] + "…", longest)


@contextmanager
def unwinding_on_signals(status: int) -> Iterator[None]:
    """A bot that hangs would not notice that Seeno has gone, so it must be ended on the way out."""
    stops = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    before = {stop: signal.getsignal(stop) for stop in stops}
    for stop, handler in before.items():
        if handler not in (signal.SIG_IGN, signal.default_int_handler):
            signal.signal(stop, lambda *_: sys.exit(status))
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)


def try_games(
    name: str, entrant: Entrant, games: Sequence[str], seconds: float
) -> dict[str, OwnBotFault]:
    """The games in which it could not make a first move. One that cannot load is refused."""
    try:
        tried = {game: try_game(entrant, game, seconds) for game in games}
    except CannotLoadError as error:
        refuse(Message("own_bots.cannot_play", name=name), error.fault)
    return {game: fault for game, fault in tried.items() if fault}


def check_program_runs(name: str, entrant: Entrant, fault: OwnBotFault) -> None:
    """For one that failed in every game. A program shows that it has loaded only by a number."""
    if entrant.kind == "program" and fault.cause.key != "arena.illegal":
        refuse(Message("own_bots.cannot_play", name=name), fault)


def refuse(what: Message, fault: OwnBotFault) -> NoReturn:
    report(what, fault)
    raise typer.Exit(BAD_INPUT)


def report(what: Message, fault: OwnBotFault) -> None:
    lines = [f"seeno: {say('own_bots.because', what=what, cause=fault.cause)}"]
    lines += [f"  {line}" for line in fault.output.expandtabs(4).splitlines()]
    print("\n".join(map(printable, lines)), file=sys.stderr, flush=True)
