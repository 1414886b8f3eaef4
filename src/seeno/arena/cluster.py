"""The same tasks on a Dask cluster."""

import contextlib
import itertools
import pickle
import uuid
from collections.abc import Iterable, Iterator
from typing import Any

import distributed

from seeno.arena.mailboxes import Crew, Task, do_task
from seeno.errors import SeenoError
from seeno.text.typed import quote

_CONNECT_SECONDS = 10
_TASKS_PER_THREAD = 2

# Dask's own annotations are incomplete.
dask: Any = distributed


class ClusterMailbox:
    def __init__(self, client: Any) -> None:
        name = f"seeno-{uuid.uuid4().hex}"
        self._queue = dask.Queue(name, client)
        # Set while the match runs, because Dask forgets an event once it is cleared.
        self._running = dask.Event(name, client)
        self._running.set()
        self._stopped = False

    def post(self, letter: Any) -> None:
        self._queue.put(pickle.dumps(letter))

    def collect(self) -> Iterator[Any]:
        return map(pickle.loads, self._queue.get(batch=True))

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._running.clear()

    def stop_wanted(self) -> bool:
        return self._stopped or not self._running.is_set()


@contextlib.contextmanager
def connect(address: str, tasks: Iterable[Task]) -> Iterator[Crew]:
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SeenoError("arena.no_scheduler", address=quote(address), why=str(error)) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError as error:
            raise SeenoError("arena.no_workers", address=quote(address)) from error
        mailbox = ClusterMailbox(client)

        def work() -> None:
            wanted = itertools.takewhile(lambda _: not mailbox.stop_wanted(), tasks)
            futures = (client.submit(do_task, task, mailbox, pure=False) for task in wanted)
            window = _TASKS_PER_THREAD * sum(client.nthreads().values())
            running = dask.as_completed(itertools.islice(futures, window), loop=client.loop)
            for future in running:
                future.result()
                running.update(list(itertools.islice(futures, 1)))

        yield mailbox, work
