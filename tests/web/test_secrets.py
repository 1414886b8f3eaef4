import io
import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from openpyxl import load_workbook

from seeno.application.tables import playing
from seeno.rules.geier import PRIZES
from seeno.web.club_commands import CLUB_COMMANDS
from seeno.web.commands import COMMANDS
from tests.support.routes import registered_routes
from tests.support.server import Player, Server, play_out, refusal
from tests.support.tables import finish, sender, started, store, token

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


# Each command's body, in an order that lets those that are allowed in play succeed.
BODIES = {
    "seats": {"name": "Dai"},
    "queue": {"name": "Eri"},
    "bots": {"level": "easy"},
    "start": {},
    "rematch": {},
    "settings": {"settings": {"hints": False}},
    "notes": {"round": 0, "turn": TURNS, "text": "my own"},
    "player": {"key": "0" * 16},
    "moves": {"step": 0, "move": 0},
    "recover": {"recovery": "Aki-CODE"},
    "claims": {"seat": 1},
    "claims/answer": {"id": 1, "approve": False},
    "claims/withdraw": {},
    "name": {"id": 1, "name": "Akiko"},
    "cover": {"id": 2, "on": True},
    "remove": {"id": 2},
    "host": {"id": 3},
    "leave": {},
    "reactions": {"reaction": "wow"},  # Last, because what is sent next depends on the time.
}
QUERIES = {"seat": (0, 1), "download": ("true",), "lang": ("ja",)}
TABLE_PATHS = ("/api/tables/{code}", "/t/{code}")
CLUB_READINGS = ("invite", "plays", "qr.svg", "standings", "standings.{format}", "tables")
# Why a route is not compared between two worlds.
EXPLAINED = {
    "It draws the table's link, which differs with the code.": ["GET /api/tables/{code}/qr.svg"],
    "The comparison listens on it throughout.": ["ANY /api/tables/{code}/live"],
    "It refuses every other socket.": ["ANY /{path:path}"],
    "It makes an empty lobby.": ["POST /api/tables"],
    "It is the same file or page for everyone.": [
        "GET /",
        "GET /cards",
        "GET /club",
        "GET /club/{code}",
        "GET /club/{code}/standings",
        "GET /how/geier",
        "GET /how/nimmt",
        "GET /learn",
        "GET /open",
        "GET /openapi.json",
        "GET /pad",
        "GET /pad/{code}",
        "GET /paper",
        "GET /pocket",
        "GET /pocket/{path:path}",
        "GET /practice",
        "GET /puzzles",
        "GET /referee",
        "GET /review",
        "GET /static/{path:path}",
        "GET /strategy",
        "GET /text/{language}",
        "GET /you",
    ],
    "It answers from what the caller sent, and finds no table.": [
        "GET /api/downloads/{key}",
        "GET /api/strategy",
        "POST /api/advise/geier",
        "POST /api/advise/nimmt",
        "POST /api/downloads",
        "POST /api/export",
        "POST /api/import",
        "POST /api/judge/geier",
        "POST /api/judge/nimmt",
        "POST /api/judge/tie",
        "POST /api/paper",
        "POST /api/play-on",
        "POST /api/practice/answer",
        "POST /api/practice/lessons",
        "POST /api/practice/question",
        "POST /api/practice/restart",
        "POST /api/review",
    ],
    "A pad holds no hand. test_pad_routes.py checks what its followers see.": [
        "DELETE /api/pads/{code}",
        "GET /api/pads/{code}",
        "GET /api/pads/{code}/invite",
        "GET /api/pads/{code}/qr.svg",
        "GET /api/pads/{code}/record",
        "POST /api/pads",
        "POST /api/pads/{code}/again",
        "POST /api/pads/{code}/edits",
        "POST /api/pads/{code}/preview",
    ],
    "A player has finished games only. test_players.py checks whose they see.": [
        "DELETE /api/player",
        "DELETE /api/player/games/{id}",
        "GET /api/player",
        "GET /api/player/backup",
        "GET /api/player/games/{id}",
        "GET /api/player/links",
        "GET /api/player/progress",
        "GET /api/shared/{share}",
        "POST /api/pads/{code}/player",
        "POST /api/player",
        "POST /api/player/games",
        "POST /api/player/restore",
        "POST /api/players",
        "POST /api/puzzles/answer",
        "POST /api/puzzles/question",
    ],
    "test_club.py compares all that a club shows, before and after a pick and a note.": [
        "DELETE /api/clubs/{code}",
        "GET /api/clubs/{code}",
        *(f"GET /api/clubs/{{code}}/{name}" for name in CLUB_READINGS),
        "POST /api/clubs",
        *(f"POST /api/clubs/{{code}}/{name}" for name in (*CLUB_COMMANDS, "plan", "plays")),
    ],
    "It tells of the server, and of no one table.": [
        "DELETE /api/server/lan",
        "DELETE /api/server/share",
        "GET /api/server",
        "GET /healthz",
        "GET /metrics",
        "GET /readyz",
        "POST /api/server/lan",
        "POST /api/server/share",
    ],
}
UNEXERCISED = {route for routes in EXPLAINED.values() for route in routes}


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


