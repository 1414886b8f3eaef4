"""The check of a size that a caller gives. Compiled code would trust it."""

import operator
from typing import Any

from seeno.errors import SeenoError
from seeno.text.typed import quote


def check_counts(**counts: Any) -> list[int]:
    """The counts as plain integers, if each is a whole number from 1 up."""
    for name, count in counts.items():
        if isinstance(count, bool) or not hasattr(count, "__index__") or count < 1:
            raise SeenoError("engine.bad_count", name=name, value=quote(count))
    return [operator.index(count) for count in counts.values()]
