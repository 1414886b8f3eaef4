"""Which names this server answers to, and at which addresses friends can reach it."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from seeno.web.addresses import home_addresses
from seeno.web.settings import EVERYWHERE, Settings

# No public DNS serves these, so no web page can point one of them at this machine.
_HOME_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal", ".test")
_WILDCARDS = {EVERYWHERE: 4, "::": 6}


class Network:
    """``let_phones_in`` is set by whoever owns the listening sockets."""

    def __init__(self, settings: Settings) -> None:
        self.host = settings.host
        self.port = settings.port or 0
        self.public_url = (settings.public_url or "").rstrip("/")
        self.is_always_open = not is_loopback(settings.host)
        self.is_invited = False
        self.let_phones_in: Callable[[bool], Awaitable[None]] | None = None
        public = urlsplit(self.public_url.lower())
        self._public_origin = f"{public.scheme}://{public.netloc}"
        self._names = {name.lower() for name in (*settings.allowed_hosts, public.hostname) if name}

    @property
    def is_open(self) -> bool:
        return self.is_always_open or self.is_invited

    async def set_invited(self, is_invited: bool) -> None:
        """The owner opens the server to the home network, or closes it again."""
        if not self.is_always_open and self.let_phones_in is not None:
            await self.let_phones_in(is_invited)
            self.is_invited = is_invited

    def home_sites(self) -> dict[str, str]:
        """Each link that phones might use, the likeliest first, with its adapter's name."""
        host = EVERYWHERE if self.is_invited else self.host
        if host not in _WILDCARDS:
            return {url_of(host, self.port): ""} if self.is_open else {}
        found = home_addresses(_WILDCARDS[host])
        return {url_of(str(address.ip.ip), self.port): address.adapter for address in found}

    def home_urls(self) -> list[str]:
        return list(self.home_sites())

    def answers_to(self, host_header: str) -> bool:
        """The guard against DNS rebinding: a stranger's name for this machine is refused."""
        name = host_name(host_header)
        if name in self._names or is_loopback(name) or _is_address(name):
            return True
        return self.is_open and bool(name) and ("." not in name or name.endswith(_HOME_SUFFIXES))

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        origin = origin.lower()
        return origin == self._public_origin or origin.partition("://")[2] == host_header.lower()


def url_of(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


@lru_cache(maxsize=256)
def host_name(host_header: str) -> str:
    try:
        url = urlsplit(f"//{host_header}")
    except ValueError:
        return ""
    is_plain = url.netloc == host_header and "@" not in host_header
    return (url.hostname or "").rstrip(".") if is_plain else ""


def means_this_device(host_header: str) -> bool:
    """Such a name would lead a friend's phone to itself."""
    name = host_name(host_header)
    return is_loopback(name) or name in _WILDCARDS


@lru_cache(maxsize=256)
def is_loopback(name: str) -> bool:
    if name == "localhost" or name.endswith(".localhost"):
        return True
    return _is_address(name) and ip_address(name).is_loopback


@lru_cache(maxsize=256)
def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
