"""Where a contest's tasks run, and how Ctrl-C stops them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from seeno.arena.mailboxes import Task
from seeno.arena.run import deferred_interrupt
from seeno.arena.spread import spread
from seeno.kernels.counts import check_counts


@dataclass(frozen=True, slots=True)
class Workers:
    """So many cores, by default all, or the Dask cluster with this `scheduler`."""

    cores: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.cores is not None:
            check_counts(workers=self.cores)

    def do(self, tasks: Sequence[Task], receive: Callable[[Any], object]) -> None:
        """After Ctrl-C, whatever was finished is received before `KeyboardInterrupt` is raised."""

        def go_on(letter: Any) -> bool:
            if letter is not None:
                receive(letter)
            return not interrupted.is_set()

        if not tasks:
            return
        with deferred_interrupt() as interrupted:
            try:
                spread(tasks, len(tasks), self.cores, self.scheduler, go_on)
            finally:
                # On Windows a worker that is still starting dies of Ctrl-C, and is not to blame.
                if interrupted.is_set():
                    raise KeyboardInterrupt
