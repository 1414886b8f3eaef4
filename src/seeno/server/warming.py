"""Compiling after a launch, before anyone has asked for what needs it."""

import logging
from functools import partial

from seeno.server import thinking
from seeno.server.workers import IDLE_NICENESS, Worker

# The likeliest first. A duel of Hol's der Geier has kernels of its own.
_TABLES = (("nimmt", 4), ("geier", 4), ("geier", 2))
# At the lowest priority, a busy machine may take very long over it.
_STEP_SECONDS = 3600
_log = logging.getLogger("seeno.bots")


async def fill_kernel_cache() -> None:
    """A process compiles `expert` and the coach into the cache that all workers read, and ends."""
    steps = [partial(thinking.warm_up, game, {}, players) for game, players in _TABLES]
    steps += [partial(thinking.warm_up_coach, game, players) for game, players in _TABLES]
    compiler = Worker(IDLE_NICENESS)
    try:
        for step in steps:
            await compiler.call(step, _STEP_SECONDS)
    finally:
        compiler.stop()
    _log.info("warmed up")
