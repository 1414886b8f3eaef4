"""The schema's history. A revision is ``versions/NNNN_name.py``, and NNNN is its id."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from seeno.errors import SeenoError
from seeno.text.typed import quote

_FOLDER = Path(__file__).parent
# Any number: PostgreSQL's advisory lock lets one of several starting processes upgrade.
_UPGRADE_LOCK = 0x5EE70


def known_revisions() -> list[str]:
    return sorted(path.name[:4] for path in (_FOLDER / "versions").glob("[0-9]*.py"))


def stored_revision(connection: Connection) -> str | None:
    """None for an empty database. One that a newer release or another program made is refused."""
    names = inspect(connection).get_table_names()
    if "alembic_version" not in names:
        if names and connection.dialect.name == "sqlite":
            raise SeenoError("server.foreign_database")
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in known_revisions():
        raise SeenoError("server.newer_database", revision=quote(revision))
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Bring the schema up to date, within the caller's transaction."""
    # Alembic is slow to import, and most starts find nothing to do.
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _UPGRADE_LOCK})
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, revision)
