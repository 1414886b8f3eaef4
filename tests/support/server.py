"""A real ``seeno serve`` on a free loopback port, and players who talk to it."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
from websockets.sync.client import connect

# Tests share one address, and do in seconds what a party does in an evening.
ROOMY = {
    "SEENO_LIMIT_REQUESTS_PER_SECOND": "100000",
    "SEENO_LIMIT_TABLES_PER_HOUR": "100000",
    "SEENO_LIMIT_WRONG_CODES_PER_MINUTE": "100000",
}
# Otherwise each of the many servers would compile for bots that it never seats.
IDLE = {"SEENO_NO_WARM_UP": "1"}
_HOOKS = [str(Path(__file__).with_name("startup")), *filter(None, [os.environ.get("PYTHONPATH")])]
EVEN_PRIORITY = {"PYTHONPATH": os.pathsep.join(_HOOKS)}
_LINK = re.compile(r"(http://(?:[\d.]+|\[::1\]):(\d+))(?:/#owner=(\S+))?")


def eventually(check, seconds=30):
    """The first true answer of ``check``."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return answer


def ok(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json()


def refusal(response):
    assert set(response.json()) == {"error", "message"}, response.text
    return response.status_code, response.json()["error"]


class Server:
    """``with Server(tmp_path) as server``. It keeps its port and its database through restarts."""

    def __init__(self, folder, *arguments, db=None, env=None, port=0, limits=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.db = db or self.folder / "seeno.db"
        self.port = port
        self.arguments = [*arguments, *(f"--limit={k}={v}" for k, v in (limits or {}).items())]
        self.env = {
            **os.environ,
            "SEENO_LANG": "en",
            "PYTHONUTF8": "1",
            **ROOMY,
            **IDLE,
            **EVEN_PRIORITY,
            **(env or {}),
        }
        self.process = None

    def start(self):
        command = [sys.executable, "-m", "seeno", "serve", "--no-browser", "--db", str(self.db)]
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self.arguments],
                stdout=subprocess.PIPE,
                stderr=log,
                env=self.env,
                encoding="utf-8",
            )
        link = _LINK.search(self.process.stdout.readline())
        assert link, self.log
        self.owner_url, self.url = link[0], link[1]
        self.port, self.owner_key = int(link[2]), link[3]
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        return self

    def stop(self):
        """As a service manager does. Answers with the exit status."""
        self.process.terminate()
        return self._ended()

    def kill(self):
        self.process.kill()
        self._ended()

    def restart(self):
        self.kill()
        self.start()

    def _ended(self):
        self.http.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.process.kill()
        self.process.stdout.close()
        return self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def log(self):
        return (self.folder / "server.log").read_text("utf-8")

    def create(self, game="nimmt", name="Aki", **body):
        """A new table's host."""
        made = ok(self.http.post("/api/tables", json={"game": game, "name": name, **body}))
        return Player(self, made["code"], made["token"], made["recovery"])

    def table(self, game="nimmt", names=("Aki", "Ben"), **body):
        """A game that has started. Answers with its players, the host first."""
        host = self.create(game, names[0], **body)
        players = [host, *map(host.invite, names[1:])]
        host.do("start")
        return players


@dataclass
class Player:
    """Someone at a table. Without a token, a spectator."""

    server: Server
    code: str
    token: str | None = None
    recovery: str | None = None

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    @property
    def spectator(self):
        return Player(self.server, self.code)

    @property
    def id(self):
        table = self.look()
        return table["seats"][table["you"]["seat"]]["id"]

    def get(self, route=""):
        path = f"/api/tables/{self.code}/{route}".rstrip("/")
        return self.server.http.get(path, headers=self.headers)

    def post(self, route, **body):
        path = f"/api/tables/{self.code}/{route}"
        return self.server.http.post(path, json=body, headers=self.headers)

    def look(self, route=""):
        return ok(self.get(route))

    def do(self, route, **body):
        return ok(self.post(route, **body))

    def invite(self, name):
        seated = self.spectator.do("seats", name=name)
        return Player(self.server, self.code, seated["token"], seated["recovery"])

    def pick(self, index=0):
        """Make one of the legal moves, if one is asked for. Answers with the move."""
        view = self.look()["view"]
        if view["ask"] is None:
            return None
        self.do("moves", step=view["step"], move=view["legal"][index])
        return view["legal"][index]

    def socket(self, **options):
        url = f"ws{self.server.url.removeprefix('http')}/api/tables/{self.code}/live"
        protocols = ["seeno", f"bearer.{self.token}"] if self.token else None
        return Socket(connect(url, subprotocols=protocols, proxy=None, max_queue=None, **options))


class Socket:
    """Merges patches as the page does. ``heard`` has every message as it came."""

    def __init__(self, connection):
        self.connection = connection.__enter__()
        self.heard = []
        self.table = {}
        self.next()

    def next(self):
        self.heard.append(self.connection.recv(timeout=30))
        message = json.loads(self.heard[-1])
        if message["type"] in ("table", "patch"):
            self.table |= {key: value for key, value in message.items() if key != "type"}
        return message

    def until(self, check):
        while not check(self.table):
            self.next()
        return self.table

    def ask(self, message):
        """Send a message, and wait for its answer. Pushes before it are merged."""
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))
        while (answer := self.next())["type"] in ("table", "patch"):
            pass
        return answer

    def sync(self):
        self.ask({"type": "ping"})
        return self.table

    def close(self):
        self.connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


def play_out(players, until=lambda table: table["status"] == "finished"):
    """The given people play, over HTTP, until the table is as wanted."""
    deadline = time.monotonic() + 120
    while True:
        for number, player in enumerate(players):
            table = player.look()
            if until(table):
                return table
            view = table["view"]
            if view["ask"] and table["picked"] is None:
                move = view["legal"][-number % len(view["legal"])]
                player.do("moves", step=view["step"], move=move)
        assert time.monotonic() < deadline, "the game is stuck"
