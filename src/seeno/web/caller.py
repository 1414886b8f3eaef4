"""Who is asking: read once from a request or a socket's handshake."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from ipaddress import ip_address

from starlette.types import Scope

from seeno.server.jobs import CallerJobs
from seeno.server.live_table import LiveTable
from seeno.tables import codes
from seeno.tables.errors import ForbiddenError, NotFoundError, TooManyError, UnknownCallerError
from seeno.text import LANGUAGES, Language
from seeno.web.services import Services
from seeno.web.throttle import household
from seeno.web.tunnel import THROUGH_TUNNEL

_WRONG_GUESS = (NotFoundError, UnknownCallerError, ForbiddenError)


class Caller:
    """``key`` is the digest of the caller's token. The token itself is not kept.

    ``is_far`` says that they came through the tunnel, which no header can claim or hide.
    """

    __slots__ = ("_headers", "address", "is_far", "key", "most_bytes", "services")

    def __init__(self, services: Services, scope: Scope) -> None:
        self.services = services
        self._headers: dict[bytes, bytes] = dict(scope["headers"])
        self.is_far = THROUGH_TUNNEL in scope.get("state", ())
        if self.is_far:
            self.address = _far_address(self.header(b"cf-connecting-ip"))
        else:
            self.address = household(scope["client"][0] if scope.get("client") else "")
        self.most_bytes = services.limits.message_bytes
        scheme, _, token = self.header(b"authorization").partition(" ")
        # Other schemes are a proxy's own business, such as a club's Basic password.
        self.key = codes.digest(token.strip()) if scheme.lower() == "bearer" else None
        for protocol in scope.get("subprotocols", ()):
            if protocol.startswith("bearer."):
                self.key = codes.digest(protocol.removeprefix("bearer."))

    def header(self, name: bytes) -> str:
        return self._headers.get(name, b"").decode("latin-1")

    @property
    def language(self) -> Language:
        return preferred_language(self.header(b"accept-language")[:200])

    @property
    def jobs(self) -> CallerJobs:
        return CallerJobs(self.services.jobs, self.address)

    @contextmanager
    def guessing(self) -> Iterator[None]:
        """Around the look-up of anything that could be guessed. Misses are throttled."""
        guesses = self.services.guesses
        try:
            yield
        except _WRONG_GUESS:
            if guesses.take(self.address):
                raise
            raise TooManyError("server.too_many_guesses") from None
        if not guesses.allows(self.address):
            raise TooManyError("server.too_many_guesses")

    def count_creation(self) -> None:
        """Before storing anything new that needs no token, such as a table."""
        if not self.services.creations.take(self.address):
            raise TooManyError("server.too_many_new")

    async def live_table(self, code: str) -> LiveTable:
        """A seated player is never throttled, whatever others at the same address have typed."""
        try:
            live_table = await self.services.open_tables.find(code)
            live_table.table.check_known(self.key)
        except _WRONG_GUESS:
            with self.guessing():
                raise
        if self.key is None and not self.services.guesses.allows(self.address):
            raise TooManyError("server.too_many_guesses")
        return live_table


@lru_cache(maxsize=4096)
def _far_address(connecting_ip: str) -> str:
    """Cloudflare writes this header itself, whereas a visitor can add to X-Forwarded-For.

    >>> _far_address("192.0.2.1"), _far_address("127.0.0.1"), _far_address("anything")
    ('far 192.0.2.1', 'far 127.0.0.1', 'far')
    """
    try:
        return f"far {household(str(ip_address(connecting_ip)))}"
    except ValueError:
        return "far"


@lru_cache(maxsize=256)
def preferred_language(accept_language: str) -> Language:
    """
    >>> preferred_language("de, ja-JP;q=0.8, en;q=0.5"), preferred_language("*")
    ('ja', 'en')
    """
    weights: dict[str, float] = {}
    for part in accept_language.lower().replace(" ", "").split(","):
        tag, _, weight = part.partition(";q=")
        is_number = weight.isascii() and weight.replace(".", "", 1).isdigit()
        weights.setdefault(tag.partition("-")[0], float(weight) if is_number else 1.0)
    wanted = sorted((tag for tag in weights if weights[tag]), key=lambda tag: -weights[tag])
    return next((known for tag in wanted for known in LANGUAGES if known == tag), "en")
