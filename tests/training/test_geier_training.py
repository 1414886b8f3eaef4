import pytest

torch = pytest.importorskip("torch")

from training.geier import crowd, duel, learner  # noqa: E402


class InterruptedRunError(Exception):
    pass


@pytest.mark.parametrize("train", [duel.train_duel, crowd.train_crowd])
def test_a_run_that_is_stopped_and_resumed_ends_like_an_unbroken_one(train, tmp_path, monkeypatch):
    monkeypatch.setattr(learner, "SAVE_EVERY", 1)
    monkeypatch.setattr(duel, "GAMES", 32)
    monkeypatch.setattr(crowd, "GAMES", {3: 8, 6: 8})

    def run(folder, start):
        torch.manual_seed(start)
        networks = train(tmp_path / folder, 3, 1).items()
        return {k: v.tolist() for name, one in networks for k, v in one.to_arrays(name).items()}

    def stop(*args, **options):
        raise InterruptedRunError

    with monkeypatch.context() as patch:
        # Progress is printed right after a checkpoint is saved.
        patch.setattr(learner, "print", stop, raising=False)
        with pytest.raises(InterruptedRunError):
            run("broken", start=0)
    assert run("broken", start=1) == run("unbroken", start=0) != run("other", start=1)
