"""Rates per address."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from time import monotonic

_MOST_ADDRESSES = 100_000


class Throttle:
    """A token bucket for each address: ``burst`` at once, and as many again in ``seconds``."""

    def __init__(self, burst: int, seconds: float) -> None:
        self._interval = seconds / burst
        self._slack = seconds - self._interval
        self._full_at: dict[str, float] = {}

    def allows(self, address: str) -> bool:
        return self._full_at.get(address, 0) - monotonic() <= self._slack

    def take(self, address: str) -> bool:
        now = monotonic()
        full_at = max(self._full_at.get(address, 0), now)
        if full_at - now > self._slack:
            return False
        if len(self._full_at) >= _MOST_ADDRESSES and address not in self._full_at:
            by_debt = sorted(self._full_at.items(), key=lambda item: item[1])
            self._full_at = dict(by_debt[_MOST_ADDRESSES // 2 :])
        self._full_at[address] = full_at + self._interval
        return True


@lru_cache(maxsize=4096)
def household(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from, so that counts as one address.

    >>> household("2001:db8::1") == household("2001:db8::2"), household("::ffff:192.0.2.1")
    (True, '192.0.2.1')
    """
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address) and not parsed.is_loopback:
        return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
    return address
