"""The fields of a JSON object, each checked for its shape."""

from collections.abc import Mapping
from typing import Any

from seeno.errors import RecordError
from seeno.rules import Json
from seeno.rules.shapes import Note
from seeno.text.typed import quote

LONGEST_NAME = 500
LONGEST_NOTE = 10_000


def mapping(value: object, field: str) -> Json:
    if not isinstance(value, dict):
        raise RecordError("record.not_object", field=field, value=quote(value))
    return value


def required(entry: Mapping[str, Any], field: str) -> Any:
    if entry.get(field) is None:
        raise RecordError("record.missing", field=field)
    return entry[field]


def optional(entry: Mapping[str, Any], field: str, default: object) -> Any:
    """Absent and null both mean the default. Other empty values are kept, to be checked."""
    return default if entry.get(field) is None else entry[field]


def sequence(value: object, field: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise RecordError("record.not_list", field=field, value=quote(value))
    return list(value)


def integer(value: object, field: str) -> int:
    if type(value) is not int:
        raise RecordError("record.not_integer", field=field, value=quote(value))
    return value


def integers(value: object, field: str) -> list[int]:
    return [integer(item, field) for item in sequence(value, field)]


def by_seat(value: object, field: str, players: int) -> list[Any]:
    items = sequence(value, field)
    if len(items) != players:
        raise RecordError("record.one_each", field=field, n=len(items), players=players)
    return items


def integers_or_nulls(value: object, field: str, players: int) -> list[int | None]:
    items = by_seat(value, field, players)
    return [None if item is None else integer(item, field) for item in items]


def text(value: object, field: str, longest: int) -> str:
    # Half of a surrogate pair is valid JSON, but can be neither stored nor sent.
    if not isinstance(value, str) or any("\ud800" <= c <= "\udfff" for c in value):
        raise RecordError("record.not_string", field=field, value=quote(value))
    if len(value) > longest:
        raise RecordError("record.too_long", field=field, most=longest)
    return value


def names(value: object) -> list[str]:
    players = [text(name, "players", LONGEST_NAME) for name in sequence(value, "players")]
    for number, name in enumerate(players, 1):
        if not name.strip():
            raise RecordError("record.no_name", n=number)
    return players


def note(value: object, players: int) -> Note:
    """A note with only the keys that it was given, and that are known."""
    entry = mapping(value, "notes")
    seat = integer(required(entry, "seat"), "seat")
    if seat not in range(players):
        raise RecordError("rules.no_such_seat", seat=seat, last=players - 1)
    kept: Note = {"seat": seat}
    if entry.get("guess") is not None:
        kept["guess"] = integers_or_nulls(entry["guess"], "guess", players)
    if entry.get("text") is not None:
        kept["text"] = text(entry["text"], "text", LONGEST_NOTE)
    if entry.get("shared") is not None:
        if not isinstance(entry["shared"], bool):
            raise RecordError("record.not_switch", field="shared", value=quote(entry["shared"]))
        kept["shared"] = entry["shared"]
    return kept
