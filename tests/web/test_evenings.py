"""Joins, departures, claims, outages and rematches: in a seeded order, and one by one."""

import asyncio
from contextlib import closing
from random import Random

import pytest

from seeno.application.tables import Sender, queueing
from seeno.server import scheduler
from seeno.server.database import Database, locate
from seeno.tables.errors import StorageError
from seeno.tables.limits import Limits
from tests.support.evening import Evening, Person

CLOCK = 30
LONGEST_WITHOUT_A_HOST = Limits().host_away_seconds * scheduler.LOBBY_PATIENCE + 12


@pytest.fixture
def run(tmp_path, monkeypatch):
    async def scenario(story):
        with closing(Database.open(locate(str(tmp_path / "seeno.db")))) as database:
            evening = Evening(database, monkeypatch)
            try:
                await story(evening)
            finally:
                await evening.open_tables.stop()

    return lambda story: asyncio.run(scenario(story))


class Party:
    """Each mishap is a method, which does nothing where it does not apply."""

    def __init__(self, evening, seed):
        self.evening = evening
        self.random = Random(seed)
        self.codes = [evening.code]
        self.guests = 0

    @property
    def table(self):
        return self.evening.table

    @property
    def members(self):
        return [person for person in self.evening.people if self.evening.seat(person)]

    @property
    def present(self):
        return [person for person in self.members if person.sockets]

    @property
    def host(self):
        """The host, if their page is open."""
        return next((p for p in self.present if self.evening.seat(p).id == self.table.host), None)

    def anyone(self, people):
        return self.random.sample(people, min(len(people), 1))

    def by_hand(self):
        return {seat.id for seat in self.table.seats if seat.plays_by_hand}

    async def join(self):
        if self.table.status == "lobby" and len(self.table.seats) < 5:
            self.guests += 1
            await self.evening.join(f"Guest {self.guests}")

    async def drop(self):
        for person in self.anyone(self.present):
            self.evening.close(person)

    async def come_back(self):
        for person in self.anyone([p for p in self.members if not p.sockets]):
            await self.evening.open(person)

    async def leave(self):
        for person in self.anyone(self.present) if len(self.members) > 2 else ():
            await self.evening.do(person, "leave")
            self.evening.close(person)

    async def remove(self):
        others = [person for person in self.members if person is not self.host]
        for person in self.anyone(others) if self.host and len(others) > 1 else ():
            await self.evening.do(self.host, "remove", id=self.evening.seat(person).id)
            self.evening.close(person)

    async def recover(self):
        """In another browser, by the link of any game that they have played."""
        for person in self.anyone([p for p in self.members if not p.sockets]):
            id = self.evening.seat(person).id
            link = self.random.choice([code for code in self.codes if code in person.seen])
            keys = await self.evening.do(Person(""), "recover", link, recovery=person.recovery)
            person.token = keys["token"]
            assert self.table.tokens.get(person.key) == id
            await self.evening.open(person)

    async def claim(self):
        evening = self.evening
        for person in self.anyone([p for p in self.members if not p.sockets]) if self.host else ():
            seat = self.table.seats.index(evening.seat(person))
            asker = Person("", (await evening.do(Person(""), "claims", seat=seat))["token"])
            await evening.open(asker)
            [claim] = self.host.seen[evening.code]["claims"]
            then = self.random.choice(["waits", "goes back", "closes the page"])
            if then == "goes back":
                await evening.do(asker, "claims/withdraw")
            if then != "waits":
                evening.close(asker)
            if then != "goes back":
                was_covered = evening.seat(person).covered
                await evening.do(self.host, "claims/answer", id=claim["id"], approve=True)
                person.token = asker.token
                assert evening.seat(person).covered == (was_covered and then != "waits")
            if then == "waits":
                evening.close(asker)
                await evening.open(person)
            assert self.host.seen[evening.code]["claims"] == []

    async def wait(self):
        await self.evening.wait(self.random.choice([2, 20, 45]))

    async def restart(self):
        playing = self.by_hand()
        await self.evening.restart(self.random.choice([1, 25, 600]))
        await self.check_time_is_given_back(playing)

    async def fill_the_disk(self):
        playing, waiting = self.by_hand(), self.table.waiting
        due = [p for p in self.present if self.table.seats.index(self.evening.seat(p)) in waiting]
        for person in self.anyone([p for p in due if self.evening.seat(p).plays_by_hand]):
            with self.evening.full_disk():
                for _ in range(self.random.choice([1, 12, 25])):  # The page keeps trying.
                    with pytest.raises(StorageError):
                        await self.evening.pick(person)
                    await self.evening.wait(2)
            await self.check_time_is_given_back(playing)

    async def check_time_is_given_back(self, playing):
        step = len(self.table.played)
        for _ in range(CLOCK - 1):
            await self.evening.wait(1)
            assert self.by_hand() == playing or len(self.table.played) > step

    async def play(self):
        for _ in range(self.random.choice([1, 4, 15])):
            for person in self.present:
                await self.evening.pick(person)

    async def move_on(self):
        """Nobody is left without a way on: whoever is here can reach the next stage."""
        evening = self.evening
        if not self.present:
            await self.come_back()
        if self.table.status == "finished":
            await self.rematch()
            return
        for _ in range(LONGEST_WITHOUT_A_HOST):
            if not self.host:
                await evening.wait(1)
        assert self.host
        if self.table.status == "lobby":
            await evening.do(self.host, "start")
            return
        for person in self.members:
            await evening.do(self.host, "cover", id=evening.seat(person).id, on=not person.sockets)
        for _ in range(15):
            for person in self.present:
                await evening.pick(person)
        assert self.table.status == "finished"

    async def rematch(self):
        evening, old = self.evening, self.evening.code
        [asker] = self.anyone(self.present)
        evening.code = (await evening.do(asker, "rematch"))["code"]
        self.codes.append(evening.code)
        for person in self.present:
            assert person.seen[old]["next"] == evening.code
            await evening.open(person)
        # Everyone sees the result, also those who come back only now.
        for person in self.members:
            assert (await evening.open_tables.find(old)).show(person.key)["result"]
        assert self.table.previous == old

    async def happen(self, mishap):
        host, table = self.host, self.table
        await mishap()
        if host in self.present:
            assert host is self.host
        if table.status == "finished" and mishap != self.leave:
            assert self.table.host == table.host
        for person in self.present:
            seen = person.seen[self.evening.code]
            assert (seen["result"] is not None) == (self.table.status == "finished")
            assert seen["seats"][seen["you"]["seat"]]["online"]


