"""What may be sent to a table, over HTTP or a socket."""

from typing import Annotated, Any, TypeVar

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from seeno.errors import SeenoError
from seeno.rules import Json
from seeno.tables.entries import ReactionName
from seeno.web.refusals import from_validation

# What a browser's numbers hold exactly, and so a client may use its clock as ``attempt``.
_SAFE = 2**53 - 1
Whole = Annotated[int, Field(ge=-_SAFE, le=_SAFE)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


B = TypeVar("B", bound=Body)


class EmptyBody(Body):
    pass


class TableSettings(Body):
    model_config = ConfigDict(extra="forbid")

    clock: Annotated[int, Field(ge=1, le=3600)] | None = None
    hints: bool | None = None


class RematchBody(Body):
    game: str | None = Field(None, examples=["nimmt", "geier"])
    rules: dict[str, Any] | None = None
    confirmed: list[str] | None = None


class SettingsBody(RematchBody):
    settings: TableSettings | None = None


class NewTableBody(SettingsBody):
    game: str = Field(examples=["nimmt", "geier"])
    name: str | None = Field(examples=["Aki"])
    bots: list[str] | None = Field(None, examples=[["easy"]])


class JoinBody(Body):
    name: str


class PlayerKeyBody(Body):
    key: str


class BotBody(Body):
    level: str = Field(examples=["easy"])


class MemberBody(Body):
    id: Whole


class RenameBody(MemberBody):
    name: str


class CoverBody(MemberBody):
    on: bool


class ClaimAnswerBody(MemberBody):
    approve: bool


class RecoverBody(Body):
    recovery: str


class ClaimBody(Body):
    seat: Whole
    name: str | None = None


class ReactionBody(Body):
    reaction: ReactionName


class MoveBody(Body):
    step: Whole
    move: Whole
    attempt: Annotated[int, Field(ge=0, le=_SAFE)] | None = None


class NoteBody(Body):
    round: Whole
    turn: Whole
    guess: list[Annotated[int, Field(ge=1, le=999)] | None] | None = None
    text: str | None = None
    shared: bool = False


OF_COMMAND: dict[str, type[Body]] = {
    "seats": JoinBody,
    "queue": JoinBody,
    "name": RenameBody,
    "player": PlayerKeyBody,
    "bots": BotBody,
    "remove": MemberBody,
    "leave": EmptyBody,
    "host": MemberBody,
    "settings": SettingsBody,
    "start": EmptyBody,
    "moves": MoveBody,
    "cover": CoverBody,
    "recover": RecoverBody,
    "claims": ClaimBody,
    "claims/withdraw": EmptyBody,
    "claims/answer": ClaimAnswerBody,
    "notes": NoteBody,
    "reactions": ReactionBody,
}


def described(shape: type[Body]) -> Json:
    """Bodies are parsed as a socket's messages are, so FastAPI must be told their shape."""
    schema = shape.model_json_schema()
    parts = schema.pop("$defs", {})

    def inline(node: Any) -> Any:
        if isinstance(node, dict):
            named = parts.get(node.get("$ref", "").rpartition("/")[2])
            return named or {key: inline(value) for key, value in node.items()}
        return [inline(item) for item in node] if isinstance(node, list) else node

    content = {"application/json": {"schema": inline(schema)}}
    return {"requestBody": {"required": "required" in schema, "content": content}}


def parse_object(data: bytes | str, nesting: int) -> Json:
    """One JSON object, whatever the Content-Type. No body at all is an empty one."""
    try:
        value = orjson.loads(data) if data else {}
    except orjson.JSONDecodeError:
        raise SeenoError("server.not_json") from None
    if not isinstance(value, dict):
        raise SeenoError("server.not_an_object")
    level: list[Any] = [value]
    for _ in range(nesting):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return value
    raise SeenoError("server.too_deep", most=nesting)


def checked(shape: type[B], value: object) -> B:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        raise from_validation(error.errors()) from None
