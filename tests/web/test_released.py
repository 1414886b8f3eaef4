"""What version 1 stored opens whole, and every key that it answered with is still there."""

import json
import shutil

import pytest

from seeno.records.reading import read_game
from tests.support.released import FIXTURES, differences
from tests.support.server import Server

STORED = FIXTURES / "version-1-answers"
ASKED = [json.loads(line) for line in (STORED / "answers.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    shutil.copy(STORED / "seeno.db", folder)
    with Server(folder) as running:
        yield running


@pytest.mark.parametrize("asked", ASKED, ids=lambda asked: asked["path"])
def test_the_server_answers_as_version_1_did(server, asked):
    headers = {"Authorization": f"Bearer {asked['token']}"} if asked["token"] else {}
    method = "GET" if asked["body"] is None else "POST"
    answer = server.http.request(method, asked["path"], json=asked["body"], headers=headers)
    assert answer.status_code == asked["status"]
    # Who is online is not stored.
    assert differences(answer.json(), asked["answer"], besides={"online"}) == []


@pytest.mark.parametrize("name", ["draft", "both-ends", "geier"])
@pytest.mark.parametrize("format", ["json", "csv", "xlsx"])
def test_a_file_that_version_1_exported_reads_whole(name, format):
    record = json.loads((STORED / f"{name}.json").read_bytes())
    assert differences(read_game(STORED / f"{name}.{format}").replay.record(), record) == []
