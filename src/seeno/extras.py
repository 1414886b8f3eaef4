"""Optional dependencies."""

import sys
from importlib.util import find_spec

from seeno.errors import SeenoError


class MissingExtraError(SeenoError, ImportError):
    """A feature needs a package that is not installed."""


def require(module: str, extra: str) -> None:
    """Raise, with the command that installs it, unless `module` can be imported."""
    if find_spec(module) is None:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise MissingExtraError("engine.missing_extra", module=module, extra=extra, python=python)
