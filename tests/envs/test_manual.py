"""The code in docs/training.md runs as it is printed."""

import re
from pathlib import Path

import pytest

from seeno import Game

PAGE = (Path(__file__).parents[2] / "docs" / "training.md").read_text("utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_the_environments_play(capsys):
    blocks = [block for block in BLOCKS if "model" not in block]
    assert len(blocks) == 3
    for block in blocks:
        exec(block, {})
        assert capsys.readouterr().out


def test_the_model_trains_and_its_bot_makes_a_legal_move():
    pytest.importorskip("sb3_contrib")
    names = {}
    exec("\n".join(block for block in BLOCKS if "model" in block), names)
    view = Game("geier", ["Aki", "Ben", "Cho", "Dai"], seed=1).view(2)
    assert names["play"](view) in view["legal"]
