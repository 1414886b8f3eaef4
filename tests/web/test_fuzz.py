"""Seeded and short. ``SEENO_FUZZ=20`` runs twenty times as much, from other seeds."""

import copy
import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest

from seeno.errors import SeenoError
from seeno.records.history import history
from seeno.records.reading import read_game
from seeno.records.sheets.export import export_sheet
from seeno.text import LANGUAGES
from seeno.web.commands import COMMANDS
from tests.support import shapes
from tests.support.server import Server, ok, play_out

EFFORT = int(os.environ.get("SEENO_FUZZ", "1"))
TESTS = Path(__file__).parent.parent
RECORDS = [path.read_bytes() for path in sorted(TESTS.glob("fixtures/version-1/[A-Z]*.json"))]
ODD_VALUES = [
    *(None, True, False, 0, 1, 2, -1, 15, 105, 2**63, 10**400, 1.5, float("nan"), float("inf")),
    *("", " ", "1", "easy", "geier", "\0", "\ud800", "あ" * 600, "{n}", "=1+1", "\u202e"),
    *([], [None], [1, 1], [[]], {}, {"": {}}, {"rounds": 2}, {"clock": 1}),
]
ODD_BYTES = [
    *(
        b"",
        b"\0",
        b"\xff",
        b'"',
        b",",
        b"\t",
        b";",
        b"\n",
        b"\r",
        b"-",
        b"0",
        b"99",
        b"1e999",
        b"<",
    ),
    *(b"9" * 5000, b"[" * 2000, "－".encode(), "²".encode(), b"total", b"prize", b"take", b"&x;"),
]
GOOD_COMMAND = (
    dict.fromkeys(("step", "seat", "round", "turn"), 0)
    | dict.fromkeys(("move", "attempt", "id"), 1)
    | dict.fromkeys(("on", "approve", "shared"), True)
    | dict.fromkeys(("text", "name", "level", "recovery"), "easy")
    | {"guess": [1, None], "rules": {}, "settings": {"clock": 9}, "confirmed": []}
    | {"game": "geier", "reaction": "wow", "key": "0" * 16}
)


