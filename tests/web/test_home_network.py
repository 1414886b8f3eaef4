"""Phones on other machines, and the address that they are given."""

import json
import time
from dataclasses import replace
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed

from seeno.server.places import locate
from seeno.web import addresses
from seeno.web.invitation import Invitation
from seeno.web.listening import first_socket
from seeno.web.network import Network
from seeno.web.settings import Settings
from tests.support.namespaces import BRIDGE, VPN, WIFI, at_home, scan
from tests.support.server import Player, Server, ok, refusal


@pytest.fixture
def home():
    with at_home() as machines:
        yield machines


def as_owner(server, method):
    headers = {"X-Seeno-Owner": server.owner_key}
    return ok(server.http.request(method, "/api/server/lan", headers=headers))


def visiting(url):
    """What a ``Player`` needs of a server. Each request makes a connection of its own."""
    limits = httpx.Limits(max_keepalive_connections=0)
    client = httpx.Client(base_url=url, limits=limits, timeout=30, trust_env=False, verify=False)
    return SimpleNamespace(url=url, http=client)


def is_shut_out(phone, player):
    with phone.here():
        try:
            player.look()
        except httpx.ConnectError:
            return True
    return False


def test_a_phone_joins_by_the_qr_code_and_stays_through_a_restart_until_it_is_stopped(
    home, tmp_path
):
    _, phone = home
    with Server(tmp_path) as server:
        aki = server.create("geier")
        assert is_shut_out(phone, Player(visiting(f"http://{WIFI}:{server.port}"), aki.code))
        urls = as_owner(server, "POST")["urls"]
        assert urls == [f"http://{at}:{server.port}" for at in (WIFI, BRIDGE, VPN)]
        assert scan(aki.get(f"qr.svg?via={urls[1]}").text, tmp_path) == f"{urls[1]}/t/{aki.code}"
        assert aki.look("invite?via=http://elsewhere.test") == aki.look("invite")

        link = scan(aki.get("qr.svg").text, tmp_path)
        site, code = link.split("/t/")
        with phone.here():
            stranger = Player(visiting(site), code)
            assert stranger.server.http.get(link).status_code == 200
            ben = stranger.invite("Ben")
            assert ok(ben.server.http.get("/api/server"))["adapters"] == {}
            assert refusal(ben.server.http.delete("/api/server/lan")) == (403, "not_owner")
        aki.do("start")

        server.restart()
        with phone.here():
            assert ben.pick() == 1
            on_phone = ben.socket()
        with on_phone, aki.socket() as on_computer:
            assert as_owner(server, "DELETE")["lan"] is False
            with pytest.raises(ConnectionClosed):
                on_phone.until(lambda _: False)
            assert on_computer.sync()["code"] == code
        assert is_shut_out(phone, ben)

        server.restart()
        assert is_shut_out(phone, ben)
        assert ok(server.http.get("/api/server"))["lan"] is False


def test_a_named_host_wins_over_an_earlier_invitation(home, tmp_path):
    Invitation(locate(str(tmp_path / "seeno.db"))).keep(8766)
    with Server(tmp_path, "--host=127.0.0.1", port=8766) as server:
        assert ok(server.http.get("/api/server"))["lan"] is False
        asked_as_anywhere = {"Host": "0.0.0.0:8766"}
        invite = server.http.get(
            f"/api/tables/{server.create().code}/invite", headers=asked_as_anywhere
        )
        assert ok(invite)["reachable"] is False


def test_a_server_on_ipv6_gives_a_link_that_works(home, tmp_path):
    computer, phone = home
    computer.ip("address add fd00:64::1/64 dev vmhost nodad")
    computer.ip("address add fd00:20::5/64 dev wlan0 nodad")
    phone.ip("address add fd00:20::1/64 dev wlan0 nodad")
    with Server(tmp_path, "--host=::") as server:
        aki = server.create()
        link = scan(aki.get("qr.svg").text, tmp_path)
        assert link == f"http://[fd00:20::5]:{server.port}/t/{aki.code}"
        with phone.here():
            assert replace(aki, server=visiting(link.split("/t/")[0])).invite("Ben").token


def test_an_owner_on_ipv6_loopback_keeps_the_page_when_phones_are_invited(home, tmp_path):
    with Server(tmp_path, "--host=::1") as server:
        aki = server.create()
        [site, *_] = as_owner(server, "POST")["urls"]
        assert not is_shut_out(home[1], replace(aki, server=visiting(site)))
        assert replace(aki, server=visiting(server.url)).look()


@pytest.fixture
def machine(monkeypatch):
    """Sets the platform, its adapters, and what its routing command prints."""

    def become(platform, adapters, routes=""):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(addresses, "_output", lambda *_: routes)
        addresses._ranked.cache_clear()

    yield become
    addresses._ranked.cache_clear()


MAC_ROUTES = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.20.0.1          UGScIg                en0
default            link#24            UCSIg           bridge100      !
192.168.64         link#24            UC              bridge100      !
"""
WINDOWS_ROUTES = """IPv4 \ufffd\ufffd\ufffd\r
          0.0.0.0          0.0.0.0     192.168.64.9     192.168.64.1    281\r
          0.0.0.0          0.0.0.0        10.20.0.1        10.20.0.5     35\r
          0.0.0.0          0.0.0.0     \ufffd\ufffd\ufffd\ufffd    192.168.200.2      0\r
        127.0.0.0        255.0.0.0     \ufffd\ufffd\ufffd\ufffd        127.0.0.1    331\r
"""


@pytest.mark.parametrize(
    ("platform", "names", "routes"),
    [
        ("darwin", ("utun4", "bridge100", "en0"), MAC_ROUTES),
        (
            "win32",
            ("WireGuard Tunnel", "USB Ethernet", "Hyper-V Virtual Ethernet Adapter #2"),
            WINDOWS_ROUTES,
        ),
        # A hotspot or a switch without a router: only the names are left to go by.
        ("darwin", ("wg0", "lxdbr0", "en0"), ""),
    ],
)
def test_the_home_network_comes_before_a_bridge_and_a_vpn(machine, platform, names, routes):
    adapters = dict(zip(names, (VPN, BRIDGE, WIFI), strict=True))
    machine(platform, {"lo": "127.0.0.1", "unplugged": "169.254.3.4", **adapters}, routes)
    urls = Network(Settings(host="0.0.0.0", port=1)).home_urls()
    assert urls == [f"http://{at}:1" for at in (WIFI, BRIDGE, VPN)]


def test_an_invitation_counts_only_that_evening_and_on_that_network(machine, tmp_path):
    invitation, note = Invitation(locate(str(tmp_path / "db"))), tmp_path / "db-phones"
    machine("darwin", {"en0": WIFI})
    assert invitation.port() is None
    invitation.keep(8767)
    assert invitation.port() == 8767
    machine("darwin", {"en0": "10.99.0.5"})
    assert invitation.port() is None
    machine("darwin", {"en0": WIFI})
    yesterday = {**json.loads(note.read_text()), "at": int(time.time()) - 13 * 3600}
    for spoiled in (json.dumps(yesterday), "", "[]", '{"port": "8767"}'):
        note.write_text(spoiled)
        assert invitation.port() is None


def test_the_port_that_phones_were_given_comes_before_the_default_but_not_a_named_one(home):
    for named, expected in ((None, 8770), (8766, 8766)):
        with first_socket(Settings(port=named), last_port=8770) as listener:
            assert listener.getsockname() == ("127.0.0.1", expected)
