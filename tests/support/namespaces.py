"""Machines of the test's own: Linux network namespaces, wired only to each other."""

import ctypes
import re
import secrets
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.daemons import binary

WIFI, BRIDGE, VPN = "10.20.0.5", "192.168.64.1", "192.168.200.2"
_NETWORK_NAMESPACE = 0x40000000
_PIXELS = 4


class Machine:
    def __enter__(self):
        self._ip = shutil.which("ip")
        if self._ip is None:
            pytest.skip("Network namespaces need Linux and iproute2")
        self.name = f"seeno-{secrets.token_hex(4)}"
        made = subprocess.run([self._ip, "netns", "add", self.name], capture_output=True, text=True)
        if made.returncode:
            pytest.skip(f"Cannot make a network namespace: {made.stderr.strip()}")
        self.ip("link set lo up")
        return self

    def __exit__(self, *error):
        subprocess.run([self._ip, "netns", "delete", self.name], check=True)

    def ip(self, command):
        subprocess.run([self._ip, "-n", self.name, *command.split()], check=True)

    def wire(self, adapter, address, other, other_address):
        """A cable to another machine, with an adapter of this name at both ends."""
        self.ip(f"link add {adapter} type veth peer name {adapter} netns {other.name}")
        for machine, at in ((self, address), (other, other_address)):
            machine.ip(f"address add {at} dev {adapter}")
            machine.ip(f"link set {adapter} up")

    @contextmanager
    def here(self):
        """The sockets and processes that this thread makes meanwhile are on this machine."""
        with (
            Path("/proc/thread-self/ns/net").open("rb") as before,
            Path("/run/netns", self.name).open("rb") as inside,
        ):
            _enter(inside)
            try:
                yield
            finally:
                _enter(before)


@contextmanager
def at_home():
    """A computer on Wi-Fi, whose bridge and VPN have addresses that look more like home."""
    with Machine() as computer, Machine() as phone, Machine() as guest:
        computer.wire("vmhost", f"{BRIDGE}/24", guest, "192.168.64.2/24")
        computer.wire("wg0", f"{VPN}/24", guest, "192.168.200.1/24")
        computer.wire("wlan0", f"{WIFI}/24", phone, "10.20.0.1/24")
        computer.ip("route add default via 192.168.200.1 metric 50")
        computer.ip("route add default via 10.20.0.1 metric 600")
        with computer.here():
            yield computer, phone


def _enter(namespace):
    # Python has os.setns from 3.12.
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _NETWORK_NAMESPACE):
        raise OSError(ctypes.get_errno(), "setns")


def scan(svg, folder):
    """What a camera reads in a QR code: its strokes are drawn, and ZBar decodes the picture."""
    size = int(re.search(r'viewBox="0 0 (\d+)', svg)[1]) * _PIXELS
    strokes = re.search(r'stroke="#000" d="([^"]+)', svg)[1]
    picture, x, y = bytearray(b"\xff" * size * size), 0, 0
    for right, down, length in re.findall(r"[Mm](-?\d+) (\d+)(?:\.5)?h(\d+)", strokes):
        x, y, width = x + int(right) * _PIXELS, y + int(down) * _PIXELS, int(length) * _PIXELS
        for row in range(y, y + _PIXELS):
            picture[row * size + x : row * size + x + width] = bytes(width)
        x += width
    (folder / "qr.pgm").write_bytes(b"P5 %d %d 255\n%b" % (size, size, picture))
    command = [binary("zbarimg"), "--quiet", "--raw", "--nodbus", folder / "qr.pgm"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