def finished(world):
    """Two worlds with the same cards, in one of which Ben keeps notes to himself."""
    change = started("geier", NAMES, deal=deal("geier", 0, "A")[0], code=f"FINISHED{world}")
    if world == "B":
        playing.write_note(change, sender("Ben"), 0, 0, guess=[1, None, 2], text="my secret")
    return finish(change)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    worlds = [(game, seed, w) for game in ("nimmt", "geier") for seed in SEEDS for w in "AB"]
    logs = [started(w[0], NAMES, deal=deal(*w)[0], code=code_of(*w)) for w in worlds]
    store(folder / "seeno.db", *logs, finished("A"), finished("B"))
    with Server(folder, "--log-level=debug") as running:
        running.http.timeout = 200  # The first hint may have to compile.
        yield running


def readings():
    """Every GET under a table, whoever adds one, with the names of its query parameters."""
    return {
        route: names
        for route, names in registered_routes().items()
        if route.removeprefix("GET ").startswith(TABLE_PATHS) and route not in UNEXERCISED
    }


def read_everything(who, thoroughly=True):
    """What each reading answers, and ``thoroughly`` in each format and with each query."""
    sent = []
    for route, names in readings().items():
        queries = [{name: value} for name in names for value in QUERIES[name]]
        formats = ("csv", "xlsx") if "{format}" in route and thoroughly else ("csv",)
        for format in formats:
            path = route.removeprefix("GET ").format(code=who.code, format=format)
            for query in [{}, *queries] if thoroughly else [{}]:
                sent.append(heard(who.server.http.get(path, params=query, headers=who.headers)))
    return sent


def heard(answer):
    """An answer without its times, and without what is random in a new key."""
    assert answer.status_code < 500, answer.text
    headers = [pair for pair in answer.headers.items() if pair[0] not in ("date", "content-length")]
    if answer.content.startswith(b"PK"):
        content = [list(sheet.values) for sheet in load_workbook(io.BytesIO(answer.content))]
    else:
        content = answer.text
    return f"{answer.request.url.path} {answer.status_code} {headers} {content}"


def comparable(sent, code):
    keys = r'"(token|recovery)":"[^"]*"'
    return [re.sub(keys, "KEY", text.replace(code, "CODE")) for text in sent]


