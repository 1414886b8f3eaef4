"""A setting that came from the environment is called by its variable's name, not its flag's."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from seeno.errors import SeenoError


@contextmanager
def blaming_variables(context: typer.Context) -> Iterator[None]:
    """Around code whose errors give a flag as their ``name``."""
    try:
        yield
    except SeenoError as error:
        key, params = error.message.key, error.message.params
        for param in context.command.params:
            source = context.get_parameter_source(param.name or "")
            if params.get("name") in param.opts and source and source.name == "ENVIRONMENT":
                raise SeenoError(key, **{**params, "name": str(param.envvar)}) from None
        raise
