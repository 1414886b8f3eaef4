"""Tables without a server: commands applied straight to a log."""

import asyncio
from contextlib import asynccontextmanager, closing
from typing import get_args

from seeno.application.tables import Sender, playing, seating, setup
from seeno.server.database import Database, locate
from seeno.server.open_tables import OpenTables
from seeno.server.store import Addition, Store
from seeno.tables import codes, snapshot
from seeno.tables.entries import LogEntry
from seeno.tables.limits import Limits
from seeno.tables.log import Change

ENTRY_KINDS = {
    kind for shape in get_args(LogEntry) for kind in get_args(shape.__annotations__["do"])
}


def token(name):
    return f"token-of-{name}"


def key(name):
    return codes.digest(token(name))


def sender(name, **facts):
    return Sender(key(name), **facts)


def sit(change, name):
    return seating.seat_person(change, name, codes.Keys(token(name), f"{name}-CODE"))


def lobby(game="nimmt", names=("Aki", "Ben"), *, code="TABLE", at=0, bots=(), tv=False, **rules):
    """One change that holds a whole log. Each person's token is ``token(name)``."""
    opening = setup.opening(game, rules, key("TV") if tv else None, Limits())
    change = Change.opening(code, opening, at)
    for name in names:
        sit(change, name)
    for level in bots:
        seating.add_bot(change, sender(names[0]), level)
    return change


def started(game="nimmt", names=("Aki", "Ben"), *, deal=None, clock=None, **options):
    change = lobby(game, names, **options)
    if clock:
        change.add({"do": "settings", "clock": clock})
    if deal is None:
        playing.start(change, sender(names[0]))
    else:
        change.add({"do": "start"})
        change.add({"do": "deal", "deal": deal})
    return change


def pick(change, name, move=None, attempt=None):
    state = change.table.state
    move = shown(change, name)["view"]["legal"][0] if move is None else move
    playing.move(change, sender(name), state.step, move, attempt)
    return move


def finish(change):
    while change.table.status == "playing":
        table, seat = change.table, change.table.waiting[0]
        legal = table.state.legal(seat)
        if table.seats[seat].plays_by_hand:
            pick(change, table.seats[seat].name, legal[-seat % len(legal)])
        else:
            playing.bot_move(change, seat, table.state.step, legal[0])
    return change


def shown(change, name=None):
    own = snapshot.private(change.table, name and key(name))
    return snapshot.public(change.table, (), change.at) | own


def store(path, *changes):
    """Put whole logs into a database, for a server to find."""
    with closing(Database.open(locate(str(path)))) as database:
        batch = [Addition(one.table.code, one.entries, one.table.status) for one in changes]
        assert asyncio.run(Store(database, "test").append(batch)) == set()


@asynccontextmanager
async def running_tables(path, keep_days=None, **limits):
    with closing(Database.open(locate(str(path)))) as database:
        open_tables = OpenTables(database, Limits(**limits), keep_days)
        open_tables.start()
        try:
            yield open_tables
        finally:
            await open_tables.stop()


async def soon(check, seconds=30):
    async with asyncio.timeout(seconds):
        while not (answer := check()):
            await asyncio.sleep(0.01)
    return answer
