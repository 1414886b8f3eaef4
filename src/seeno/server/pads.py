"""Score pads in the database: one row each."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, func, select

from seeno.application import pads as actions
from seeno.application.pads import StoredPad
from seeno.server.database import Database
from seeno.server.live_table import now_ms
from seeno.server.schema import pads
from seeno.tables.errors import TooManyError

MOST_PADS = 20_000
_DAY_MS = 24 * 3600 * 1000


@dataclass(frozen=True, slots=True)
class SqlPads:
    """The pads within one transaction. Those untouched for ``keep_days`` make room for new ones."""

    connection: Connection
    keep_days: int | None = None
    locks: bool = True

    def get(self, code: str) -> StoredPad | None:
        columns = select(pads.c.code, pads.c.key, pads.c.revision, pads.c.body)
        query = columns.where(pads.c.code == code)
        row = self.connection.execute(query.with_for_update() if self.locks else query).first()
        return None if row is None else StoredPad(*row)

    def add(self, stored: StoredPad) -> None:
        execute, now = self.connection.execute, now_ms()
        if self.keep_days is not None:
            execute(pads.delete().where(pads.c.since < now - self.keep_days * _DAY_MS))
        if execute(select(func.count()).select_from(pads)).scalar_one() >= MOST_PADS:
            raise TooManyError("pad.too_many_pads")
        execute(pads.insert().values(**asdict(stored), since=now))

    def replace(self, stored: StoredPad) -> None:
        row = pads.update().where(pads.c.code == stored.code)
        self.connection.execute(
            row.values(revision=stored.revision, body=stored.body, since=now_ms())
        )

    def delete(self, code: str) -> None:
        self.connection.execute(pads.delete().where(pads.c.code == code))


async def find(database: Database, typed_code: str) -> StoredPad:
    return await database.read(lambda link: actions.find(SqlPads(link, locks=False), typed_code))
