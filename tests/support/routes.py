"""Every route that the application registers, whether or not OpenAPI describes it."""

from functools import cache

from fastapi.routing import iter_route_contexts

from seeno.web.app import routed_app


@cache
def registered_routes():
    """The names of each route's query parameters, by "METHOD /path"."""
    routes = {}
    for route in iter_route_contexts(routed_app().routes):
        dependant = getattr(route, "dependant", None)
        names = [parameter.alias for parameter in dependant.query_params] if dependant else []
        # A socket or a mounted application has no methods.
        for method in set(route.methods or ["ANY"]) - {"HEAD"}:
            routes[f"{method} {route.path}"] = names
    return routes
