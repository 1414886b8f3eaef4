"""The OpenAPI description. ``python -m seeno.web.description`` prints it, with no server."""

import json
import sys
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter

from seeno.rules import Json

# What no route answers with, and OpenAPI therefore would not know of.
OTHER_SHAPES: tuple[Any, ...] = ()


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
