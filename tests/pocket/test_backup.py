import json

import pytest

from seeno.rules import make_rules
from tests.support.device import Tab
from tests.support.pads import entry, splice
from tests.support.released import FIXTURES, differences

RELEASED = FIXTURES / "pocket-1"


def backup_of(tab):
    return tab.send("POST api/backup", {"prefs": {"name": "あき"}}).body


def counts(restored):
    return restored["added"], restored["known"], restored["damaged"], len(restored["copies"])


def write(tab, pad, *scores):
    lines = tab.ask("GET api/pads/{code}", **pad)["rounds"]
    after = lines[-1]["lines"][-1]["entry"]["id"] if lines else None
    edit = splice(now=[entry("scores", scores=scores)], after=after)
    return tab.ask("POST api/pads/{code}/edits", edit, **pad)["totals"]


@pytest.fixture
def phone():
    tab = Tab()
    tab.seat = tab.start()
    tab.play(tab.seat, 3)
    tab.pad = tab.ask("POST api/pads", {"game": "nimmt", "players": ["あき", "Ben"]})
    write(tab, tab.pad, 3, 4)
    return tab


def test_a_backup_brings_everything_to_another_device_once(phone):
    other = Tab()
    restored = other.ask("POST api/restore", backup_of(phone))
    assert (counts(restored), restored["browser"]) == ((2, 0, 0, 0), {"prefs": {"name": "あき"}})
    assert other.rows == phone.rows
    assert counts(other.ask("POST api/restore", backup_of(phone))) == (0, 2, 0, 0)


def test_the_further_of_the_two_is_kept_whichever_has_it(phone):
    other, old = Tab(), backup_of(phone)
    other.ask("POST api/restore", old)
    other.look(phone.seat)
    phone.play(phone.seat, 2)
    write(phone, phone.pad, 1, 1)
    further = dict(phone.rows)
    assert counts(phone.ask("POST api/restore", old)) == (0, 2, 0, 0)
    assert counts(other.ask("POST api/restore", backup_of(phone))) == (2, 0, 0, 0)
    assert phone.rows == other.rows == further
    assert other.look(phone.seat)["board"]["step"] == 5


def test_what_went_on_differently_is_kept_both_ways(phone):
    other = Tab(dict(phone.rows))
    here, there = other.play(phone.seat, 1, index=0), phone.play(phone.seat, 1, index=-1)
    assert (write(other, phone.pad, 1, 0), write(phone, phone.pad, 0, 1)) == ([4, 4], [3, 5])
    restored = other.ask("POST api/restore", backup_of(phone))
    assert counts(restored) == (2, 0, 0, 2)
    seat, pad = (
        {**old, "code": restored["copies"][old["code"]]} for old in (phone.seat, phone.pad)
    )
    assert [other.look(each)["view"] for each in (phone.seat, seat)] == [
        here["view"],
        there["view"],
    ]
    assert other.ask("GET api/pads/{code}", **phone.pad)["totals"] == [4, 4]
    assert other.ask("GET api/pads/{code}", **pad)["totals"] == [3, 5]
    assert counts(other.ask("POST api/restore", backup_of(phone))) == (0, 2, 0, 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_backup_that_an_editor_saved_again_reads_the_same(phone, encoding):
    text = json.dumps(json.loads(backup_of(phone)), ensure_ascii=False, indent=2)
    other = Tab()
    other.ask("POST api/restore", text.replace("\n", "\r\n").encode(encoding))
    assert other.rows == phone.rows


@pytest.mark.parametrize(
    "spoil",
    [
        lambda log: log[1:],
        lambda log: [*log, log[-3]],
        lambda log: [[float("inf"), entry] for _, entry in log],
        lambda _: 7,
    ],
)
def test_a_damaged_game_is_left_out_and_the_rest_comes(phone, spoil):
    backup, code, other = json.loads(backup_of(phone)), phone.seat["code"], Tab()
    backup["tables"][code] = spoil(backup["tables"][code])
    assert counts(other.ask("POST api/restore", backup)) == (1, 0, 1, 0)
    assert list(other.rows) == [f"pad/{phone.pad['code']}"]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda file: file[: len(file) // 2], "backup_cut_short"),
        (lambda file: file.replace(b'"version":1', b'"version":2'), "backup_too_new"),
        (lambda _: (FIXTURES / "version-1/GEIER.json").read_bytes(), "not_a_backup"),
        (lambda _: b"\x89PNG\r\n\x1a\n\0\0", "not_a_backup"),
        (lambda _: b"", "not_a_backup"),
    ],
)
def test_another_file_is_refused_by_name_and_changes_nothing(phone, change, error):
    other = Tab()
    answer = other.send("POST api/restore", change(backup_of(phone)))
    assert (answer.status, json.loads(answer.body)["error"], other.rows) == (400, error, {})


@pytest.mark.parametrize("source", ["storage", "backup"])
def test_what_the_first_pocket_site_stored_opens_whole(source):
    if source == "storage":
        rows = json.loads((RELEASED / "storage.json").read_bytes())["rows"]
        tab = Tab({row["key"]: row["text"] for row in rows})
    else:
        tab = Tab()
        tab.ask("POST api/restore", (RELEASED / "backup.json").read_bytes())
    for asked in json.loads((RELEASED / "answers.json").read_bytes()):
        answer = tab.ask(asked["route"], **asked["call"])
        if view := answer.get("view"):
            # A view leaves out a later variant that is off. The recorded ones spell it out.
            view["rules"] = make_rules(view["game"], view["rules"]).to_json()
        assert differences(answer, asked["answer"]) == []
