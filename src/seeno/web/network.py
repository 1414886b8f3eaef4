"""Which names this server answers to, and at which addresses friends can reach it."""

import socket
from collections.abc import Awaitable, Callable
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from seeno.web.settings import EVERYWHERE, Settings

# No public DNS serves these, so no web page can point one of them at this machine.
_HOME_SUFFIXES = (".local", ".lan", ".home", ".home.arpa", ".internal", ".test")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale")


class Network:
    """``listen`` is set by whoever owns the listening socket."""

    def __init__(self, settings: Settings) -> None:
        self.host = settings.host
        self.port = settings.port or 0
        self.public_url = (settings.public_url or "").rstrip("/")
        self.listen: Callable[[str], Awaitable[None]] | None = None
        public = urlsplit(self.public_url.lower())
        self._public_origin = f"{public.scheme}://{public.netloc}"
        self._names = {name.lower() for name in (*settings.allowed_hosts, public.hostname) if name}

    @property
    def is_open(self) -> bool:
        return not is_loopback(self.host)

    async def open_to_home_network(self) -> None:
        if not self.is_open and self.listen is not None:
            await self.listen(EVERYWHERE)
            self.host = EVERYWHERE

    def home_urls(self) -> list[str]:
        if not self.is_open:
            return []
        everywhere = self.host in (EVERYWHERE, "::")
        return [url_of(at, self.port) for at in (home_addresses() if everywhere else [self.host])]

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


def home_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    found = [
        (_is_virtual(adapter.nice_name), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(found)]


def _is_virtual(adapter: str) -> bool:
    return adapter.lower().startswith(_VIRTUAL_ADAPTERS) or "virtual" in adapter.lower()


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=2048)