def mutate_value(value, rng):
    """One place in a JSON value is replaced, removed or repeated."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(ODD_VALUES)
    value = copy.copy(value)
    places = list(value) if isinstance(value, dict) else range(len(value))
    place = rng.choices(places, [len(json.dumps(value[at])) ** 0.5 for at in places])[0]
    if (chance := rng.random()) < 0.08:
        del value[place]
    elif chance < 0.16 and isinstance(value, list):
        value.append(value[place])
    else:
        value[place] = mutate_value(value[place], rng)
    return value


def mutate_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = rng.choice([*ODD_BYTES, data[other : other + 60], rng.randbytes(1)])
        data = data[:at] + new + data[at + rng.choice([0, 1, 1, 3, 40]) :]
    return data


def mutate_workbook(data, rng):
    """Inside the archive, since almost any change to its own bytes only breaks a checksum."""
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w") as new:
        victim = rng.choice(old.namelist())
        for name in old.namelist():
            new.writestr(
                name, mutate_bytes(old.read(name), rng) if name == victim else old.read(name)
            )
    return changed.getvalue()


def outcomes(files):
    """Each file is either read and shown, or refused with a sentence in both languages."""
    seen = set()
    for data in files:
        try:
            reading = read_game(data, most_rounds=100)
        except SeenoError as error:
            for language in LANGUAGES:
                error.explain(language).encode()
            seen.add(error.code)
        else:
            json.dumps(history(reading.replay), ensure_ascii=False, allow_nan=False).encode()
            seen.add("read")
    return seen


def test_a_mangled_record_is_read_or_refused():
    rng, rounds = Random(EFFORT), range(300 * EFFORT)
    values = (mutate_value(json.loads(rng.choice(RECORDS)), rng) for _ in rounds)
    assert {"read", "in_turn"} <= outcomes(json.dumps(value).encode() for value in values)
    assert "not_json" in outcomes(mutate_bytes(rng.choice(RECORDS), rng) for _ in rounds)


def test_a_mangled_sheet_is_read_or_refused():
    rng, games = Random(EFFORT), [read_game(record).replay for record in RECORDS]
    texts = [path.read_bytes() for path in sorted(TESTS.glob("cases/*.csv"))]
    texts += [export_sheet(game, "csv", language) for game in games for language in LANGUAGES]
    seen = outcomes(mutate_bytes(rng.choice(texts), rng) for _ in range(150 * EFFORT))
    assert "read" in seen
    assert len(seen) > 3
    workbooks = [export_sheet(game, "xlsx", "ja") for game in games]
    for mutate in (mutate_bytes, mutate_workbook):
        assert outcomes(mutate(rng.choice(workbooks), rng) for _ in range(25 * EFFORT)) - {"read"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fuzz")) as running:
        yield running
    assert "traceback" not in running.log


@pytest.mark.parametrize("started", [False, True])
def test_every_mangled_socket_message_is_answered_and_the_table_still_opens(server, started):
    rng, answers = Random(EFFORT), set()
    aki = server.create("geier", bots=["easy"] if started else [])
    if started:
        aki.do("start")
    # Leaving and removing would end the test early, so they are left to Schemathesis.
    kinds = [kind for kind in COMMANDS if kind not in ("leave", "remove", "host", "start")]
    with aki.socket() as socket:
        for _ in range(500 * EFFORT):
            kind = rng.choice(kinds)
            fields = {name: GOOD_COMMAND[name] for name in COMMANDS[kind].shape.model_fields}
            message = json.dumps(mutate_value({"type": kind, "id": 1, **fields}, rng))
            answer = socket.ask(
                mutate_bytes(message.encode(), rng) if rng.random() < 0.2 else message
            )
            answers.add(answer.get("error", answer["type"]))
    assert {"ok", "not_json", "bad_field", "unknown_command", "missing_field"} <= answers
    for text in socket.heard:
        shapes.check_socket_message(text)
    assert aki.look()["you"]["seat"] == 0


def schemathesis(server, folder, description, *flags):
    """Real codes and a real token take it past the first guard of each route."""
    aki, ben = server.table("geier", rules={"used_cards": "open"})
    play_out([aki, ben], until=lambda table: table["board"]["step"] == 2)
    pad = ok(server.http.post("/api/pads", json={"game": "geier", "players": ["Aki", "Ben"]}))
    settings = "".join(
        f'[[operations]]\ninclude-path-regex = "^/api/{kind}/"\n'
        f'parameters = {{ "path.code" = "{code}" }}\n'
        f'headers = {{ Authorization = "Bearer {token}" }}\n'
        for kind, code, token in (("tables", aki.code, aki.token), ("pads", *pad.values()))
    )
    (folder / "schemathesis.toml").write_text(settings)
    (folder / "openapi.json").write_text(json.dumps(description))
    options = {
        "checks": "not_a_server_error,content_type_conformance,response_schema_conformance",
        "phases": "examples,fuzzing" if EFFORT == 1 else "examples,coverage,fuzzing",
        "max-examples": 4 * EFFORT,
        "seed": EFFORT,
        "request-timeout": 120,
        "max-redirects": 0,
        "suppress-health-check": "all",
        "generation-database": "none",
        "exclude-method": "DELETE",
        "url": server.url,
        "report-har-path": "requests.har",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", "openapi.json", *flags]
    return subprocess.run(
        [*command, *(f"--{name}={value}" for name, value in options.items())],
        cwd=folder,
        env={**os.environ, "NO_PROXY": "127.0.0.1"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def test_schemathesis_finds_no_server_error_and_no_answer_out_of_shape(server, tmp_path):
    run = schemathesis(server, tmp_path, shapes.description())
    assert run.returncode == 0, run.stdout + run.stderr
    succeeded = {
        shapes.route_of(sent["request"]["method"], urlsplit(sent["request"]["url"]).path)
        for sent in json.loads((tmp_path / "requests.har").read_bytes())["log"]["entries"]
        if sent["response"]["status"] == 200
    }
    assert {
        "GET /api/tables/{code}",
        "GET /api/tables/{code}/history",
        "GET /api/tables/{code}/record",
        "POST /api/tables/{code}/leave",
        "GET /api/pads/{code}",
        "GET /api/pads/{code}/record",
        "POST /api/pads/{code}/edits",
    } <= succeeded


def test_schemathesis_fails_on_a_key_that_is_not_declared(server, tmp_path):
    description = copy.deepcopy(shapes.description())
    del description["components"]["schemas"]["Board"]["properties"]["pot_sum"]
    run = schemathesis(server, tmp_path, description, "--include-path=/api/tables/{code}")
    assert run.returncode == 1
    assert "Response violates schema" in run.stdout
