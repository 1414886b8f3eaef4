import json
import sqlite3
from contextlib import closing
from random import Random

import pytest

from seeno.rules.geier import PRIZES
from tests.support.server import Player, Server, ok, play_out, refusal
from tests.support.tables import started, store, token

NAMES = ("Aki", "Ben", "Cho")
SEEDS = range(1)
TURNS = 3
HOST_ONLY = {
    "bots": {"level": "easy"},
    "remove": {"id": 3},
    "host": {"id": 2},
    "settings": {"settings": {"hints": True}},
    "start": {},
    "cover": {"id": 3, "on": True},
    "claims/answer": {"id": 1, "approve": True},
}


def deal(game, seed, world):
    """Two worlds agree on Aki's hand and on all that the first turns show, and on nothing else."""
    shared, hidden = Random(seed), Random(f"{seed}{world}")
    if game == "geier":
        prizes = shared.sample(PRIZES, len(PRIZES))
        rest = hidden.sample(prizes[TURNS + 1 :], len(prizes) - TURNS - 1)
        plays = [shared.sample(range(1, 16), TURNS) for _ in NAMES]
        return {"prizes": prizes[: TURNS + 1] + rest}, plays
    deck = shared.sample(range(1, 105), 104)
    start, own, plays = deck[:4], deck[4:14], [deck[4:7], deck[14:17], deck[17:20]]
    rest = hidden.sample(deck[20:], 14)
    return {"start": start, "hands": [own, plays[1] + rest[:7], plays[2] + rest[7:]]}, plays


def code_of(game, seed, world):
    return f"{game}{seed}{world}".upper()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    worlds = [(game, seed, w) for game in ("nimmt", "geier") for seed in SEEDS for w in "AB"]
    logs = [started(w[0], NAMES, deal=deal(*w)[0], code=code_of(*w)) for w in worlds]
    store(folder / "seeno.db", *logs)
    with Server(folder, "--log-level=debug") as running:
        yield running


def reading_routes(server):
    """Every GET under a table, whoever adds one. The QR code differs, being the table's code."""
    paths = ok(server.http.get("/openapi.json"))["paths"]
    prefix = "/api/tables/{code}"
    routes = [p.removeprefix(prefix) for p in paths if p.startswith(prefix) and "get" in paths[p]]
    return [route.lstrip("/").replace("{format}", "csv") for route in routes if route != "/qr.svg"]


def everything_sent(server, game, seed, world):
    code, plays, routes = (
        code_of(game, seed, world),
        deal(game, seed, world)[1],
        reading_routes(server),
    )
    aki, ben, cho = players = [Player(server, code, token(name)) for name in NAMES]
    hidden, sent = Random(world), []

    def listen():
        for who in (aki, aki.spectator):
            sent.extend(who.get(route).content for route in routes)
        sent.extend(aki.post("moves", step=99, move=card).content for card in (0, 1))

    with ben.socket(), cho.socket(), aki.socket() as own, aki.spectator.socket() as tv:
        for turn in range(TURNS + 1):
            step = aki.look()["view"]["step"]
            for _ in range({"A": 1, "B": 3}[world]):
                ben.pick(hidden.randrange(7))
            if world == "B":
                ben.do("notes", round=0, turn=turn, guess=[1, None, 2], text="my secret")
            listen()
            if turn < TURNS:
                for seat in (1, 0, 2):
                    players[seat].do("moves", step=step, move=plays[seat][turn])
                while (board := aki.look()["board"])["ask"] == "row":
                    players[board["actors"][0]].pick()
        unheld = [card for card in range(1, 105) if card not in aki.look()["view"]["legal"]]
        sent.extend(aki.post("moves", step=step, move=card).content for card in unheld[:30])
        own.sync()
        tv.sync()
        sent.extend(message.encode() for message in own.heard + tv.heard)
        return [data.replace(code.encode(), b"CODE") for data in sent], ben.look()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_hidden_cards_picks_and_notes_change_no_byte_sent_to_anyone_else(server, game, seed):
    (one, ben_in_one), (other, ben_in_other) = (
        everything_sent(server, game, seed, w) for w in "AB"
    )
    assert one == other
    assert ben_in_one["you"] != ben_in_other["you"]
    assert game == "geier" or ben_in_one["view"]["hand"] != ben_in_other["view"]["hand"]


def test_a_record_shows_other_hands_only_once_their_round_is_over(server):
    aki, ben = server.table(rules={"rounds": 2})
    play_out([aki, ben], until=lambda table: table["board"]["round"] == 1)
    past, present = aki.look("record")["rounds"]
    assert all(past["hands"])
    assert present["hands"] == [aki.look()["view"]["hand"], None]
    assert "hands" not in aki.spectator.look("record")["rounds"][1]


@pytest.mark.parametrize("route", HOST_ONLY)
def test_host_powers_are_the_hosts(server, route):
    aki, elsewhere = server.create(), server.create()
    ben, _ = aki.invite("Ben"), aki.invite("Cho")
    seq, body = aki.look()["seq"], HOST_ONLY[route]
    assert refusal(ben.post(route, **body)) == (403, "not_host")
    for stranger in (aki.spectator, Player(server, aki.code, elsewhere.token)):
        assert refusal(stranger.post(route, **body)) == (401, "bad_token")
    with ben.socket() as socket:
        assert socket.ask({"type": route, "body": body})["error"] == "not_host"
    assert aki.look()["seq"] == seq


def test_tokens_and_recovery_codes_are_in_neither_the_database_nor_the_log(server):
    aki, ben = server.table()
    again = ben.spectator.do("recover", recovery=ben.recovery)["token"]
    claim = ben.spectator.do("claims", seat=0)["token"]
    with aki.socket():
        aki.get(f"record?token={aki.token}")
    with closing(sqlite3.connect(server.db)) as connection:
        kept = "\n".join(connection.iterdump()) + server.log + json.dumps(ben.look())
    assert aki.code in kept
    assert '"event":"request"' in kept
    assert len(aki.token) >= 32
    bare = ben.recovery.replace("-", "")
    for secret in (aki.token, ben.token, again, claim, ben.recovery, bare, server.owner_key):
        assert secret not in kept
