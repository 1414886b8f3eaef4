"""A page's request, and what may answer it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import parse_qsl

from seeno.application.tables.local import LocalTables
from seeno.application.tables.visit import Visit
from seeno.pocket.device.player_rows import PlayerRows
from seeno.pocket.device.rows import LogRows, PadRows
from seeno.rules import Json
from seeno.tables import codes
from seeno.tables.limits import Limits
from seeno.text import Language, Message

LIMITS = Limits()


@dataclass(frozen=True)
class Call:
    """``route`` is named as the client names it, and ``code`` is the code or id in its path."""

    tables: LocalTables
    logs: LogRows
    pads: PadRows
    players: PlayerRows
    now: int
    data: bytes
    route: str
    language: Language
    code: str = ""
    query: str = ""
    token: str | None = None

    @property
    def key(self) -> str | None:
        return None if self.token is None else codes.digest(self.token)

    def body(self) -> Json:
        fields: Json = json.loads(self.data or b"{}")
        return fields

    def visit(self) -> Visit:
        return self.tables.visit(self.code, self.token)

    def every(self, name: str) -> list[str]:
        return [value for given, value in parse_qsl(self.query) if given == name]

    def asked(self, name: str) -> str | None:
        return next(iter(self.every(name)), None)


class Reply(NamedTuple):
    """With ``events``, a stream: the worker takes them one by one, between other requests."""

    status: int
    body: bytes = b""
    media_type: str = "application/json"
    events: Iterator[str] | None = None


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=Message.to_json)