@pytest.mark.parametrize("seed", range(4))
def test_an_evening_of_mishaps_keeps_its_host_a_way_on_and_every_result(run, seed):
    async def story(evening):
        await evening.create("Aki", "Ben", "Chie", clock=CLOCK)
        party = Party(evening, seed)
        comings = [party.join, party.come_back, party.recover, party.claim]
        goings = [party.drop, party.drop, party.leave, party.remove]
        time = [party.wait, party.wait, party.restart, party.fill_the_disk, party.play]
        while len(party.codes) < 4:
            for mishap in [*party.random.choices(comings + goings + time, k=8), party.move_on]:
                await party.happen(mishap)

    run(story)


def test_a_claim_on_a_finished_table_gets_a_host_to_answer_it(run):
    async def story(evening):
        aki, ben = await evening.create("Aki", "Ben")
        await evening.do(aki, "start")
        for person in [aki, ben] * 15:
            await evening.pick(person)
        evening.close(aki)
        await evening.wait(LONGEST_WITHOUT_A_HOST)
        assert not ben.seen[evening.code]["you"]["host"]
        await evening.do(Person(""), "claims", seat=0)
        await evening.wait(Limits().host_away_seconds)
        assert ben.seen[evening.code]["you"]["host"]

    run(story)


def test_a_computer_that_slept_through_the_clock_gives_the_time_back_once(run):
    async def story(evening):
        aki, ben = await evening.create("Aki", "Ben", clock=CLOCK)
        await evening.do(aki, "start")
        evening.seconds += 600
        await evening.wait(CLOCK)
        await evening.pick(aki)
        assert not evening.seat(ben).covered
        await evening.wait(round(scheduler.RESTART_GRACE_SECONDS) + 1)
        assert evening.seat(ben).covered

    run(story)


def test_a_rematch_s_clock_leaves_time_to_read_the_result(run):
    async def story(evening):
        aki, ben = await evening.create("Aki", "Ben", clock=15)
        await evening.do(aki, "start")
        for person in [aki, ben] * 15:
            await evening.pick(person)
        evening.code = (await evening.do(aki, "rematch"))["code"]
        await evening.do(aki, "start")
        await evening.wait(45)
        assert not evening.seat(ben).covered
        await evening.wait(15)
        assert evening.seat(ben).covered

    run(story)


def test_a_solo_player_who_leaves_and_resumes_has_lost_no_card(run):
    async def story(evening):
        [aki] = await evening.create("Aki")
        await evening.do(aki, "bots", level="easy")
        await evening.do(aki, "start")
        evening.close(aki)
        await evening.wait(5)
        await evening.do(aki, "leave")
        await evening.wait(60)
        await evening.open(aki)
        await evening.wait(2)
        await evening.do(aki, "cover", id=evening.seat(aki).id, on=False)
        table = aki.seen[evening.code]
        assert (len(table["view"]["hand"]), table["picked"]) == (15, None)

    run(story)


def test_someone_who_queues_while_the_rematch_is_being_stored_is_in_it(run):
    async def story(evening):
        aki, ben = await evening.create("Aki", "Ben")
        await evening.do(aki, "start")
        await evening.do(Person(""), "queue", name="Cho")
        await evening.restart(down_seconds=5)
        while evening.table.status == "playing":
            for person in (aki, ben):
                await evening.pick(person)
        live_table = evening.open_tables.loaded(evening.code)
        code, _ = await asyncio.gather(
            evening.open_tables.rematch(live_table, aki.key),
            live_table.run(lambda change: queueing.wait_for_seat(change, Sender(None), "Dai")),
        )
        seats = evening.open_tables.loaded(code).table.seats
        assert [seat.name for seat in seats] == ["Aki", "Ben", "Cho", "Dai"]

    run(story)
