"""The same sittings on a Dask cluster."""

import contextlib
import itertools
import pickle
import uuid
from collections.abc import Callable, Iterator
from typing import Any

import distributed

from seeno.arena.mailboxes import Crew, Mailbox
from seeno.arena.match import Match, Played, Sitting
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

    def post(self, played: Played) -> None:
        self._queue.put(pickle.dumps(played))

    def collect(self) -> Iterator[Played]:
        return map(pickle.loads, self._queue.get(batch=True))

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._running.clear()

    def stop_wanted(self) -> bool:
        return self._stopped or not self._running.is_set()


@contextlib.contextmanager
def connect(
    address: str, play: Callable[[Match, Sitting, Mailbox], None], match: Match
) -> Iterator[Crew]:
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
            sittings = itertools.takewhile(lambda _: not mailbox.stop_wanted(), match.sittings())
            tasks = (client.submit(play, match, each, mailbox, pure=False) for each in sittings)
            window = _TASKS_PER_THREAD * sum(client.nthreads().values())
            running = dask.as_completed(itertools.islice(tasks, window), loop=client.loop)
            for task in running:
                task.result()
                running.update(list(itertools.islice(tasks, 1)))

        yield mailbox, work
