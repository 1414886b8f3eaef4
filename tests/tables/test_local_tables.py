"""This file runs as a script too, so it imports nothing that a browser would lack."""

import json
import subprocess
import sys

from seeno.application.tables.local import LocalTables
from seeno.errors import SeenoError


class MemoryStore:
    def __init__(self):
        self.logs = {}
        self.is_full = False

    def read(self, code, start):
        return [json.loads(line) for line in self.logs.get(code, [])[start:]]

    def append(self, code, start, entries):
        if self.is_full:
            raise SeenoError("server.disk_full")
        log = self.logs.setdefault(code, [])
        assert start == len(log)
        log += [json.dumps([entry.at, entry.body]) for entry in entries]


def refusal(command, *arguments):
    try:
        command(*arguments)
    except SeenoError as error:
        return error.code
    return None


def play(tables, code, token):
    tables.carry_out(code, token, "start", {})
    while (table := tables.show(code, token))["status"] == "playing":
        if tables.advance(code) is None:
            view = table["view"]
            tables.carry_out(code, token, "moves", {"step": view["step"], "move": view["legal"][0]})
    return table


def evening(game):
    store = MemoryStore()
    tables = LocalTables(store, lambda: 0)
    fields = {"game": game, "name": "Aki", "rules": {"rounds": 1}, "bots": ["easy", "random"]}
    made = tables.create(fields)
    code, token = made["code"], made["token"]
    over = play(tables, code, token)
    assert len(over["result"]["scores"]) == 3
    assert LocalTables(store, lambda: 0).show(code.lower(), token) == over

    again = tables.carry_out(code, token, "rematch", {})
    assert tables.carry_out(code, token, "rematch", {}) == again
    recovered = tables.carry_out(code, None, "recover", {"recovery": made["recovery"]})
    assert play(tables, again["code"], recovered["token"])["tally"]["games"] == 2


def test_both_games_are_played_and_replayed_with_nothing_of_the_server():
    ran = subprocess.run([sys.executable, __file__], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    loaded = set(json.loads(ran.stdout))
    assert "seeno.application.tables.playing" in loaded
    server = {"seeno.server", "seeno.web", "asyncio", "pydantic", "sqlalchemy", "orjson", "numba"}
    assert not loaded & server


def test_a_move_that_cannot_be_stored_is_not_made_and_a_second_tab_sees_one_that_is():
    store = MemoryStore()
    one, other = LocalTables(store, lambda: 0), LocalTables(store, lambda: 0)
    made = one.create({"game": "geier", "name": "Aki", "bots": ["easy"]})
    at = (made["code"], made["token"])
    other.carry_out(*at, "start", {})
    store.is_full = True
    assert refusal(one.carry_out, *at, "moves", {"step": 0, "move": 7}) == "disk_full"
    assert one.show(*at)["picked"] is None
    store.is_full = False
    one.carry_out(*at, "moves", {"step": 0, "move": 7})
    assert other.show(*at)["picked"] == 7
    assert refusal(one.show, made["code"], "wrong") == "bad_token"
    assert refusal(one.show, "NOWHERE", None) == "no_such_table"


def test_a_bot_covers_whoever_runs_out_of_time():
    now = [0]
    tables = LocalTables(MemoryStore(), lambda: now[0])
    made = tables.create({"game": "geier", "name": "Aki", "settings": {"clock": 5}})
    code = made["code"]
    tables.carry_out(code, None, "seats", {"name": "Ben"})
    tables.carry_out(code, made["token"], "start", {})
    tables.carry_out(code, made["token"], "moves", {"step": 0, "move": 1})
    deadline = tables.advance(code)
    assert deadline == tables.show(code, None)["clock"]["left_ms"] >= 5000
    now[0] = deadline + 60_000
    tables.advance(code)
    assert tables.advance(code) == now[0] + 5000, "a phone that slept gets its time back"
    now[0] += 5000
    tables.advance(code)
    tables.advance(code)
    table = tables.show(code, None)
    assert (table["board"]["step"], [seat["covered"] for seat in table["seats"]]) == (1, [0, 1])


if __name__ == "__main__":
    evening("nimmt")
    evening("geier")
    print(json.dumps(list(sys.modules)))
