"""How one server is run."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from seeno.errors import SeenoError
from seeno.server.own_bots import OwnBot
from seeno.tables.limits import Limits
from seeno.text.typed import printable, quote
from seeno.web.pocket_folder import is_pocket_site

DEFAULT_PORT = 8766
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


@dataclass(frozen=True, slots=True)
class Settings:
    db: str | None = None
    host: str = LOOPBACK
    port: int | None = None
    public_url: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    metrics_token: str | None = None
    keep_days: int | None = None
    pocket: Path | None = None
    # Whether phones that were invited before a restart are let in again.
    resumes_invitation: bool = False
    shares: bool = False
    warms_up: bool = True
    own_bots: tuple[OwnBot, ...] = ()
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        if self.public_url is not None and not _is_plain_url(self.public_url):
            shown = quote(re.sub(r"^(\w+://)?.*@", r"\1…@", self.public_url))  # No password.
            raise SeenoError("serve.bad_public_url", name="--public-url", url=shown)
        if self.shares and self.public_url:
            raise SeenoError("share.with_public_url", name="--share")
        if self.pocket is not None and not is_pocket_site(self.pocket):
            folder = printable(str(self.pocket))
            raise SeenoError("serve.bad_pocket", name="--pocket", folder=folder)
        for proxy in self.proxies:
            try:
                ip_network(proxy)
            except ValueError:
                raise SeenoError("serve.bad_proxy", name="--proxy", value=quote(proxy)) from None

    def is_proxy(self, address: str) -> bool:
        return any(ip_address(address) in ip_network(proxy) for proxy in self.proxies)

    @property
    def root_path(self) -> str:
        return urlsplit(self.public_url or "").path.rstrip("/")


def _is_plain_url(text: str) -> bool:
    try:
        url = urlsplit(text)
        has_address = bool(url.hostname) and url.port != 0
    except ValueError:
        return False
    has_extras = url.query or url.fragment or url.username or " " in text or not text.isascii()
    return url.scheme in ("http", "https") and has_address and not has_extras
