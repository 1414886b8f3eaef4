"""Every route that the application registers, whether or not OpenAPI describes it."""

from functools import cache
from unittest.mock import Mock, patch

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from seeno.web import app


@cache
def registered_routes():
    """The names of each route's query parameters, by "METHOD /path"."""
    made = []

    def remembered(**options):
        made.append(FastAPI(**options))
        return made[0]

    with patch.object(app, "FastAPI", remembered):
        app.create_app(Mock())
    routes = {}
    for route in iter_route_contexts(made[0].routes):
        dependant = getattr(route, "dependant", None)
        names = [parameter.alias for parameter in dependant.query_params] if dependant else []
        # A socket or a mounted application has no methods.
        for method in set(route.methods or ["ANY"]) - {"HEAD"}:
            routes[f"{method} {route.path}"] = names
    return routes
