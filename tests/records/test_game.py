import re
from pathlib import Path

import pytest

import seeno
from seeno.records.reading import read_game
from seeno.records.replay import replay

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "python.md").read_text("utf-8")


def test_a_pick_can_be_replaced_until_the_last_is_in_and_shows_in_no_view():
    game = seeno.Game("geier", ["Aki", "Ben"], seed=1)
    views = [game.view(0), game.view(1)]
    game.move(0, 3)
    game.move(0, 4)
    assert (game.waiting, [game.view(0), game.view(1)]) == ([1], views)
    game.move(1, 9)
    assert game.view(0)["turns"][0]["cards"] == [4, 9]


def test_a_refused_move_leaves_the_earlier_pick():
    game = seeno.Game("geier", ["Aki", "Ben"])
    game.move(0, 3)
    with pytest.raises(seeno.IllegalMoveError):
        game.move(0, 16)
    game.move(1, 9)
    assert game.view(0)["turns"][0]["cards"] == [3, 9]


def test_only_a_seed_repeats_a_deal():
    def deal(seed):
        return seeno.Game("nimmt", ["Aki", "Ben"], seed=seed).record()

    assert deal(0) == deal(0)
    assert deal(None) != deal(None)


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(example, names)
    assert replay(names["game"].record()).summary()["winners"] == names["game"].winners != []


def test_the_docs_describe_every_public_name_and_every_key_of_a_view():
    wanted = [*seeno.__all__, *seeno.View.__annotations__]
    assert [name for name in wanted if not re.search(f"`{name}[`(]", PAGE)] == []


@pytest.mark.parametrize("players", [4, "Aki", ["Aki", None]])
def test_players_must_be_a_list_of_names(players):
    with pytest.raises(seeno.RulesError, match="list of names"):
        seeno.Game("nimmt", players)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("records.md", [((13, 0), []), ((39, 2, 34, 13), [])]),
        ("sheets.md", [((-2, 0, 6), []), ((1, 0), []), ((39, 2, 34, 13), ["sheet.by_totals"])]),
    ],
)
def test_the_files_shown_in_the_docs_can_be_read(page, expected):
    files = re.findall(r"```(?:json|csv)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    readings = [read_game(file.encode()) for file in files]
    assert [(r.replay.state.scores, [f.key for f in r.findings]) for r in readings] == expected
