import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from seeno.application.tables import Sender, playing, seating
from seeno.errors import SeenoError
from seeno.records.replay import read_record
from seeno.server import pads
from seeno.server.backup import back_up
from seeno.server.database import Database
from seeno.server.places import describe, locate
from seeno.server.schema import metadata
from seeno.study.pad import showing
from seeno.tables import codes, snapshot
from tests.support.released import FIXTURES, differences
from tests.support.tables import ENTRY_KINDS, lobby, running_tables, store

VERSION_1 = FIXTURES / "version-1"
EXPECTED = json.loads((VERSION_1 / "expected.json").read_bytes())


@pytest.fixture
def db(tmp_path):
    return tmp_path / "seeno.db"


def holds(found, expected):
    return differences(found, expected) == []


@pytest.mark.parametrize("code", EXPECTED["tables"])
def test_a_table_of_version_1_opens_whole(db, code):
    db.write_bytes((VERSION_1 / "seeno.db").read_bytes())
    expected = EXPECTED["tables"][code]

    async def scenario():
        async with running_tables(db, lobby_hours=10**9) as open_tables:
            live_table = await open_tables.find(code)
            table, key = live_table.table, codes.digest(expected["token"])
            assert holds(live_table.show(key), expected["shown"])
            assert seating.recoverable_seat(table, expected["recovery"]) == 0
            if table.state is not None:
                record = json.loads((VERSION_1 / f"{code}.json").read_bytes())
                assert holds(snapshot.record(table, 0), record)
            if table.state is not None and (legal := table.state.legal(0)):
                await live_table.run(
                    lambda c: playing.move(c, Sender(key), table.state.step, legal[-1], None)
                )
                assert live_table.table.size > table.size

    asyncio.run(scenario())


@pytest.mark.parametrize("code", EXPECTED["records"])
def test_a_record_of_version_1_replays_to_the_same_result(code):
    assert holds(read_record(VERSION_1 / f"{code}.json").summary(), EXPECTED["records"][code])


def test_a_score_pad_of_version_1_opens_whole_and_the_fixture_has_every_kind_of_entry(db):
    db.write_bytes((VERSION_1 / "seeno.db").read_bytes())
    with closing(Database.open(locate(str(db)))) as database:
        for code, record in EXPECTED["pads"].items():
            assert holds(showing.record(asyncio.run(pads.find(database, code)).pad(), True), record)
    with closing(sqlite3.connect(db)) as connection:
        kinds = {
            json.loads(body)["do"] for (body,) in connection.execute("SELECT body FROM entries")
        }
    assert kinds <= ENTRY_KINDS
    assert len(kinds) == 16


def test_the_migrations_make_the_declared_schema_and_commits_are_flushed(db):
    with closing(Database.open(locate(str(db)))) as database, database.writer.begin() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer_database"),
        ("DROP TABLE alembic_version", "foreign_database"),
    ],
)
def test_a_newer_or_foreign_database_is_refused_untouched(db, change, code):
    store(db, lobby())
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        connection.execute(change)
        connection.execute("PRAGMA journal_mode=DELETE")
    before = db.read_bytes()
    with pytest.raises(SeenoError) as caught:
        Database.open(locate(str(db)))
    assert (caught.value.code, db.read_bytes(), list(db.parent.iterdir())) == (code, before, [db])


def test_what_is_not_a_database_is_refused_with_its_place(db):
    db.write_text("A shopping list. " * 100)
    for place in (db, db.parent, db / "inside"):
        with pytest.raises(SeenoError, match="cannot be opened") as caught:
            Database.open(locate(str(place)))
        assert str(place) in str(caught.value)
    with pytest.raises(SeenoError, match="postgresql://"):
        locate("mysql://localhost/seeno")


def test_a_path_may_hold_any_character(tmp_path):
    path = tmp_path / "新しい フォルダー #1 100%" / "seeno.db"
    store(path, lobby())
    assert back_up(locate(str(path)), locate(str(path.with_name("控え.db")))) == 1


def test_a_backup_of_nothing_creates_nothing(db):
    with pytest.raises(SeenoError, match="no Seeno database"):
        back_up(locate(str(db)), locate(str(db.with_name("copy.db"))))
    assert list(db.parent.iterdir()) == []


def test_a_password_is_never_shown():
    assert "hunter2" not in describe(locate("postgres://me:hunter2@localhost/db?password=hunter2"))
