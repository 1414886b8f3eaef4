"""examples/train.py, for a few steps. How well it learns is measured, not tested."""

import importlib
import re
import runpy
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from seeno import Batch, Game

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def example(monkeypatch):
    pytest.importorskip("sb3_contrib")
    monkeypatch.syspath_prepend(EXAMPLES)
    example = importlib.import_module("train")
    threads = example.torch.get_num_threads()
    yield example
    example.torch.set_num_threads(threads)


@pytest.mark.parametrize(
    ("game", "rules"), [("nimmt", {"deck": "tactics", "draft": True}), ("geier", {})]
)
def test_the_entry_makes_the_trained_policys_moves_at_another_table(example, game, rules, tmp_path):
    model = example.train(game, tmp_path, steps=1, seed=1)
    entry = runpy.run_path(str(tmp_path / "bot.py"))
    table = Game(game, ["Aki", "Ben", "Cho"], {**rules, "rounds": 1}, seed=1)
    while not table.finished:
        for seat in table.waiting:
            observation, mask = Batch.encode(table.view(seat))
            described = entry["describe"](game, observation[None], mask[None])[0]
            assert (described.any(axis=1) == mask).all()
            action, _ = model.predict(described, action_masks=mask, deterministic=True)
            move = entry["play"](table.view(seat))
            assert move == Batch.decode(action)
            table.move(seat, move)


def test_it_goes_on_to_the_arena_a_contest_and_the_table(example, tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(sys, "argv", ["train.py", "geier", str(tmp_path), "--steps=1", "--games=4"])
    cards = tmp_path / "cards.txt"
    cards.write_text("".join(f"{card}\n" for card in range(1, 16)))
    with cards.open() as typed:
        monkeypatch.setattr(subprocess, "call", partial(subprocess.call, stdin=typed))
        example.main()
    _, arena, contest, table = capfd.readouterr().out.split("$ seeno ")
    assert "bot.py:play" in arena
    assert re.search(r"\d +ppo .* 4 +0 *\n", contest), "four games and no fault"
    assert (tmp_path / "geier" / "index.html").is_file()
    assert "Turn 15 of 15" in table
    assert "Easy bot" not in table, "nobody had to move for it"
    assert re.search(r"^ppo +[−+]?\d+", table.rpartition("Total")[2], re.MULTILINE)
