"""A request that is sent again with the same ``Idempotency-Key`` acts once."""

import asyncio
import hashlib
import re
from weakref import WeakValueDictionary

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from seeno.web.caller import Caller
from seeno.web.gate import read_body
from seeno.web.recent import Recent

_STORING = re.compile(r"/api/(tables|pads|players|clubs)(/.*)?")
# The table's log itself knows a repeated join or move, even after a restart.
_SAFE_TO_REPEAT = ("/seats", "/moves")
_MOST_BYTES = 16_000_000


class AnswerRepeats:
    """A repeat waits for the first request, and gets its answer. A refused one may try again."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._answers: Recent[list[Message]] = Recent(_MOST_BYTES)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _may_repeat(scope):
            return await self._app(scope, receive, send)
        body = await read_body(receive)
        request = _identity(scope["caller"], scope["path"], body)
        async with self._locks.setdefault(request, asyncio.Lock()):
            answer = self._answers.get(request) or await self._answer(request, scope, body)
        for message in answer:
            # Whatever is further out may change the headers in place.
            await send({**message, "headers": [*message.get("headers", ())]})
        return None

    async def _answer(self, request: str, scope: Scope, body: bytes) -> list[Message]:
        answer: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": body}

        async def send(message: Message) -> None:
            answer.append(message)

        await self._app(scope, receive, send)
        if answer[0]["status"] < 300:
            self._answers.put(request, answer, sum(len(part.get("body", b"")) for part in answer))
        return answer


def _may_repeat(scope: Scope) -> bool:
    if scope.get("method") != "POST" or not scope["caller"].header(b"idempotency-key"):
        return False
    path: str = scope["path"].removeprefix(scope["root_path"])
    return _STORING.fullmatch(path) is not None and not path.endswith(_SAFE_TO_REPEAT)


def _identity(caller: Caller, path: str, body: bytes) -> str:
    """The address is part of it: a key as weak as "1" must not fetch a stranger's token."""
    request = (caller.header(b"idempotency-key"), caller.key or caller.address, path, body)
    return hashlib.sha256(repr(request).encode()).hexdigest()
