"""Score pads in the database: one row each, replaced only by someone who has read it."""

from dataclasses import dataclass, replace

from sqlalchemy import BigInteger, Column, Connection, Index, Integer, Table, Text, func, select

from seeno.errors import SeenoError
from seeno.server.database import Database
from seeno.server.live_table import now_ms
from seeno.server.schema import metadata
from seeno.study.pad.entries import MOST_ENTRIES, Pad
from seeno.tables import codes
from seeno.tables.errors import NotFoundError, TooManyError

# Longer than a table's: a pad lasts, and its code is passed on as a link rather than typed.
CODE_LENGTH = 10
MOST_PADS = 20_000
MOST_BYTES = 65_536
_DAY_MS = 24 * 3600 * 1000

pads = Table(
    "pads",
    metadata,
    Column("code", Text, primary_key=True),
    Column("key", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("since", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
    Index("pads_by_since", "since"),
)


@dataclass(frozen=True, slots=True)
class StoredPad:
    """``key`` is the digest of the keeper's token."""

    code: str
    key: str
    revision: int
    body: str

    def pad(self) -> Pad:
        return Pad.model_validate_json(self.body)


async def create(database: Database, pad: Pad, key: str, keep_days: int | None) -> str:
    """Store a new pad and answer its code. Pads untouched for ``keep_days`` make room."""
    code, body, now = codes.new_code(CODE_LENGTH), _encoded(pad), now_ms()

    def insert(connection: Connection) -> None:
        if keep_days is not None:
            connection.execute(pads.delete().where(pads.c.since < now - keep_days * _DAY_MS))
        if connection.execute(select(func.count()).select_from(pads)).scalar_one() >= MOST_PADS:
            raise TooManyError("pad.too_many_pads")
        connection.execute(
            pads.insert().values(code=code, key=key, revision=0, since=now, body=body)
        )

    await database.write(insert)
    return code


async def find(database: Database, typed: str) -> StoredPad:
    columns = select(pads.c.code, pads.c.key, pads.c.revision, pads.c.body)
    query = columns.where(pads.c.code == codes.read_code(typed))
    row = await database.read(lambda connection: connection.execute(query).first())
    if row is None:
        raise NotFoundError("pad.no_such_pad")
    return StoredPad(*row)


async def update(database: Database, stored: StoredPad, pad: Pad) -> StoredPad | None:
    """None if someone else has written since ``stored`` was read."""
    new = replace(stored, revision=stored.revision + 1, body=_encoded(pad))
    unchanged = pads.update().where(pads.c.code == new.code, pads.c.revision == stored.revision)
    query = unchanged.values(revision=new.revision, since=now_ms(), body=new.body)
    written = await database.write(lambda connection: connection.execute(query).rowcount)
    return new if written else None


async def delete(database: Database, code: str) -> None:
    query = pads.delete().where(pads.c.code == code)
    await database.write(lambda connection: connection.execute(query).rowcount)


def _encoded(pad: Pad) -> str:
    body = pad.model_dump_json(exclude_defaults=True)
    if len(body) > MOST_BYTES:
        raise SeenoError("pad.pad_full", most=MOST_ENTRIES)
    return body
