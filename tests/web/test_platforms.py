"""What other systems do to a server, simulated where they are not here."""

import asyncio
import errno
import os
import signal
import socket
import subprocess
import sys
import tomllib
from asyncio.proactor_events import BaseProactorEventLoop
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from seeno.errors import SeenoError
from seeno.web import listening
from seeno.web.settings import DEFAULT_PORT, Settings
from tests.support.cli import seeno
from tests.support.server import Server, eventually, ok

ROOT = Path(__file__).parents[2]

SIGNAL_AT = """
import signal, sys
from importlib import import_module
from seeno.cli import main

module, name, stop, *words = sys.argv[1:]

class Stop:
    def __del__(self):  # Where an exception is swallowed.
        signal.raise_signal(int(stop))

def hook(event, arguments):
    if event == "import" and arguments[0] == module:
        Stop()

if name:
    real = getattr(import_module(module), name)
    setattr(sys.modules[module], name, lambda *a, **k: (Stop() and None) or real(*a, **k))
else:
    sys.addaudithook(hook)
main(words)
"""


@pytest.mark.parametrize(
    ("module", "name", "stop"),
    [
        ("uvicorn", "", signal.SIGINT),
        ("seeno.web.app", "create_app", signal.SIGTERM),
        ("uvicorn.server", "asyncio_run", signal.SIGINT),
    ],
)
def test_a_signal_during_start_up_ends_the_server(tmp_path, module, name, stop):
    words = ["serve", "--no-browser", "--port=0", "--db", tmp_path / "db"]
    command = [sys.executable, "-c", SIGNAL_AT, module, name, str(int(stop)), *words]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (0, "", False)


class WindowsLoop(asyncio.SelectorEventLoop):
    """Accepts with the code that Windows runs. A visitor who says "!" has hung up too early."""

    _start_serving = BaseProactorEventLoop._start_serving
    _stop_serving = BaseProactorEventLoop._stop_serving

    def __init__(self):
        super().__init__()
        self._accept_futures = {}
        self._proactor = SimpleNamespace(
            accept=lambda listener: self.create_task(self._accept(listener)),
            _stop_serving=lambda listener: listener.fileno() < 0 or self.remove_reader(listener),
        )

    async def _accept(self, listener):
        connection, address = await self.sock_accept(listener)
        if await self.sock_recv(connection, 1) == b"!":
            connection.close()
            raise OSError(errno.EINVAL, "The specified network name is no longer available")
        return connection, address


ON_WINDOWS_LOOP = """
from uvicorn.config import Config
from tests.web.test_platforms import WindowsLoop
Config.get_loop_factory = lambda _: WindowsLoop
"""


def test_the_server_listens_again_after_windows_closed_its_socket(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(ON_WINDOWS_LOOP)
    path = os.pathsep.join(map(str, [tmp_path, ROOT, *sys.path]))
    with Server(tmp_path, env={"PYTHONPATH": path}) as server:
        for times in (1, 2):
            with socket.create_connection(("127.0.0.1", server.port)) as visitor:
                visitor.sendall(b"!")
            eventually(lambda times=times: server.log.count("listening again") == times)
            with socket.create_connection(("127.0.0.1", server.port)) as visitor:
                visitor.sendall(b" GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
                assert visitor.recv(100).startswith(b"HTTP/1.1 200")
        assert server.log.count('"event":"Accept failed on a socket') == 2


@pytest.mark.parametrize(("held", "wanted"), [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")])
def test_a_port_is_busy_where_windows_would_let_two_servers_share_it(monkeypatch, held, wanted):
    class WindowsSocket(socket.socket):
        """Only the very same address is refused. Nothing is really bound."""

        def bind(self, address):
            if address == (held, DEFAULT_PORT):
                raise OSError(errno.EADDRINUSE, "in use")
            self.address = address

        def listen(self, backlog):
            pass

    monkeypatch.setattr(socket, "socket", WindowsSocket)
    monkeypatch.setattr(listening, "_SHARES_PORTS", True)
    with listening.first_socket(Settings(host=wanted)) as listener:
        assert listener.address == (wanted, DEFAULT_PORT + 1)
    with pytest.raises(SeenoError, match="is in use"):
        listening.first_socket(Settings(host=wanted, port=DEFAULT_PORT))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_inviting_phones_says_so_when_another_program_has_the_port(tmp_path):
    with Server(tmp_path) as server, socket.create_server(("127.0.0.2", server.port)):
        answer = server.http.post("/api/server/lan", headers={"X-Seeno-Owner": server.owner_key})
        assert (answer.status_code, answer.json()["error"]) == (409, "cannot_listen")
        assert ok(server.http.get("/api/server", headers={"Connection": "close"}))["lan"] is False
        assert ok(server.http.get("/healthz"))
    assert not (tmp_path / "seeno.db-phones").exists()


@pytest.mark.parametrize(
    ("platform", "machine"),
    [("darwin", "x86_64"), ("darwin", "arm64"), ("linux", "x86_64"), ("win32", "AMD64")],
)
def test_the_lock_has_one_numba_for_each_platform_and_for_intel_macs_one_with_wheels(
    platform, machine
):
    def numbas(lines):
        there = {"sys_platform": platform, "platform_machine": machine}
        wanted = [found for found in map(Requirement, lines) if found.name == "numba"]
        return [one.specifier for one in wanted if not one.marker or one.marker.evaluate(there)]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    [allowed] = numbas(project["dependencies"])
    [[locked]] = numbas((ROOT / "constraints.txt").read_text("utf-8").splitlines())
    assert locked.version in allowed
    assert ("0.63.0" in allowed) == ((platform, machine) != ("darwin", "x86_64"))


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("SEENO_PORT", "tcp://10.96.0.7:8766"),
        ("SEENO_KEEP_DAYS", "soon"),
        ("SEENO_LOG_LEVEL", "loud"),
        ("SEENO_PUBLIC_URL", "https://me:hunter2@example.org"),
        ("SEENO_PROXY", "gateway"),
        ("SEENO_LAN", "maybe"),
        ("SEENO_LIMIT_TABLES", "many"),
        ("SEENO_LIMIT_TABELS", "3"),
        ("SEENO_DB", "mysql://me:hunter2@localhost/seeno"),
    ],
)
def test_a_bad_variable_is_called_by_its_own_name(tmp_path, variable, value):
    env = {"SEENO_PORT": "0", "SEENO_DB": str(tmp_path / "db"), variable: value}
    done = seeno("serve", "--no-browser", env=env, timeout=60)
    assert (done.returncode, variable in done.stderr, "hunter2" in done.stderr) == (2, True, False)


def test_a_bad_flag_is_not_blamed_on_the_variable_that_it_overrides():
    assert seeno("serve", "--port=x", env={"SEENO_PORT": "0"}).stderr.startswith("seeno: --port")
