"""Who goes first when work competes, and what is worked out only once."""

import asyncio
import json
import os
import time

import pytest

from seeno.application.pads import encoded
from seeno.server.jobs import CallerJobs, Jobs
from seeno.server.tasks import Tasks
from seeno.study.pad.entries import Pad
from seeno.tables.errors import StorageError, TooManyError
from seeno.tables.limits import Limits
from seeno.web import reviews
from seeno.web.pad_views import PadViews
from seeno.web.reviews import PIECES_PER_TURN, PiecesDone, Reviews
from tests.support.pads import checked, entry


class Desk:
    """Reviews over a real queue, with a worker that only notes whose piece it was given."""

    def __init__(self, **limits):
        self.jobs = Jobs(Limits(job_workers=1, **limits))
        self.jobs.review_pieces._call = self._call
        self.reviews = Reviews(self.jobs)
        self.worked, self.told = "", {}

    async def _call(self, work):
        await asyncio.sleep(0)
        answer = work()
        self.worked += answer.decode()[0].lower()
        return answer

    async def review(self, name, address="club", length=3):
        pieces = [f"{name}{number}".encode() for number in range(length)]
        tell = self.told.setdefault(name, []).append
        advice = await self.reviews.advice_on(address, pieces, bytes.upper, tell)
        assert advice == [piece.upper() for piece in pieces]


def at_once(*work):
    async def together():
        return await asyncio.gather(*work, return_exceptions=True)

    return asyncio.run(together())


def test_reviews_are_finished_in_turn_and_addresses_take_turns():
    desk = Desk()
    assert at_once(*map(desk.review, "abc"), desk.review("h", "home")) == [None] * 4
    assert desk.worked == "aaahhhbbbccc"


def test_a_review_says_that_it_waits_only_while_it_does():
    desk = Desk()
    at_once(desk.review("a"), desk.review("b"), desk.review("h", "home"))
    working = [PiecesDone(done, is_waiting=False) for done in range(3)]
    assert desk.told["a"] == working
    assert desk.told["h"] == [PiecesDone(0, is_waiting=True), *working]
    assert (set(desk.told["b"][:-3]), desk.told["b"][-3:]) == ({PiecesDone(0, True)}, working)


def test_a_long_review_makes_way_for_another_address_but_keeps_its_place_in_its_own():
    desk = Desk()
    long = desk.review("a", length=PIECES_PER_TURN + 2)
    assert at_once(long, desk.review("b"), desk.review("h", "home")) == [None] * 3
    assert desk.worked == "a" * PIECES_PER_TURN + "hhhaabbb"


def test_a_full_queue_refuses_a_new_review_but_not_one_that_is_kept():
    desk = Desk(jobs_per_address=2)
    at_once(desk.review("k"))
    *begun, refused, kept = at_once(*map(desk.review, "abck"))
    assert (begun, type(refused), kept) == ([None, None], TooManyError, None)
    assert desk.worked == "kkkaaabbb"


def test_what_is_kept_of_reviews_is_bounded(monkeypatch):
    monkeypatch.setattr(reviews, "KEPT_BYTES", 8000)
    desk = Desk()
    for name in "abccba":
        assert at_once(desk.review(name)) == [None]
    assert desk.worked == "aaabbbcccaaa"


def test_whoever_leaves_gives_up_their_turn_and_loses_no_finished_piece():
    desk = Desk()

    async def scenario():
        leaving, staying = (asyncio.create_task(desk.review(name)) for name in "ab")
        while not desk.worked:
            await asyncio.sleep(0)
        leaving.cancel()
        await staying
        await desk.review("a")

    asyncio.run(scenario())
    assert (desk.worked, desk.jobs.pending) == ("abbbaa", 0)


def test_a_hint_is_answered_while_every_other_worker_and_place_is_taken():
    async def scenario():
        jobs = Jobs(Limits(job_workers=1, job_queue=2))
        share = CallerJobs(jobs, "club")
        others = [asyncio.create_task(share.run(time.sleep, 600)) for _ in range(2)]
        try:
            assert await share.hint(os.getpid) != os.getpid()
            assert not any(task.done() for task in others)
            with pytest.raises(StorageError, match="out of memory"):
                await share.hint(bytearray, 2**62)
        finally:
            for task in others:
                task.cancel()
            jobs.stop()

    asyncio.run(scenario())


def test_brief_work_runs_one_at_a_time_and_addresses_take_turns():
    jobs, steps = Jobs(Limits()), []

    def work(name):
        steps.append(name)
        time.sleep(0.01)
        steps.append(name)

    at_once(*(CallerJobs(jobs, name).run_here(work, name) for name in "ccch"))
    assert "".join(steps) == "cchhcccc"


@pytest.mark.parametrize(("entries", "where"), [(3, "here"), (100, "worker")])
def test_a_pad_is_worked_out_once_for_all_its_followers_and_a_long_one_in_a_worker(entries, where):
    worked, places = [], []

    def view(pad, keeper):
        worked.append((len(pad.entries), keeper))
        return {"entries": len(pad.entries), "keeper": keeper}

    async def in_worker(work):
        places.append("worker")
        await asyncio.sleep(0)
        return work()

    def body(length):
        written = [entry("scores", scores=[1, 2]) for _ in range(length)]
        return encoded(checked(Pad, game="nimmt", setup={"players": ["A", "B"]}, entries=written))

    async def scenario():
        jobs = Jobs(Limits())
        jobs.pads._call = in_worker
        views = PadViews(jobs, Tasks())
        first, second = (body(length) for length in (entries, entries + 1))
        asked = [(first, False)] * 30 + [(first, True), (second, False)]
        answers = await asyncio.gather(*(views.get("club", view, *each) for each in asked))
        assert await views.get("home", view, first, False) == answers[0]
        return [tuple(json.loads(answer).values()) for answer in answers]

    different = [(entries, False), (entries, True), (entries + 1, False)]
    assert asyncio.run(scenario()) == different[:1] * 29 + different
    assert sorted(worked) == different
    assert places == (["worker"] * 3 if where == "worker" else [])
