"""A file of another kind is called that, and a page is never told a flag or a key."""

import gzip
import io
import json
import re
import zipfile

import pytest

from seeno.records.page_wording import for_a_page
from seeno.records.reading import read_game
from seeno.text import LANGUAGES, Message, catalogue
from tests.support.games import CASES
from tests.support.records import random_record, refused

# A flag, a quoted or bracketed key, a name_with_underscores, or a place for a key.
TECHNICAL = re.compile(
    r'--[a-z]|"(?:format|start|tactics|confirmed)"|[(（](?:take|start)[)）]|JSON'
    r"|(?<![{\w])[a-z]+_[a-z]+|\{field\}|option [a-z{]"
)


def archive(*names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as packed:
        for name in names:
            packed.writestr(name, "x")
    return data.getvalue()


FILES = {
    "a picture": b"\xff\xd8\xff\xe0\0\x10JFIF" + bytes(3_000_000),
    "a picture,": b"\0\0\0\x18ftypheic" + bytes(50),
    "a PDF": b"%PDF-1.7\nround Aki Ben\n1 2 3",
    "a document": archive("word/document.xml"),
    "Numbers or ODS": archive("mimetype", "content.xml"),
    "compressed archive": gzip.compress(b"round,Aki,Ben"),
    "a web page": b"<!DOCTYPE html><table><tr><td>round",
    "BG Stats export is too large": (CASES / "sheets/bgstats.json").read_bytes().ljust(3_000_000),
    "is a backup": b'{"format": "seeno-backup", "version": 1, "tables": {}}',
    "another app's export": b'[{"name": "Aki", "score": 3}]',
    "a game log": b"Round 1\nAki plays card 12\nBen takes the row and loses 5 points\nAki wins",
    "game log or": "ラウンド1\nあきは12を出しました\nべんが列を引き取りました".encode(),
    "not a table": b'{"move": 3}\n{"move": 4}\n',
}


@pytest.mark.parametrize("called", FILES)
def test_a_file_of_another_kind_is_called_that(called):
    assert called in str(refused(read_game, FILES[called]))


def test_a_players_name_does_not_make_a_record_a_backup():
    players = b'"players": ["seeno-backup", "Ben"]'
    record = b'{%s, "format": "seeno-record", "version": 1, "game": "geier", "rounds": []}'
    assert list(read_game(record % players).replay.state.players) == ["seeno-backup", "Ben"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("area", ["sheet", "file", "record", "rules"])
def test_no_message_of_an_import_names_a_flag_or_a_key_on_a_page(area, language):
    for_terminals = re.compile(
        r"cli_.*|output|format|needs_output|same_file|export_about|import_about"
    )
    shown = {for_a_page(Message(f"{area}.{name}")).key for name in catalogue(language, area)}
    templates = {
        key: str(catalogue(language, key.partition(".")[0])[key.partition(".")[2]])
        for key in shown
        if not for_terminals.fullmatch(key.partition(".")[2])
    }
    assert {key: text for key, text in templates.items() if TECHNICAL.search(text)} == {}


def test_a_damaged_record_tells_a_program_the_key_and_a_page_the_place():
    record = random_record("geier", 2)
    del record["rounds"][0]["turns"][2]["cards"]
    error = refused(read_game, json.dumps(record).encode())
    assert str(error) == 'Round 1, turn 3: "cards" is missing.'
    assert for_a_page(error.message).render().startswith("Round 1, turn 3: The record is damaged")
