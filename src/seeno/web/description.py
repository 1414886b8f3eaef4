"""The OpenAPI description. ``python -m seeno.web.description`` prints it, with no server."""

import json
import sys
from typing import Any, Literal, Union

from fastapi import FastAPI
from pydantic import TypeAdapter, create_model
from typing_extensions import TypeAliasType

from seeno.application.review import ReviewEvent
from seeno.rules import Json
from seeno.server.watchers import PatchMessage, TableMessage
from seeno.web import bodies, commands
from seeno.web.commands import ErrorMessage, OkMessage, PongMessage
from seeno.web.shell import PageFacts


def _client_messages() -> list[Any]:
    """Each command with its fields in ``body``, and the short forms that have them beside it."""

    def message(name: str, kind: str, base: type[bodies.Body], **fields: Any) -> Any:
        fields |= {"type": Literal[kind], "id": (Any, None)}
        return create_model(name, __base__=base, **fields)

    messages = [
        message("PingMessage", "ping", bodies.Body),
        message("MoveMessage", "move", bodies.MoveBody),
        message("NoteMessage", "note", bodies.NoteBody),
    ]
    for kind, command in commands.COMMANDS.items():
        name = f"{kind.title().replace('/', '')}Command"
        is_needed = any(field.is_required() for field in command.shape.model_fields.values())
        body = (command.shape, ... if is_needed else None)
        messages.append(message(name, kind, bodies.Body, body=body))
    return messages


ServerMessage = TypeAliasType(
    "ServerMessage", TableMessage | PatchMessage | OkMessage | ErrorMessage | PongMessage
)
ClientMessage: Any = TypeAliasType("ClientMessage", Union[tuple(_client_messages())])  # noqa: UP007

# What no route answers with, and OpenAPI therefore would not know of.
OTHER_SHAPES: tuple[Any, ...] = (ServerMessage, ClientMessage, PageFacts, ReviewEvent)


def describe(app: FastAPI) -> Json:
    """FastAPI's description, and the other shapes among its components."""
    if app.openapi_schema is None:
        schemas = FastAPI.openapi(app)["components"]["schemas"]
        for shape in OTHER_SHAPES:
            found = TypeAdapter(shape).json_schema(
                ref_template="#/components/schemas/{model}", mode="serialization"
            )
            for name, schema in {**found.pop("$defs", {}), shape.__name__: found}.items():
                schemas.setdefault(name, schema)
    assert app.openapi_schema is not None
    return app.openapi_schema


if __name__ == "__main__":
    from seeno.web.app import routed_app

    json.dump(routed_app().openapi(), sys.stdout)
