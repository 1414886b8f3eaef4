"""Holds what a server says to its OpenAPI description, in which an undeclared key is a fault."""

import json
import re
from functools import cache

import jsonschema_rs

from seeno.web.app import routed_app

JSON = "application/json"
STREAM = "text/event-stream"


def closed(node):
    """A copy in which no object may have more keys than it declares."""
    if isinstance(node, list):
        return [closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    copy = {key: closed(value) for key, value in node.items()}
    if copy.get("type") == "object" and "properties" in copy:
        copy["additionalProperties"] = False
    return copy


@cache
def description():
    return closed(routed_app().openapi())


@cache
def operations():
    """Each route's description, by "METHOD /path"."""
    return {
        f"{method.upper()} {path}": operation
        for path, methods in description()["paths"].items()
        for method, operation in methods.items()
    }


def route_of(method, path):
    for route in operations():
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]*", route), f"{method} {path}"):
            return route
    return None


@cache
def _validator(schema):
    return jsonschema_rs.Draft202012Validator(
        {**json.loads(schema), "components": description()["components"]}
    )


def check(value, schema):
    """Raises ``jsonschema_rs.ValidationError``."""
    _validator(json.dumps(schema)).validate(value)


def check_socket_message(text):
    check(json.loads(text), {"$ref": "#/components/schemas/ServerMessage"})


def check_response(response):
    """Checks an httpx response, and answers with its route."""
    route = route_of(response.request.method, response.request.url.path)
    declared, status = operations()[route]["responses"], str(response.status_code)
    content = (declared.get(status) or declared[f"{status[0]}XX"]).get("content", {})
    if not response.read():
        assert not content, route
        return route
    kind = response.headers["content-type"].partition(";")[0]
    [media] = [media for name, media in content.items() if name.partition(";")[0] == kind]
    if kind == JSON:
        check(response.json(), media["schema"])
    elif kind == STREAM:
        for data in re.findall(r"^data: (.*)", response.text, re.MULTILINE):
            check(json.loads(data), media["schema"])
    return route
