"""Score pad entries, and whole games as someone would write them on a pad."""

from functools import cache
from itertools import count

import httpx
from pydantic import TypeAdapter

from tests.support.server import ok

_ids = count()
_adapter = cache(TypeAdapter)
# Connections are not kept, so a test may restart its server.
_http = httpx.Client(timeout=60, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


def entry(kind, **fields):
    return {"id": f"e{next(_ids)}", "kind": kind, **fields}


def entries_of(record):
    """A record's rounds, noted turn by turn."""
    entries = []
    for played in record["rounds"]:
        entries.append(entry("deal", start=played.get("start", [])))
        entries += [entry("turn", **turn) for turn in played["turns"]]
    return entries


def checked(shape, **fields):
    """A pad or an edit, read as a route reads it."""
    return _adapter(shape).validate_python(fields)


def splice(**fields):
    return {"id": f"edit{next(_ids)}", **fields}


class Keeper:
    """Someone who keeps a new pad on the server at ``site``."""

    def __init__(self, site, game="nimmt", players=("Aki", "Ben"), **rules):
        body = {"game": game, "players": players, "rules": rules}
        made = ok(_http.post(f"{site}/api/pads", json=body))
        self.site, self.code, self.token = site, made["code"], made["token"]
        self.path = f"/api/pads/{self.code}"
        self.headers = {"Authorization": f"Bearer {self.token}"}
        self.link = f"{site}/pad/{self.code}"
        self.link_for_writing = f"{self.link}#key={self.token}"

    def look(self, route=""):
        return ok(_http.get(self.site + self.path + route, headers=self.headers))

    def post(self, route, body):
        return _http.post(self.site + self.path + route, json=body, headers=self.headers)

    def entries(self):
        return [line["entry"] for played in self.look()["rounds"] for line in played["lines"]]

    def append(self, *entries):
        after = self.entries()[-1:]
        ok(self.post("/edits", splice(now=entries, after=after[0]["id"] if after else None)))
        return self
