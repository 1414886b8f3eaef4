"""Garbage collection by the clock, in pieces too small for a table to notice.

Python collects when the number of objects has grown enough. A busy server replaces objects without
adding any, so by then there are many new ones to visit: over 100 ms of them at 1,000 tables.
"""

import gc
import sys

_TICKS_PER_CHECK = 10


class Collector:
    def __init__(self) -> None:
        gc.disable()
        gc.freeze()
        self._found_some = False
        self._blocks = sys.getallocatedblocks()

    def tick(self, counter: int) -> None:
        """Called ten times a second. Everything is visited only once memory has doubled."""
        is_due = counter % _TICKS_PER_CHECK == 0
        if is_due and sys.getallocatedblocks() > 2 * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        elif is_due or self._found_some:
            self._found_some = gc.collect(1) > 0
        else:
            # Moves leave no cycles behind, so their objects grow old without a visit.
            gc.freeze()
            gc.unfreeze()
