"""When the garbage collector runs, so that no table notices it.

Python collects once the number of objects has grown enough. A busy server replaces objects without
adding any, so by then all its tables are young again, and one pass over them holds up every reveal.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 2**31 - 1
_TICKS_PER_CHECK = 100
# A full pass takes most of a second at 1,000 tables, and finds little but closed connections.
_GROWTH_PER_FULL_PASS = 1.5
# With its share of a table. Growth that open connections account for is no garbage.
_BLOCKS_PER_CONNECTION = 200


@contextmanager
def uncollected_until_scheduled() -> Iterator[None]:
    """For the server's start: its imports leave little garbage, and looking for it is slow."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class GarbageSchedule:
    """Young objects are collected at every tick, and all once memory is half over what is due."""

    def __init__(self) -> None:
        gc.freeze()  # Modules and routes last as long as the process, so no pass need visit them.
        gc.enable()
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        self._idle_blocks = self._other_blocks = sys.getallocatedblocks()

    def tick(self, counter: int, connections: int) -> None:
        gc.collect(1)
        if counter % _TICKS_PER_CHECK:
            return
        in_use = connections * _BLOCKS_PER_CONNECTION
        if sys.getallocatedblocks() > (self._other_blocks + in_use) * _GROWTH_PER_FULL_PASS:
            gc.collect()
            self._other_blocks = max(sys.getallocatedblocks() - in_use, self._idle_blocks)
