"""A player on a server or in a pocket site's tab, asked in the same way."""

import json

from tests.support.server import eventually


class Front:
    """``ask`` takes a route as the client names it. Answers with the status and the JSON."""

    def __init__(self, server=None, tab=None):
        self.server, self.tab = server, tab

    def send(self, route, body=None, token=None, query="", code=""):
        if self.tab:
            answer = self.tab.send(route, body, token=token, query=query, code=code)
            return answer.status, json.loads(answer.body or "null")
        method, path = route.replace("{id}", code).replace("{code}", code).split()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        answer = self.server.http.request(method, f"/{path}?{query}", headers=headers, **content)
        return answer.status_code, json.loads(answer.content or "null")

    def ask(self, *request, **call):
        status, answer = self.send(*request, **call)
        assert status < 300, answer
        return answer

    def new_player(self, name="Aki"):
        return self.ask("POST api/players", {"name": name})["key"]

    def progress(self, key, query=""):
        return self.ask("GET api/player/progress", token=key, query=query)

    def reviewed(self, key):
        """The progress, once no game waits for the coach."""
        while self.tab and self.tab.review_a_little():
            pass
        return eventually(lambda: not (shown := self.progress(key))["waiting"] and shown, 200)

    def count_file(self, key, record, seat=0):
        return self.ask("POST api/player/games", record, key, f"seat={seat}")

    def table(self, names=("Aki", "Ben")):
        """A started game of Hol's der Geier with hints. Answers with each seat's call."""
        body = {"game": "geier", "name": names[0], "settings": {"hints": True}}
        made = self.ask("POST api/tables", body)
        code = made["code"]
        joined = [
            self.ask("POST api/tables/{code}/seats", {"name": n}, code=code) for n in names[1:]
        ]
        seats = [{"code": code, "token": seat["token"]} for seat in (made, *joined)]
        self.ask("POST api/tables/{code}/start", {}, **seats[0])
        return seats

    def count_seat(self, seat, key):
        self.ask("POST api/tables/{code}/player", {"key": key}, **seat)

    def play(self, seats, turns=15):
        for _ in range(turns):
            for number, seat in enumerate(seats):
                view = self.ask("GET api/tables/{code}", **seat)["view"]
                move = {"step": view["step"], "move": view["legal"][-number % len(view["legal"])]}
                self.ask("POST api/tables/{code}/moves", move, **seat)
