"""The way in. Every request passes the same guards, and every answer gets the same headers."""

import logging
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from seeno.errors import SeenoError
from seeno.tables.errors import ForbiddenError, TooLargeError, TooManyError
from seeno.text.typed import quote
from seeno.web import refusals
from seeno.web.caller import Caller
from seeno.web.services import Services

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; font-src 'self'; manifest-src 'self'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_ALWAYS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_UNLESS_GIVEN = [(b"content-security-policy", POLICY.encode()), (b"cache-control", b"no-store")]
_log = logging.getLogger("seeno.requests")


class Gate:
    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._services = services
        self._root = services.settings.root_path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        caller = scope["caller"] = Caller(self._services, scope)
        self._put_under_root(scope)
        if scope.get("method") == "HEAD":
            scope = {**scope, "method": "GET"}  # uvicorn leaves the body out.
        send = self._finishing(scope, send)
        try:
            self._admit(caller, scope)
            await self._app(scope, _bounded(caller, receive), send)
        except SeenoError as error:
            await refusals.refuse(error, caller.language)(scope, receive, send)
        return None

    def _put_under_root(self, scope: Scope) -> None:
        """Under a sub-path, a proxy may pass the prefix on or strip it."""
        path: str = scope["path"]
        if f"{path}/".startswith(f"{self._root}/"):
            path = path.removeprefix(self._root)
        path = path.removesuffix("/") or "/"
        scope["root_path"], scope["path"] = self._root, self._root + path

    def _admit(self, caller: Caller, scope: Scope) -> None:
        network = self._services.network
        host, origin = caller.header(b"host"), caller.header(b"origin")
        if not self._services.requests.take(caller.address):
            raise TooManyError("server.too_fast")
        if caller.is_far:
            link = self._services.tunnel.url
            is_known_host, is_own_origin = f"https://{host.lower()}" == link, origin.lower() == link
        else:
            is_known_host = network.answers_to(host)
            is_own_origin = network.is_own_origin(origin, host)
        if not is_known_host:
            raise ForbiddenError("server.wrong_host", host=quote(host))
        only_reads = scope.get("method") == "GET"
        if origin and not only_reads and not is_own_origin:
            raise ForbiddenError("server.wrong_origin")

    def _finishing(self, scope: Scope, send: Send) -> Send:
        began = perf_counter()

        async def finishing(message: Message) -> None:
            if message["type"].endswith("http.response.start"):
                given = {name for name, _ in message["headers"]}
                usual = [header for header in _UNLESS_GIVEN if header[0] not in given]
                message["headers"] = [*message["headers"], *_ALWAYS, *usual]
                self._services.answers[message["status"]] += 1
                if _log.isEnabledFor(logging.DEBUG):
                    _log_request(scope, message["status"], perf_counter() - began)
            await send(message)

        return finishing


def _log_request(scope: Scope, status: int, seconds: float) -> None:
    # The route's pattern and not the path, in which anyone may have put anything.
    route = getattr(scope.get("route"), "path", None)
    facts = {"method": scope.get("method"), "route": route, "status": status}
    _log.debug("request", extra={**facts, "ms": round(seconds * 1000, 1)})


def _bounded(caller: Caller, receive: Receive) -> Receive:
    declared = caller.header(b"content-length")
    size = 0

    async def bounded() -> Message:
        nonlocal size
        if not declared.isdecimal() or int(declared) <= caller.most_bytes:
            message = await receive()
            size += len(message.get("body", b""))
            if size <= caller.most_bytes:
                return message
        raise TooLargeError("server.too_large", kilobytes=caller.most_bytes // 1024)

    return bounded


async def read_body(receive: Receive) -> bytes:
    parts = []
    while (message := await receive())["type"] == "http.request":
        parts.append(message.get("body", b""))
        if not message.get("more_body"):
            return b"".join(parts)
    raise SeenoError("server.cut_short")
