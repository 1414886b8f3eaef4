"""This machine's addresses, the likeliest to be the home Wi-Fi first. No packet is sent."""

import re
import subprocess
import sys
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Interface, IPv6Interface, ip_interface
from pathlib import Path
from typing import NamedTuple

import ifaddr

# A VPN may hold the default route, and phones still cannot come in by it.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wireguard|tailscale|zerotier", re.IGNORECASE
)
# A bridge that holds the default route is the real network. One that does not is for guests.
_BRIDGE = re.compile(r"^(docker|podman|cni|veth|vmnet|vbox)|br-|br\d|bridge|virtual", re.IGNORECASE)
_IPV4 = r"\d+(?:\.\d+){3}"


class Address(NamedTuple):
    ip: IPv4Interface | IPv6Interface
    adapter: str


def home_addresses(version: int = 4) -> list[Address]:
    return [address for address in _ranked(_addresses()) if address.ip.version == version]


def _addresses() -> tuple[Address, ...]:
    found = []
    for adapter in ifaddr.get_adapters():
        for given in adapter.ips:
            text = given.ip if isinstance(given.ip, str) else given.ip[0]
            ip = ip_interface((text, given.network_prefix))
            if not ip.ip.is_loopback and not ip.ip.is_link_local:
                found.append(Address(ip, adapter.nice_name))
    return tuple(found)


@lru_cache(maxsize=1)
def _ranked(addresses: tuple[Address, ...]) -> list[Address]:
    """Cached, since asking for the routes may take a process. They change with the addresses."""
    routers = _routers() if len(addresses) > 1 else []

    def rank(address: Address) -> tuple[bool, int, bool, bool, bool]:
        networks = [other.ip.network for other in addresses if other.adapter == address.adapter]
        routes = [n for n, router in enumerate(routers) if any(router in at for at in networks)]
        return (
            bool(_TUNNEL.search(address.adapter)),
            min(routes, default=len(routers)),
            not any(router in address.ip.network for router in routers),
            bool(_BRIDGE.search(address.adapter)),
            not str(address.ip).startswith("192.168."),
        )

    return sorted(addresses, key=rank)


def _routers() -> list[IPv4Address]:
    """The gateways of the default routes, the preferred one first."""
    try:
        if sys.platform == "linux":
            return linux_routers(Path("/proc/net/route").read_text(errors="replace"))
        if sys.platform == "win32":
            return windows_routers(_output("route", "print", "-4"))
        return bsd_routers(_output("netstat", "-rn", "-f", "inet"))
    except (OSError, subprocess.SubprocessError):
        return []


def _output(*command: str) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=2)
    return done.stdout.decode("ascii", "replace")


def linux_routers(table: str) -> list[IPv4Address]:
    rows = re.findall(r"^\S+\s+0{8}\s+(\w{8})\s+\w+\s+\d+\s+\d+\s+(\d+)\s+0{8}\s", table, re.M)
    rows.sort(key=lambda row: int(row[1]))
    return [IPv4Address(int(router, 16).to_bytes(4, sys.byteorder)) for router, _ in rows]


def windows_routers(table: str) -> list[IPv4Address]:
    """The headings are in the user's language, so a row is known by its figures."""
    rows = re.findall(rf"^ *0\.0\.0\.0 +0\.0\.0\.0 +({_IPV4}) +{_IPV4} +(\d+)", table, re.M)
    rows.sort(key=lambda row: int(row[1]))
    return [IPv4Address(router) for router, _ in rows]


def bsd_routers(table: str) -> list[IPv4Address]:
    return [IPv4Address(router) for router in re.findall(rf"^default +({_IPV4}) ", table, re.M)]
