"""Insert rows or replace them, on SQLite and on PostgreSQL."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row has every column. Unlike a delete and an insert, it sets off no cascade."""
    if rows:
        insert = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)
        changes = {one.name: insert.excluded[one.name] for one in table.c if not one.primary_key}
        replacing = insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes)
        connection.execute(replacing, list(map(dict, rows)))
