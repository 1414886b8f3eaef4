"""Plain argument values, read without Typer's validation.

Typer checks every value with Pydantic, which takes longer to load than ``seeno replay`` takes to
run. The short cut uses Typer's internals, so it must only ever save time: where they are not as
expected, Typer reads the value itself.
"""

import re
from contextlib import suppress
from functools import partial
from typing import Any

_TEXT = (str, str | None)
_TEXTS = (list[str], list[str] | None)
_NUMBER = (int, int | None)
_DIGITS = re.compile(r"-?[0-9]{1,15}")
_NOT_PLAIN = object()


def read_plainly(command: Any) -> None:
    """Applies to a command and all those under it. Anything unusual still goes to Typer."""
    for param in command.params:
        with suppress(AttributeError):
            info = param.type_descriptor.parameter_info
            if (param.callback, info.parser, info.min, info.max) == (None,) * 4:
                param.process_value = partial(_read, param.process_value, param)
    for inner in getattr(command, "commands", {}).values():
        read_plainly(inner)


def _read(typers: Any, param: Any, *arguments: Any, **named: Any) -> Any:
    with suppress(AttributeError, ValueError):
        _context, value = arguments
        if not named and (plain := _plain(param, value)) is not _NOT_PLAIN:
            return plain
    return typers(*arguments, **named)


def _plain(param: Any, value: Any) -> Any:
    kind = param.type_descriptor.validation_annotation
    if value in (None, (), []) and not param.required:
        return () if param.multiple or param.nargs == -1 else None
    if kind in _TEXT and isinstance(value, str):
        return value
    if kind in _NUMBER and _DIGITS.fullmatch(str(value)):
        return int(value)
    if kind in _TEXTS and isinstance(value, list | tuple) and value:
        return list(value)
    return _NOT_PLAIN
