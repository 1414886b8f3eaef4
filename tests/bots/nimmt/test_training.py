import numpy as np
import pytest

from seeno.bots.nimmt.weights import load_networks
from seeno.kernels.rng import seeded
from training.nimmt.selfplay import SelfPlay


def test_the_shipped_network_foresees_what_self_play_brings():
    skilled, simple = load_networks()
    batch = SelfPlay(3000).batch(skilled, simple, seeded(1))
    cards = np.bincount(batch.card_decisions)
    # Each seat's first decision foresees a round. Its last decision is one turn's real result.
    first, last = batch.outlooks[cards == 10], batch.outlooks[cards == 1]
    assert len(first) == len(last) >= 3000
    assert 7 < first[:, 1].mean() < 13
    assert first[:, 0].mean() > 1
    assert (last[:, 1] == last[:, 1].round()).all()
    # Everybody's last card is forced, so only a better row choice lifts this above zero.
    assert 0 < last[:, 0].mean() < 0.5


def test_training_resumes_to_the_same_weights(tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from training.nimmt import __main__ as training

    monkeypatch.setattr(training, "CHECKPOINT_STEPS", 2)
    whole = training.train(5, 1, tmp_path / "whole.pt")
    calls, loss = iter(range(3)), training.loss
    with monkeypatch.context() as patch:
        patch.setattr(training, "loss", lambda *given: (next(calls), loss(*given))[1])
        with pytest.raises(StopIteration):
            training.train(5, 1, tmp_path / "broken.pt")
    assert (training.train(5, 1, tmp_path / "broken.pt") == whole).all()
