import inspect
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Annotated, get_type_hints

import pytest
from pydantic import Discriminator, TypeAdapter

from seeno.application.tables import playing, setup
from seeno.application.tables.commands import ACTIONS
from seeno.server.watchers import PatchMessage
from seeno.tables.entries import LogEntry
from seeno.tables.snapshot import PlayPart, PrivatePart
from seeno.web import bodies

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("db", sorted(FIXTURES.glob("**/*.db")), ids=lambda db: db.parent.name)
def test_every_released_entry_has_its_declared_shape_and_no_other_key(db, tmp_path):
    shape = TypeAdapter(Annotated[LogEntry, Discriminator("do")])
    with closing(sqlite3.connect(shutil.copy(db, tmp_path))) as connection:
        stored = [json.loads(body) for (body,) in connection.execute("SELECT body FROM entries")]
    assert stored
    for entry in stored:
        assert shape.validate_python(entry, strict=True) == entry


@pytest.mark.parametrize(
    ("shape", "action"),
    [(bodies.OF_COMMAND[name], action) for name, action in ACTIONS.items()]
    + [(bodies.NewTableBody, setup.new_table)],
)
def test_a_bodys_fields_are_its_commands_arguments(shape, action):
    needed = {
        name: parameter.default is parameter.empty
        for name, parameter in inspect.signature(action).parameters.items()
        if name not in ("change", "sender")
    }
    if needed.pop("edit", False):
        needed |= dict.fromkeys(get_type_hints(playing.NoteEdit), False)
    assert {name: field.is_required() for name, field in shape.model_fields.items()} == needed


def test_a_patch_has_the_snapshots_own_types():
    parts = get_type_hints(PlayPart) | get_type_hints(PrivatePart)
    assert {
        name: hint for name, hint in get_type_hints(PatchMessage).items() if name != "type"
    } == parts