def everything_sent(server, game, seed, world):
    code, plays = code_of(game, seed, world), deal(game, seed, world)[1]
    aki, ben, cho = players = [Player(server, code, token(name)) for name in NAMES]
    hidden, sent = Random(world), []

    with ben.socket(), cho.socket(), aki.socket() as own, aki.spectator.socket() as tv:
        for turn in range(TURNS + 1):
            step = aki.look()["view"]["step"]
            for _ in range({"A": 1, "B": 3}[world]):
                ben.pick(hidden.randrange(7))
            if world == "B":
                ben.do("notes", round=0, turn=turn, guess=[1, None, 2], text="my secret")
                ben.do("player", key=f"{turn:016}")
            if turn == TURNS:
                aki.do("settings", settings={"hints": True})
                assert aki.look("hint")["options"]
                if world == "B":
                    ben.look("hint")
            for who in (aki, aki.spectator):
                sent += read_everything(who, thoroughly=turn == TURNS)
            sent.extend(heard(aki.post("moves", step=99, move=card)) for card in (0, 1))
            if turn < TURNS:
                for seat in (1, 0, 2):
                    players[seat].do("moves", step=step, move=plays[seat][turn])
                while (board := aki.look()["board"])["ask"] == "row":
                    players[board["actors"][0]].pick()
        legal, bens_own = aki.look()["view"]["legal"], ben.look()
        unheld = [card for card in range(1, 105) if card not in legal]
        sent.extend(heard(aki.post("moves", step=step, move=card)) for card in unheld[:30])
        aki.pick()  # So that no bot has a move to make when a seat is left to one.
        for name, body in BODIES.items():
            for who, socket in ((aki.spectator, tv), (aki, own)):
                sent.append(heard(who.post(name, **body)))
                socket.ask({"type": name, "body": body})
        own.sync()
        tv.sync()
        return comparable(sent + own.heard + tv.heard, code), bens_own


def test_every_route_is_compared_between_two_worlds_or_explained():
    commands = {f"POST /api/tables/{{code}}/{name}" for name in BODIES}
    assert set(BODIES) == set(COMMANDS)  # These are all that the socket takes, too.
    assert set(registered_routes()) == {*readings(), *commands, *UNEXERCISED}
    assert {name for names in readings().values() for name in names} == set(QUERIES)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["nimmt", "geier"])
def test_hidden_cards_picks_notes_and_hints_change_no_byte_sent_to_anyone_else(server, game, seed):
    (one, ben_in_one), (other, ben_in_other) = (
        everything_sent(server, game, seed, w) for w in "AB"
    )
    assert one == other
    assert ben_in_one["you"] != ben_in_other["you"]
    assert game == "geier" or ben_in_one["view"]["hand"] != ben_in_other["view"]["hand"]


def test_private_notes_change_no_byte_of_a_finished_game_even_once_its_writer_has_reviewed_it(
    server,
):
    sent = {}
    for world in "AB":
        aki, ben = (Player(server, f"FINISHED{world}", token(name)) for name in NAMES[:2])
        with aki.socket(), ben.socket():
            assert ("my secret" in json.dumps(ben.look("review"))) == (world == "B")
            read = read_everything(aki) + read_everything(aki.spectator)
        sent[world] = comparable(read, aki.code)
    assert sent["A"] == sent["B"]
    assert sum(text.startswith("/api/tables/CODE/review 200") for text in sent["B"]) == 5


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
    late = ben.spectator.do("queue", name="Cho")
    late_for_bot = server.create(bots=["easy"]).spectator.do("claims", seat=1, name="Cho")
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
    for secret in (*late.values(), *late_for_bot.values()):
        assert secret not in kept
        assert secret.replace("-", "") not in kept


def test_whoever_waits_for_a_seat_reads_what_a_spectator_reads(server):
    [aki] = server.table("geier", ["Aki"], bots=["easy"], settings={"hints": True})
    asker = Player(server, aki.code, aki.spectator.do("claims", seat=1, name="Ben")["token"])
    queued = Player(server, aki.code, aki.spectator.do("queue", name="Cho")["token"])
    with aki.socket() as socket:
        socket.until(lambda table: table["seats"][1]["picked"])
        for late in (asker, queued):
            assert late.look() | {"you": None} == aki.spectator.look()
            assert late.look("record") == aki.spectator.look("record")
            for route in ("hint", "prospects"):
                assert refusal(late.get(route)) == (403, "no_seat")
            assert refusal(late.post("moves", step=0, move=1)) == (403, "no_seat")
