import asyncio
import os
import time

import psutil
import pytest

from seeno.errors import SeenoError
from seeno.rules import make_rules
from seeno.server.jobs import CallerJobs, Jobs
from seeno.tables.errors import TooManyError
from seeno.tables.limits import Limits
from tests.support.tables import soon


def test_jobs_run_elsewhere_at_low_priority_and_are_bounded_in_number_and_time():
    async def scenario():
        jobs = Jobs(Limits(job_workers=1, job_queue=2, job_seconds=60))
        try:
            first = await CallerJobs(jobs, "home").run(os.getpid)
            if os.name == "posix":
                assert psutil.Process(first).nice() == min(psutil.Process().nice() + 15, 19)
            with pytest.raises(SeenoError, match="chess"):
                await CallerJobs(jobs, "home").run(make_rules, "chess")
            three = [CallerJobs(jobs, "home").run(time.sleep, 0.01) for _ in range(3)]
            *done, refused = await asyncio.gather(*three, return_exceptions=True)
            assert (done, refused.code) == ([None, None], "too_busy")
            with pytest.raises(TooManyError, match="did not finish"):
                await CallerJobs(jobs, "home").run(os._exit, 1)
            assert await CallerJobs(jobs, "home").run(os.getpid) != first
        finally:
            jobs.stop()
        jobs = Jobs(Limits(job_seconds=1))
        with pytest.raises(TooManyError, match="did not finish"):
            await CallerJobs(jobs, "home").run(time.sleep, 600)
        await soon(lambda: not any("spawn" in "".join(p.cmdline()) for p in alive()))

    def alive():
        return [child for child in psutil.Process().children() if child.status() != "zombie"]

    asyncio.run(scenario())


def test_one_address_can_neither_fill_the_queue_nor_keep_another_waiting():
    done = []

    async def ask(jobs, address):
        try:
            done.append(await CallerJobs(jobs, address).run(str, address))
        except TooManyError:
            done.append("refused")

    async def scenario():
        jobs = Jobs(Limits(job_workers=1, job_queue=6, jobs_per_address=4))
        try:
            await asyncio.gather(*(ask(jobs, address) for address in ["club"] * 6 + ["home"]))
            await ask(jobs, "club")
        finally:
            jobs.stop()

    asyncio.run(scenario())
    assert done == ["refused", "refused", "club", "home", "club", "club", "club", "club"]
