"""Players who play on through any outage, and an audit of what the database then holds."""

import json
import random
import threading
import time
from collections import Counter
from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

OUTAGE = (OSError, WebSocketException, httpx.TransportError)


class Stubborn(threading.Thread):
    """Changes its pick twice a turn, and sends each move until it is acknowledged.

    It reconnects by itself, to any of ``urls``, and follows rematches while ``more`` is set.
    """

    def __init__(self, urls, player, more, by_socket):
        super().__init__(daemon=True)
        self.urls, self.code, self.headers = urls, player.code, player.headers
        self.more, self.by_socket = more, by_socket
        self.acknowledged = []
        self.codes = {self.code}
        self.unanswered = None
        self.attempt = 0
        self.failure = None
        self.finished = False

    def run(self):
        try:
            while not self.finished:
                with suppress(*OUTAGE):
                    self._visit(random.choice(self.urls))
                time.sleep(0.02)
        except BaseException as error:
            self.failure = error

    def _visit(self, url):
        path = f"{url}/api/tables/{self.code}"
        live = f"ws{path.removeprefix('http')}/live"
        with (
            httpx.Client(headers=self.headers, trust_env=False, verify=False, timeout=60) as http,
            connect(live, additional_headers=self.headers, proxy=None, max_queue=None) as socket,
        ):
            self.http, self.path, self.socket, self.table = http, path, socket, {}
            self._hear()
            self._check_nothing_was_lost()
            while self.unanswered or self.table["status"] != "finished":
                self._act()
            if self.table["next"] or self.more.is_set():
                self.code = self._post("rematch")["code"]
                self.codes.add(self.code)
            else:
                self.finished = True

    def _check_nothing_was_lost(self):
        if self.acknowledged and self.acknowledged[-1][0] == self.code:
            _, _, step, attempt, _ = self.acknowledged[-1]
            table = self.table
            assert (table["view"]["step"], table["you"]["attempt"]) >= (step, attempt)

    def _act(self):
        table, view = self.table, self.table["view"]
        if self.unanswered:
            self._send()
        elif table["status"] == "lobby":
            if table["you"]["host"]:
                self._post("start")
            self._hear()
        elif view["ask"] and self._picks_at(view["step"]) < 2:
            self.attempt += 1
            move = random.choice(view["legal"])
            self.unanswered = {"step": view["step"], "attempt": self.attempt, "move": move}
            time.sleep(random.random() / 50)
        else:
            self._hear()

    def _picks_at(self, step):
        return sum(made[0] == self.code and made[2] == step for made in self.acknowledged[-2:])

    def _send(self):
        body = self.unanswered
        if self.by_socket:
            self.socket.send(json.dumps({"type": "move", **body}))
            while (answer := self._hear())["type"] not in ("ok", "error"):
                pass
            _raise_if_down(answer)
        else:
            answer = self._post("moves", body)
        self.unanswered = None
        if "error" not in answer:
            self.acknowledged.append((self.code, self.table["you"]["seat"], *body.values()))
        else:
            assert answer["error"] == "stale_step", answer
            while self.table["view"]["step"] == body["step"]:
                self._hear()

    def _post(self, route, body=None):
        return _raise_if_down(self.http.post(f"{self.path}/{route}", json=body).json())

    def _hear(self):
        try:
            message = json.loads(self.socket.recv(timeout=90))
        except TimeoutError:
            raise AssertionError(f"nothing was pushed at {self.code}") from None
        if message["type"] in ("table", "patch"):
            self.table |= message
        return message


def _raise_if_down(answer):
    if answer.get("error") in ("database_down", "database_locked"):
        raise ConnectionError
    return answer


def audit(connection, players):
    """Every acknowledged move counts, and nothing is in the log twice. Answers with the logs."""
    assert [player.failure for player in players if player.failure] == []
    assert all(player.finished for player in players)
    logs, stored, latest, plays = {}, Counter(), {}, set()
    for code, body in connection.execute("SELECT code, body FROM entries ORDER BY code, number"):
        logs.setdefault(code, []).append(entry := json.loads(body))
        if entry["do"] == "pick":
            place = (code, entry["seat"], entry["step"])
            stored[*place, entry.get("attempt")] += 1
            latest[place] = (entry.get("attempt"), entry["move"])
            plays.add((*place, *latest[place]))
    played = {code for player in players for code in player.codes}
    assert {times for (code, *_), times in stored.items() if code in played} == {1}
    for player in players:
        for *place, attempt, move in player.acknowledged:
            # A change of mind that arrives after the reveal is accepted if it names the same card.
            assert (*place, attempt, move) in plays or latest[*place][1] == move
    return logs
