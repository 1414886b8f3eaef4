import json

import pytest

from tests.support.cli import seeno
from tests.support.coach import cut, record_of, report_of


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my games")
    (folder / "old").mkdir()
    files = {
        "one.json": record_of("geier", 2, seed=1),
        "old/two.JSON": record_of("geier", 2, seed=2),
        "old/copy.json": record_of("geier", 2, seed=1),
        "half.json": cut(record_of("geier", 2, seed=2), 8),
        "totals.json": {**record_of("nimmt", 2), "rounds": [{"scores": [3, 9]}]},
        "others.json": {**record_of("geier", 2, seed=3), "players": ["Cho", "Dai"]},
        "settings.json": {"theme": "dark"},
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    (folder / "~$lock.xlsx").write_bytes(b"\0")
    return folder


def test_a_folder_is_added_up_by_game_and_what_is_passed_over_is_told(folder):
    done = seeno("progress", folder, "--player", "p1", "--json")
    geier, nimmt = (json.loads(done.stdout)[game] for game in ("geier", "nimmt"))
    skills = [report_of(record_of("geier", 2, seed))["loss_per_decision"] for seed in (1, 2)]
    assert (geier["games"], geier["decisions"], geier["level"]) == (2, 28, None)
    assert geier["loss"]["mean"] == pytest.approx(sum(s["mean"] for s in skills) / 2, abs=1e-3)
    assert geier["loss"]["low"] < geier["loss"]["mean"] < geier["loss"]["high"]
    assert {"kind", "count", "loss"} <= set(geier["mistakes"][0])
    assert (nimmt["games"], nimmt["decisions"], nimmt["loss"]) == (1, 0, None)
    told = done.stderr.splitlines()
    assert len(told) == 4
    assert all(word in done.stderr for word in ("same game", "did not play", "settings.json"))


def test_the_terminal_tells_it_in_words(folder):
    done = seeno("progress", folder / "totals.json", "--player", "P2", "--lang", "ja")
    assert "レベルはまだわかりません" in done.stdout


@pytest.mark.parametrize(
    ("file", "player", "cause"),
    [("", "Eri", "Nobody in these games"), ("settings.json", "P1", "settings.json: ")],
)
def test_bad_input_gets_one_message(folder, file, player, cause):
    done = seeno("progress", folder / file, "--player", player, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
