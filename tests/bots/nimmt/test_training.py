import numpy as np
import pytest

from seeno.bots.nimmt.weights import load_networks
from training.nimmt.leagues import LEAGUES
from training.nimmt.selfplay import SelfPlay


def test_the_shipped_network_foresees_what_self_play_brings():
    nets = load_networks()
    batch = SelfPlay(LEAGUES["sharp"], 1500).batch(nets.sharp, nets, seed=66, step=0)
    cards = np.bincount(batch.card_decisions)
    # Each seat's first decision foresees a round. Its last decision is one turn's real result.
    first, last = batch.outlooks[cards == 10], batch.outlooks[cards == 1]
    assert len(first) == len(last) >= 1500
    assert 7 < first[:, 1].mean() < 13
    assert first[:, 0].mean() > 1
    assert (last[:, 1] == last[:, 1].round()).all()
    # Everybody's last card is forced, so only a better row choice lifts this above zero.
    assert 0 < last[:, 0].mean() < 0.5


def test_the_shipped_weights_come_back_whole_from_pytorch():
    pytest.importorskip("torch")
    from training.nimmt.model import LargeModel

    sharp = load_networks().sharp
    assert (LargeModel.of(sharp).weights().numpy() == sharp).all()


@pytest.mark.parametrize(("model", "league"), [("SmallModel", "simple"), ("LargeModel", "sharp")])
def test_training_resumes_to_the_same_weights(tmp_path, monkeypatch, model, league):
    torch = pytest.importorskip("torch")
    from training.nimmt import learner
    from training.nimmt import model as models

    def train(file):
        torch.manual_seed(1)
        return learner.train(getattr(models, model)(), LEAGUES[league], {}, 5, 1, tmp_path / file)

    small = {"HANDS_A_STEP": 20, "BATCHES": 1, "STEPS_A_STAGE": 2, "CHECKPOINT_STAGES": 1}
    for name, value in small.items():
        monkeypatch.setattr(learner, name, value)
    whole = train("whole.pt")
    calls, loss = iter(range(3)), learner.loss
    with monkeypatch.context() as patch:
        patch.setattr(learner, "loss", lambda *given: (next(calls), loss(*given))[1])
        with pytest.raises(StopIteration):
            train("broken.pt")
    assert (train("broken.pt") == whole).all()
