"""Plain argument values, read without Typer's validation.

Typer checks every value with Pydantic, which takes longer to load than ``seeno replay`` takes to
run. Reading text and whole numbers here also lets every command take full-width digits.
"""

from functools import partial
from typing import Any

from seeno.text.typed import parse_int

_TEXT = (str, str | None)
_TEXTS = (list[str], list[str] | None)
_NUMBER = (int, int | None)


def read_plainly(command: Any) -> None:
    """Applies to a command and all those under it. Anything unusual still goes to Typer."""
    for param in command.params:
        described = getattr(param, "type_descriptor", None)
        kind = getattr(described, "validation_annotation", None)
        info = getattr(described, "parameter_info", None)
        if info is not None and param.callback is None and info.parser is None:
            is_bounded = info.min is not None or info.max is not None
            param.process_value = partial(_read, param.process_value, kind, param, is_bounded)
    for inner in getattr(command, "commands", {}).values():
        read_plainly(inner)


def _read(typers: Any, kind: object, param: Any, is_bounded: bool, ctx: Any, value: Any) -> Any:
    if kind in _NUMBER and isinstance(value, str) and (number := parse_int(value)) is not None:
        value = number
    if value in (None, (), []) and not param.required:
        return () if param.multiple or param.nargs == -1 else None
    if (kind in _TEXT and isinstance(value, str)) or (
        kind in _NUMBER and isinstance(value, int) and not is_bounded
    ):
        return value
    if kind in _TEXTS and isinstance(value, list | tuple) and value:
        return list(value)
    return typers(ctx, value)
