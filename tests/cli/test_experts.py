import os
from unittest.mock import Mock

import psutil

from seeno.cli import experts
from tests.support import thinking
from tests.support.server import eventually
from tests.support.tables import started


def test_hard_moves_until_the_expert_is_compiled_and_again_if_its_process_dies(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("THINKING", str(tmp_path))
    monkeypatch.setattr(experts, "thinking", thinking)
    (tmp_path / "compiling").touch()
    game = started("geier").table.state
    worker = experts.ExpertWorker(game)
    bot = experts.ExpertInWorker(worker, 1, stand_in=Mock(move=lambda view: 7))
    try:
        assert (bot.move(game.view(1)), worker.is_ready()) == (7, False)
        (tmp_path / "compiling").unlink()
        eventually(worker.is_ready)
        assert bot.move(game.view(1)) == 15
        (tmp_path / "compiling").touch()
        psutil.Process(worker.process.submit(os.getpid).result()).kill()
        assert (bot.move(game.view(1)), worker.is_ready()) == (7, False)
    finally:
        worker.process.stop()
