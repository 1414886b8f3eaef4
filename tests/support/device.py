"""The pocket site's Python, run here, with a dict for the browser's storage."""

import json

from seeno.pocket.device.front import Device


class Tab:
    """Does what worker.js does. Tabs that share ``rows`` are one browser's."""

    def __init__(self, rows=None):
        self.rows = {} if rows is None else rows
        self.is_full = False
        self.device = Device(lambda: 0)

    def _transact(self, act):
        self.device.learn(json.dumps(self.rows))
        outcome = act()
        changes = json.loads(self.device.take_changes())
        if changes and self.is_full:
            self.device.forget()
            raise OSError("full")
        self.rows |= changes
        return outcome

    def send(self, route, body=None, language="en", **call):
        data = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
        request = json.dumps({"route": route, "language": language, **call})
        return self._transact(lambda: self.device.answer(request, data))

    def ask(self, route, body=None, **call):
        answer = self.send(route, body, **call)
        assert answer.status < 300, answer.body
        return json.loads(answer.body or "null")

    def review_a_little(self):
        return self._transact(self.device.review_a_little)

    def start(self, game="geier", bots=("easy",), **rules):
        """What the calls about a new game need."""
        body = {"game": game, "name": "Aki", "bots": bots, "rules": {"rounds": 1, **rules}}
        made = self.ask("POST api/tables", body)
        seat = {"code": made["code"], "token": made["token"]}
        self.ask("POST api/tables/{code}/start", **seat)
        return seat

    def look(self, seat):
        while self._transact(lambda: self.device.advance(seat["code"], 0)) is not None:
            pass
        return self.ask("GET api/tables/{code}", **seat)

    def play(self, seat, moves=1000, index=0):
        for _ in range(moves):
            view = self.look(seat)["view"]
            if view["ask"] is None:
                break
            move = {"step": view["step"], "move": view["legal"][index]}
            self.ask("POST api/tables/{code}/moves", move, **seat)
        return self.look(seat)
